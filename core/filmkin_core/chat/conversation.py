"""One person's conversation: what both faces call."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from filmkin_core.chat import arguments, command_table, drafts, namesakes, questions, sentences, small_talk
from filmkin_core.chat.commands import asking, browsing, changes, fetching, reviewing
from filmkin_core.chat.commands.film_night import guests
from filmkin_core.chat.commands.film_night import sentences as film_night
from filmkin_core.chat.commands.kin import naming
from filmkin_core.chat.commands.kin import sentences as kin
from filmkin_core.chat.commands.kin.page import review_page
from filmkin_core.chat.commands.named_lists import sentences as list_sentences
from filmkin_core.chat.commands.named_lists import syntax as list_syntax
from filmkin_core.chat.context import Context
from filmkin_core.chat.history import own_films
from filmkin_core.chat.paths import looks_like_path
from filmkin_core.chat.viewings import telling
from filmkin_core.engine import Engine
from filmkin_core.errors import FilmkinError, explain
from filmkin_core.query.interpret import LONGEST_MESSAGE
from filmkin_core.records import MAX_REVIEW, Draft
from filmkin_core.replies import GuestView, Offer, Offers, Reply, SidePanel
from filmkin_core.store.accounts import RECOVERY_CODE, User
from filmkin_core.store.reviews import review_count
from filmkin_core.text.phrases import count
from filmkin_core.text.words import printable

_LONGEST_COMMAND = MAX_REVIEW + 1000
_LONGEST_COMPLETED = 200  # characters; more is prose, and its typing is left alone
_PANEL_KIN = 3
_SEEN_IT = re.compile(r"(?:i'?ve |i have |i |already )*(?:seen|saw|watched) (?:it|that)(?: one)?(?: already)?")
_SEEN_THEM = re.compile(
    r"(?:i'?ve |i have |already )*seen (?:them all|(?:all )?(?:of )?(?:these|those|them))(?: already)?"
)
_NEXT = ("no", "nope", "nah", "not that one", "none of these", "none of those", "something else")


class Conversation:
    """Not for use by two threads at once. Nothing that is sent to it raises: a failure is a reply."""

    def __init__(self, engine: Engine, user: User | None, limit: int = 10, has_screens: bool = False) -> None:
        self.context = Context(engine, user, limit, has_screens)

    def send(self, message: str) -> Reply:
        return self._replying(lambda: self._receive(message), message)

    def save_review(self, draft: Draft) -> Reply:
        """Saves what the editor holds, and drops the draft in the same step.

        If either was changed elsewhere, the reply is an error whose view holds both versions.
        """
        return self._replying(lambda: reviewing.save_from_editor(self.context, draft))

    def keep_draft(self, draft: Draft) -> tuple[Draft, str]:
        """Gives the draft as it is now stored, and a notice of any change from elsewhere. Raises if it cannot."""
        return drafts.keep(self.context.shelf, draft)

    def discard_draft(self, draft: Draft) -> None:
        drafts.discard(self.context.shelf, draft)

    def admit(self, guest: GuestView, password: str) -> Reply:
        """Takes a guest's password as their consent, until /with ends, and goes on with what needed it."""

        def go_on() -> Reply:
            self.context.present.add(self.context.engine.accounts.sign_in(guest.name, password))
            return self._dispatch(guests.without_password(self.context, guest.then, password))

        return self._replying(go_on)

    def remember(self, message: str) -> None:
        """Keeps a message for recall. Failing to is not worth a complaint: the next real write will make it."""
        with suppress(FilmkinError):
            self.context.shelf.keep_prompt(message)

    def reviews(self, film: int, order: str, about: str, page: int) -> Reply:
        context = self.context
        return self._replying(
            lambda: browsing.review_page(context, arguments.film(context, f"#{film}"), order, about, page)
        )

    def reviews_by(self, person: int, page: int) -> Reply:
        context = self.context
        return self._replying(lambda: review_page(context, naming.person(context, f"@{person}", "kin"), page))

    def suggested_stars(self, text: str) -> float | None:
        """What a review's words sound like, in half stars."""
        model = self.context.model
        stars = model.recommender.implied_stars(model.vocabulary.numbers(text))
        return None if stars is None else min(max(round(stars * 2) / 2, 0.5), 5)

    def greeting(self) -> Reply:
        return self._replying(self._greeting)

    def warm_up(self) -> None:
        """Derives the lookups that a new model makes on first use, so that no question waits for them."""
        if len(self.context.model.catalogue):
            asking.search(self.context, command_table.EXAMPLES[0], limit=1)
            self.context.tables.update(self.context.records)

    def panel(self) -> SidePanel:
        context = self.context
        context.refresh()
        reviews, samples = review_count(context.db)
        films = count(len(context.model.catalogue), "film")
        if context.earlier_picks:
            changes.what_moved(context, context.earlier_picks)
        picks = context.lines(context.picks, reasons=False)
        return SidePanel(
            library=" · ".join(
                [films, count(reviews, "sample review") if samples else f"{reviews:,} reviews and ratings"]
            ),
            picks=tuple(replace(line, moved=context.moves.get(line.id, 0)) for line in picks),
            kin=naming.lines(context, {each.person: each.in_common for each in context.taste.kin(_PANEL_KIN)}),
            personal=bool(len(context.history.film)),
        )

    def complete(self, text: str) -> list[Offer]:
        """Whole messages that finish the command, title or name being typed."""
        if len(text) > _LONGEST_COMPLETED or "\n" in text:
            return []
        if not text.startswith("/"):
            return [Offer(each) for each in self.context.model.search.complete(text, arguments.COMPLETIONS)]
        name, space, rest = text[1:].partition(" ")
        if not space:
            starting = [each for each in command_table.COMMANDS.values() if each.name.startswith(name.casefold())]
            return [each.offer for each in sorted(starting, key=lambda each: len(each.name) if name else 0)]
        command = command_table.find(name)
        if command and command.name == "list":
            return list_syntax.complete(self.context, rest)
        if command is None or "FILM" not in command.arguments or re.fullmatch(r"#?\d{0,3}( .*)?", rest):
            return []
        return [Offer(f"/{name} {label} ") for label in arguments.completed_films(self.context, rest)]

    def shown(self, message: str) -> str:
        """A message as it may be echoed and recalled: without anything that might be a password or a recovery code."""
        message = printable(re.sub(r"\r\n?", "\n", message)).strip()
        if message.startswith("/"):
            first, rest = arguments.split_first(message)
            command = command_table.find(first[1:])
            kept = command.recalled(self.context, rest) if command else ""
            message = message if kept == rest else f"{first} {kept}".strip()
        return RECOVERY_CODE.sub("…", message)

    def _replying(self, answer: Callable[[], Reply], message: str = "") -> Reply:
        try:
            self.context.refresh()
            guests.dismiss_unwilling(self.context)
            return answer()
        except namesakes.WhichFilm as doubt:
            return self._replying(partial(namesakes.question, self.context, doubt.rows, message))
        except arguments.NoSuchFilm as error:
            offers = arguments.near_misses(self.context, error, printable(message).strip())
            return Reply(printable(str(error)), offers=offers, error=True)
        except naming.SharedName as error:
            return Reply(printable(str(error)), offers=error.offers, error=True)
        except Exception as error:
            return Reply(explain(error, self.context.db.path), error=True)

    def _receive(self, message: str) -> Reply:
        """An answer to "Which film?" sends the message that raised the question again."""
        outcome = namesakes.answered(self.context, message.strip()[:LONGEST_MESSAGE])
        if isinstance(outcome, str):
            return self._replying(lambda: self._dispatch(outcome), outcome)
        return outcome or self._dispatch(message)

    def _dispatch(self, message: str) -> Reply:
        message = re.sub(r"\r\n?", "\n", message)
        longest = _LONGEST_COMMAND if message.lstrip().startswith("/") else LONGEST_MESSAGE
        if (length := len(message.strip())) > longest:
            refusal = f"A message can hold at most {longest:,} characters, and this one has {length:,}. Shorten it."
            return Reply(refusal, error=True, too_long=True)
        if not (text := printable(message).strip()):
            raise FilmkinError("The message is empty; say what you feel like watching, or /help.")
        if looks_like_path(text):
            return Reply("That looks like a path.", offers=(Offer(f"/import {text}"),), error=True)
        if text.startswith("/"):
            return self._command(text)
        return self._sentence(text)

    def _sentence(self, text: str) -> Reply:
        """Each reader passes on what is not its own, and what none takes is a request for films."""
        readers = (
            film_night.draw,  # "pick one for me", and after that "no"
            self._about_the_screen,  # "more", "seen it", "no"
            list_sentences.answer,  # "add Alien to my Halloween list"
            self._as_command,  # "I watched Heat last night", "why 2", "follow ann"
            film_night.with_guests,  # "what should ann and I watch"
            small_talk.answer,  # "hello"
            own_films.answer,  # "what did I watch last month"
        )
        context = self.context
        for read in readers:
            if reply := read(context, text):
                return reply
        reply = questions.answer(context, text) or asking.ask(context, sentences.with_film_in_hand(context, text))
        return telling.with_offer_to_log(context, text, reply)

    def _about_the_screen(self, context: Context, text: str) -> Reply | None:
        sentence = sentences.plain(text)
        if sentence in ("more", "next") and context.more:
            return context.more()
        if not context.listed:
            return None
        if _SEEN_IT.fullmatch(sentence) or sentence == "not interested":
            return asking.pass_over(context, seen=sentence != "not interested")
        if _SEEN_THEM.fullmatch(sentence):
            return asking.pass_over_all(context)
        return self._sentence("more") if sentence in _NEXT else None

    def _as_command(self, context: Context, text: str) -> Reply | None:
        command = sentences.command_for(context, text) or kin.command_for(context, text)
        return self._replying(lambda: self._command(command), command) if command else None

    def _command(self, text: str) -> Reply:
        name, rest = arguments.split_first(text[1:])
        return command_table.named(name).run(self.context, rest)

    def _greeting(self) -> Reply:
        context = self.context
        name = context.user.name if context.user else "stranger"
        examples = Offers("Or just ask", tuple(map(Offer, command_table.EXAMPLES)))
        if not len(context.model.catalogue):
            return Reply(
                f"Welcome, {name}. The library is empty.",
                blocks=fetching.downloads(context),
                offers=(Offer("/fetch"), Offer("/import ")),
            )
        unfinished = (Offer("/drafts", "you have an unfinished review"),) if context.shelf.drafted_films() else ()
        if context.records or unfinished:
            blocks = (
                replace(examples, title="Try", offers=examples.offers[:3]),
                *fetching.downloads(context),
            )
            return Reply(f"Welcome back, {name}. What do you feel like?", blocks=blocks, offers=unfinished)
        starts = (
            Offer("/quiz", "rate a few famous films, a key each"),
            Offer("/import ", "your Letterboxd, IMDb or Trakt export"),
        )
        return Reply(
            f"Welcome, {name}.",
            blocks=(Offers("Tell me your taste", starts), examples, *fetching.downloads(context)),
        )
