"""The keys of lists and pages, and the rule that none of them writes by itself.

A key that would change something makes a `Proposal`. The footer shows it, Ctrl+S carries it out, and any other key
drops it. Neither Enter nor a character confirms, as both come by accident when someone thinks they are at the prompt.
"""

from dataclasses import dataclass

from textual import events
from textual.binding import Binding
from textual.screen import Screen

from filmkin_core.records import Entry
from filmkin_core.replies import FilmLine, ListRow, Offer, PersonLine
from filmkin_core.text.phrases import starred
from filmkin_tui.window import BaseWindow

CONFIRM_KEY = "ctrl+s"
_HALF_STAR_KEYS = ("plus", "equals_sign", "minus")
_MOVE_KEYS = ("left_square_bracket", "right_square_bracket")
_MIDDLE_STARS = 3  # where + and - start from on a film without stars

# Whatever binds these has an `action_film` that passes its film to `KeyScreen.film_key`.
FILM_KEYS = [
    Binding("r", "film('review')", "Review"),
    Binding("1", "film('1')", "Rate", key_display="1-5"),
    *(Binding(stars, f"film('{stars}')", show=False) for stars in "2345"),
    Binding("plus,equals_sign", "film('+')", "Add half a star", show=False),
    Binding("minus", "film('-')", "Take off half a star", show=False),
    Binding("w", "film('watchlist')", "Watchlist"),
    Binding("a", "film('lists')", "Add to list"),
    Binding("s", "film('seen')", "Seen", show=False),
    Binding("l", "film('like')", "Like", show=False),
    Binding("x", "film('hide')", "Not interested", show=False),
    Binding("y", "film('why')", "Why", show=False),
    Binding("h", "film('history')", "When you saw it", show=False),
]
# For the rows of one of the user's own lists, with an `action_list_row` that passes them to `KeyScreen.list_row_key`.
LIST_ROW_KEYS = [
    Binding("left_square_bracket", "list_row('up')", "Move", key_display="[ ]"),
    Binding("right_square_bracket", "list_row('down')", "Move down", show=False),
    Binding("n", "list_row('note')", "Note"),
    Binding("d", "list_row('remove')", "Remove"),
]
# On a row of the diary. Whatever binds these has an `action_viewing` that calls `KeyScreen.viewing_key`.
VIEWING_KEYS = [Binding("e", "viewing('edit')", "Edit"), Binding("d", "viewing('delete')", "Delete")]
# Whatever binds these has an `action_person` that passes its person to `KeyScreen.person_key`.
PERSON_KEYS = [Binding("f", "person('follow')", "Follow"), Binding("m", "person('mute')", "Mute")]


@dataclass(frozen=True)
class Proposal:
    change: str  # in words, with the film last, as a narrow footer cuts the end off
    command: str  # that makes it
    stars: float | None = None  # of a rating, which + and - adjust
    place: int | None = None  # of a move in a list, which [ and ] adjust


class KeyScreen(Screen[None]):
    app: BaseWindow
    proposal: Proposal | None = None

    def propose(self, proposal: Proposal | None) -> None:
        if proposal != self.proposal:
            self.proposal = proposal
            self.set_class(proposal is not None, "proposing")
            self.refresh_bindings()

    def film_key(self, film: FilmLine, action: str) -> None:
        """On a row of the diary, a review or stars go to that viewing."""
        if action == "review":
            self.app.action_say(f"/review {_viewing_or_film(film)}")
        elif action in ("lists", "why"):
            self.app.action_say(f"/{action} #{film.id}")
        elif action == "history":
            self.app.take(Offer(f"when did I watch {film.label}"))
        elif action in ("+", "-"):
            given = (film.viewing and film.viewing.rating) or film.record.rating
            stars = (self.proposal and self.proposal.stars) or given or _MIDDLE_STARS
            self.propose(_rating(film, round(stars * 2) / 2 + (0.5 if action == "+" else -0.5)))
        else:
            self.propose(_rating(film, int(action)) if action.isdigit() else _toggling(film, action))

    def list_row_key(self, film: FilmLine, row: ListRow, action: str) -> None:
        if action == "note":
            self.app.edit_note(film, row)
        elif action == "remove":
            self.propose(Proposal(f"Take off this list: {film.label}", f"{row.command} remove #{film.id}"))
        else:
            place = (self.proposal and self.proposal.place) or row.place
            place = max(place - 1, 1) if action == "up" else min(place + 1, row.places)
            change = f"Move from place {row.place} to {place}: {film.label}"
            move = Proposal(change, f"{row.command} move #{film.id} to {place}", place=place)
            self.propose(None if place == row.place else move)

    def viewing_key(self, film: FilmLine, action: str) -> None:
        command = f"/{action} {_viewing_or_film(film)}"
        if action == "edit":
            self.app.action_say(command)
        elif film.viewing:
            self.propose(Proposal(f"Delete your {_kind(film.viewing)} of {film.label}", command))

    def person_key(self, person: PersonLine, command: str) -> None:
        """Follows or mutes, or takes that back."""
        if (command, person.stance) in (("follow", "followed"), ("mute", "muted")):
            command = f"un{command}"
        self.propose(Proposal(f"{command.capitalize()} {person.name}", f"/{command} @{person.id}"))

    def on_key(self, event: events.Key) -> None:
        """A key comes here before its binding runs."""
        if (proposal := self.proposal) is None or event.key in _HALF_STAR_KEYS:
            return
        if proposal.place and event.key in _MOVE_KEYS:
            return
        self.propose(None)
        if event.key in (CONFIRM_KEY, "escape"):
            event.stop()
        if event.key == CONFIRM_KEY:
            self.app.action_say(proposal.command)

    def on_descendant_blur(self) -> None:
        self.propose(None)

    def on_screen_suspend(self) -> None:
        self.propose(None)


def _viewing_or_film(film: FilmLine) -> str:
    return f"#{film.id} @{film.viewing_number}" if film.viewing_number else f"#{film.id}"


def _kind(viewing: Entry) -> str:
    return f"{viewing.date or 'undated'} {'review' if viewing.text else 'viewing'}"


def _rating(film: FilmLine, stars: float) -> Proposal:
    stars = min(max(stars, 0.5), 5)
    if film.viewing and film.viewing_number:
        change = f"Give {starred(stars)} to your {_kind(film.viewing)} of {film.label}"
        return Proposal(change, f"/edit {_viewing_or_film(film)} {stars:g}", stars)
    return Proposal(f"Give {starred(stars)} to {film.label}", f"/rate #{film.id} {stars:g}", stars)


def _toggling(film: FilmLine, mark: str) -> Proposal:
    """Turns the mark on, or off if it is on."""
    record = film.record
    only_seen = record.seen and not (record.entries or record.liked or record.rating)
    command, change = {
        "watchlist": ("unlist", "Take off watchlist:") if record.watchlist else ("watchlist", "Put on watchlist:"),
        "seen": ("unsee", "Mark as not seen:") if only_seen else ("seen", "Mark as seen:"),
        "like": ("unlike", "Stop liking") if record.liked else ("like", "Like"),
        "hide": ("unhide", "Bring back") if record.hidden else ("hide", "Hide"),
    }[mark]
    return Proposal(f"{change} {film.label}", f"/{command} #{film.id}")
