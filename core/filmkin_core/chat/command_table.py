"""The one table of commands. It drives dispatch, completion, the palette and help."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches

from filmkin_core.chat.commands import (
    asking,
    browsing,
    changes,
    data,
    fetching,
    lists,
    marking,
    matches,
    publishing,
    reviewing,
    tastes,
)
from filmkin_core.chat.commands.film_night import guests, picking
from filmkin_core.chat.commands.kin import following, listing
from filmkin_core.chat.commands.named_lists import running, showing
from filmkin_core.chat.context import Context
from filmkin_core.chat.history import portrait
from filmkin_core.chat.viewings import logbook
from filmkin_core.errors import FilmkinError
from filmkin_core.replies import Offer, Offers, Reply, Table, WindowAction

Handler = Callable[[Context, str], Reply]

EXAMPLES = (
    "tense sci-fi like alien, from the 80s",
    "something that will make me cry",
    "korean thrillers",
    "funny, under 100 minutes",
    "nolan",
)
_FOLLOW_UPS = "more · older · shorter · less violent · more like 3 · why 2 · seen it · a number opens that film"
_OWN_FILMS = "of your own films: what did I watch last month · films I rated 5 stars · have I seen Ronin? · only horror"


def _all(context: Context, text: str) -> str:
    return text


def _nothing(context: Context, text: str) -> str:
    return ""


@dataclass(frozen=True)
class Command:
    name: str
    arguments: str  # capitals are to be filled in, and brackets mark what may be left out
    hint: str
    run: Handler
    recalled: Callable[[Context, str], str] = _all  # what may be shown and kept of its arguments: never a password

    @property
    def offer(self) -> Offer:
        needs_more = self.arguments and not self.arguments.startswith("[")
        return Offer(f"/{self.name} " if needs_more else f"/{self.name}", self.hint, self.arguments)


def _help(context: Context, text: str) -> Reply:
    if text:
        command = named(text.lstrip("/").split(" ")[0])
        return Reply(f"/{command.name} {command.arguments}".strip(), notes=(command.hint,))
    return Reply(
        "Ask for films in your own words, or use a command. FILM is a number from the last list, or a title.",
        blocks=(
            Offers("Ask", tuple(map(Offer, EXAMPLES))),
            Table("Follow up", ((_FOLLOW_UPS,), (_OWN_FILMS,))),
            *(Offers(group, tuple(command.offer for command in commands)) for group, commands in GROUPS.items()),
        ),
        view="help",
    )


def _clear(context: Context, text: str) -> Reply:
    context.forget()
    return Reply("Starting afresh.", action="clear")


def _in_window(action: WindowAction, otherwise: str = "") -> Handler:
    def run(context: Context, text: str) -> Reply:
        if not context.has_screens:
            raise FilmkinError(f"/{action} works in the chat window only{otherwise}.")
        return Reply("", action=action)

    return run


GROUPS = {
    "Find": (
        Command("foryou", "", "your picks from the whole library", asking.for_you),
        Command("film", "FILM", "facts, ratings, what reviewers say, similar films", browsing.film_page),
        Command("reviews", "FILM [ORDER] [search WORDS]", "closest, newest, highest or lowest first", browsing.reviews),
        Command("cluster", "[FILM]", "browse a whole cluster", browsing.cluster),
        Command("clusters", "", "walk the tree of all clusters", browsing.clusters),
        Command("why", "FILM", "what a prediction is made of", tastes.why),
        Command("pick", "[NUMBER...]", "draw one film at random from the list", picking.pick),
        Command("sort", "stars|best", "by predicted stars, or the usual order", asking.sort),
        Command("method", "[NAME]", "default, paper or ratings", asking.method),
    ),
    "Rate and review": (
        Command("rate", "FILM STARS", "0.5 to 5, in half stars", logbook.rate),
        Command("review", "FILM [STARS] [TEXT]", "write a review", reviewing.review),
        Command("edit", "FILM [@N] [CHANGES]", "change a viewing's date, stars, review or tags", reviewing.edit),
        Command("delete", "FILM [@N]", "delete a viewing, with its review", reviewing.delete),
        Command("publish", "FILM|import", "let other accounts read a review, or an import's", publishing.publish),
        Command("unpublish", "FILM|import", "make it private", publishing.unpublish),
        Command("undo", "[FILM|import]", "take back your last change or import", changes.undo),
        Command("redo", "", "bring back what you just undid", changes.redo),
        Command("quiz", "", "rate famous films, a key each", tastes.quiz),
        Command("like", "FILM", "like a film, without stars", marking.like),
        Command("log", "FILM [STARS] [DATE]", "add a viewing, as in /log heat 4.5 last night", logbook.log),
        Command("add", "TITLE [YEAR [by NAME]]", "add a film that the library lacks", marking.add),
        Command("unrate", "FILM", "remove your stars", marking.unrate),
        Command("unlike", "FILM", "take back a like", marking.unlike),
    ),
    "Your things": (
        Command("watchlist", "[FILM]", "show your watchlist, or add a film", lists.watchlist),
        Command("seen", "[FILM]", "show what you have seen, or mark a film", lists.seen),
        Command("hide", "[FILM]", "not interested; alone, shows what is hidden", lists.hidden),
        Command("diary", "[WHEN|TITLE|TAG|WORDS]", "your viewings and reviews", lists.diary),
        Command("lists", "[FILM]", "your lists, or those that a film is on", showing.overview),
        Command("list", "NAME [add FILM]", "show a list; or add, remove, move, note, rename, delete", running.command),
        Command("drafts", "", "your unfinished reviews", lists.drafts),
        Command("me", "[YEAR]", "your taste in charts, or a year in review", portrait.me),
        Command("unlist", "FILM", "take a film off your watchlist", marking.unlist),
        Command("unsee", "FILM", "mark a film as not seen", marking.unsee),
        Command("unhide", "FILM", "bring a hidden film back", marking.unhide),
    ),
    "People": (
        Command("kin", "[PERSON [reviews]]", "reviewers who write like you, or one's page", listing.kin),
        Command("follow", "[PERSON]", "let them count more; alone, lists whom you follow", following.follow),
        Command("mute", "[PERSON]", "leave them out of your kin and quotes", following.mute),
        Command("unfollow", "PERSON", "stop following them", following.unfollow),
        Command("unmute", "PERSON", "let them count again", following.unmute),
        Command(
            "with",
            "NAME... [QUESTION]",
            "films for you and other accounts",
            guests.together,
            guests.recalled_with_question,
        ),
        Command("allow", "[NAME]", "let an account pick films with you", guests.allow, guests.recalled),
        Command("disallow", "NAME", "take that back", guests.disallow, guests.recalled),
    ),
    "Data": (
        Command("import", "PATH", "your history, or a data set", data.import_files),
        Command("matches", "[FILM]", "check or correct how your imports were matched", matches.matches),
        Command("merge", "FILM into FILM", "make two films one, for you alone", matches.merge),
        Command("fetch", "[NAME...]", "download a real library: quick or full", fetching.fetch),
        Command("library", "", "what the library holds, and how recent it is", fetching.library),
        Command("export", "FILE", "save your own data as JSON or CSV", data.export),
        Command("build", "", "refit the clusters and the recommender", data.build),
        Command("cancel", "", "stop an import, download or build", _in_window("cancel")),
    ),
    "Filmkin": (
        Command("help", "[COMMAND]", "commands and keys", _help),
        Command("clear", "", "forget this conversation", _clear),
        Command("copy", "", "copy the last answer", _in_window("copy")),
        Command("theme", "", "choose a theme", _in_window("theme")),
        Command("signout", "", "sign out, or switch user", _in_window("signout"), _nothing),
        Command("passwd", "", "change your password", _in_window("passwd", "; use filmkin user passwd"), _nothing),
        Command(
            "recovery-code",
            "",
            "get a new recovery code",
            _in_window("recovery-code", "; use filmkin user recovery-code"),
            _nothing,
        ),
        Command(
            "delete-account",
            "",
            "delete your account and its data",
            _in_window("delete-account", "; use filmkin user remove"),
            _nothing,
        ),
        Command("quit", "", "leave", _in_window("quit")),
    ),
}
COMMANDS = {command.name: command for commands in GROUPS.values() for command in commands}
_ALIASES = {
    "open": "film",
    "hidden": "hide",
    "following": "follow",
    "muted": "mute",
    "logout": "signout",
    "switch": "signout",
    "exit": "quit",
    "?": "help",
}


def find(name: str) -> Command | None:
    return COMMANDS.get(_ALIASES.get(name.casefold(), name.casefold()))


def typed_command(message: str) -> Command | None:
    """The one that a message starts with."""
    return find(message.split()[0][1:]) if message.startswith("/") else None


def named(name: str) -> Command:
    if command := find(name):
        return command
    near = get_close_matches(name.casefold()[:40], COMMANDS, 1)
    raise FilmkinError(
        f"There is no command /{name[:40]}; {f'did you mean /{near[0]}?' if near else '/help lists them.'}"
    )
