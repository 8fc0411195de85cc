"""What a conversation remembers from one message to the next: above all, what is on screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Film
from filmkin_core.chat.history.listing import Listing
from filmkin_core.chat.lines import film_lines
from filmkin_core.chat.viewer import Viewer
from filmkin_core.engine import Engine
from filmkin_core.library import History
from filmkin_core.model.fitted import Model
from filmkin_core.recommender import Taste
from filmkin_core.recommender.taste import Rows
from filmkin_core.records import Entry, Record
from filmkin_core.replies import ClusterLine, FilmLine, Offer, Reply
from filmkin_core.request import Answer
from filmkin_core.store import consents
from filmkin_core.store.accounts import User
from filmkin_core.store.lists.headings import HeadingChanges
from filmkin_core.store.people.stances import StanceChanges


class UndoneChange(NamedTuple):
    """What /redo brings back."""

    label: str
    records: dict[int, Record]
    lists: HeadingChanges
    stances: StanceChanges
    revision: int  # after the undoing


class GuestTaste(NamedTuple):
    revision: int  # of their shelf
    model: Model
    history: History
    taste: Taste


@dataclass
class Draw:
    """Films being drawn at random, by id."""

    name: str  # of what they are drawn from
    source: list[int]
    left: list[int]  # the next one last
    listed: list[int]  # the numbered list at the time; "another" draws again while that is on screen


class Context(Viewer):
    """A viewer in a conversation. Every command is given one."""

    def __init__(self, engine: Engine, user: User | None, limit: int, has_screens: bool) -> None:
        super().__init__(engine, user)
        self.limit = limit  # films in an answer, unless the message asks for a number
        self.most: int | None = None  # and even if it does
        self.has_screens = has_screens  # then a reply with a view is not listed in the transcript
        self.moves: dict[int, int | None] = {}  # of the picks, by the last change
        self.earlier_picks: list[int] = []  # before a change whose moves have not been worked out yet
        self._ids = np.empty(0, np.int64)  # the model's films', which can be read even if its file has been damaged
        self.forget()

    def forget(self) -> None:
        self.listed: list[int] = []  # the ids of the films that numbers refer to
        self.viewings: list[Entry | None] = []  # for each of those, the viewing that its row stands for
        self.listing: Listing | None = None  # the list on screen, which a follow-up narrows
        self.open_list: str | None = None  # the key of the user's own list, if that is what they are
        self.focus: int | None = None  # the id of the film that "it" refers to
        self.choosing: tuple[str, list[Film]] | None = None  # a message that waits for one of some namesakes
        self.chosen: set[int] = set()  # the ids of those that have been chosen for it
        self.answer: Answer | None = None
        self.more: Callable[[], Reply] | None = None
        self.undone: UndoneChange | None = None
        self.guests: list[User] = []  # the accounts that are watching too
        self.present: set[User] = set()  # guests who have typed their password here
        self.guest_tastes: dict[User, GuestTaste] = {}
        self.draw: Draw | None = None
        self.people: list[int] = []  # the ids of the people that numbers refer to
        self.visited: int | None = None  # the id of the person whom "them" refers to
        self.quiz_film: int | None = None  # the id of the film that the quiz asked about
        self.quiz_answers: dict[int, tuple[Record, Record]] = {}  # by film, its record before and after

    def _take_up(self, model: Model) -> None:
        """The last answer holds rows, and so lasts only if those stay the same."""
        if old := self._model:
            if not np.array_equal(model.catalogue.ids[: len(self._ids)], self._ids):
                self.answer = self.more = self.listing = None
            if model.vocabulary is not old.vocabulary:  # rebuilt, not just extended
                self.answer = self.answer and replace(self.answer, cluster=None)
        self._ids, self.earlier_picks = model.catalogue.ids.copy(), []
        super()._take_up(model)

    def change(self, label: str, film: int, edit: Callable[[Record], Record]) -> bool:
        has_changed = super().change(label, film, edit)
        self.focus = film
        return has_changed

    @property
    def known_picks(self) -> list[int]:
        """Those of For you, if they have been worked out."""
        return self._picks or self.earlier_picks

    @property
    def singled_out(self) -> int | None:
        """The film that "it" refers to, unless that is only because it comes first in the list."""
        return None if [self.focus] == self.listed[:1] else self.focus

    def number_of(self, film: int) -> int | None:
        """A film's number in the list on screen."""
        return self.listed.index(film) + 1 if film in self.listed else None

    def has_consent(self, guest: User) -> bool:
        return guest in self.present or consents.is_allowed(self.db, guest.id, self.account.id)

    def cluster_line(self, node: int) -> ClusterLine:
        return ClusterLine(self.model.clusters.name(node), self.model.clusters.size(node), node)

    def lines(self, rows: Rows, reasons: bool = True) -> tuple[FilmLine, ...]:
        return film_lines(self, rows, reasons)

    def numbered(self, lines: Sequence[FilmLine], listing: Listing | None = None) -> tuple[FilmLine, ...]:
        """Makes these the films that numbers refer to. An empty list leaves the numbers as they were."""
        if lines:
            self.listed, self.focus = [line.id for line in lines], lines[0].id
            self.viewings = [line.viewing for line in lines]
            self.listing, self.answer, self.more = listing, None, None
            self.open_list = listing.key if listing else None
        return tuple(replace(line, number=number) for number, line in enumerate(lines, 1))

    def paged(self, title: str, rows: Rows, whys: Sequence[str] = (), viewings: Sequence[Entry] = ()) -> Reply:
        """The first page of some films, with a caption or a viewing for each if they have one."""
        caption = (lambda place, _: whys[place]) if whys else None
        return self.page(Listing(title, np.asarray(rows, np.int32), caption, viewings))

    def page(self, listing: Listing, start: int = 0, size: int | None = None) -> Reply:
        """A long list, a page at a time: `more` gives the next."""
        places = listing.places
        stop = min(start + (size or self.limit), len(places))
        rows = listing.rows[places[start:stop]]
        lines = {line.id: line for line in self.lines(rows, reasons=listing.caption is None)}
        shown = zip(places[start:stop].tolist(), self.ids(rows), strict=True)
        films = self.numbered([listing.line(place, lines[film]) for place, film in shown if film in lines], listing)
        if stop == len(places):
            self.more = lambda: Reply("That was the end of the list.")
        else:
            self.more = lambda: self.page(listing, stop)
        span = f" · {start + 1}–{stop} of {len(places):,}" if stop - start < len(places) else ""
        return Reply(self.heading(listing) + span, films=films, offers=(Offer("more"),) if stop < len(places) else ())

    def heading(self, listing: Listing) -> str:
        """What a list is, and what it has been narrowed by."""
        return " · ".join([listing.title, *listing.criteria.labels(self.model.catalogue)])
