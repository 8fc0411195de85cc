"""What a conversation remembers from one message to the next, and its view of the library."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Film
from filmkin_core.chat.blurbs import blurb
from filmkin_core.chat.history.listing import Listing
from filmkin_core.chat.history.tables import RecordTables
from filmkin_core.engine import Engine
from filmkin_core.errors import FilmkinError
from filmkin_core.library import History, PersonRatings
from filmkin_core.model.fitted import Model
from filmkin_core.model.people import ratings_by
from filmkin_core.recommender import GramCache, Method, Taste
from filmkin_core.records import Entry, Record, Stance, changed_films
from filmkin_core.replies import ClusterLine, FilmLine, Offer, Reply
from filmkin_core.request import Answer
from filmkin_core.retrieval.meaning import Meaning
from filmkin_core.store import consents
from filmkin_core.store import films as stored
from filmkin_core.store.accounts import User
from filmkin_core.store.editions import publications
from filmkin_core.store.lists.headings import HeadingChanges
from filmkin_core.store.matches.lookalikes import lookalikes
from filmkin_core.store.matches.rows import merges
from filmkin_core.store.people.lookup import people
from filmkin_core.store.people.stances import StanceChanges, stances
from filmkin_core.store.reviews import sample_source
from filmkin_core.store.shelf import Shelf

PICKS = 10  # films in For you

Rows = Sequence[int] | np.ndarray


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


class Context:
    """Films are rows of the catalogue here, and store ids wherever they must outlive a rebuild."""

    def __init__(self, engine: Engine, user: User | None, limit: int, has_screens: bool) -> None:
        self.engine = engine
        self.db = engine.db
        self.user = user
        self.person = user.id if user else None
        self.limit = limit  # films in an answer, unless the message asks for a number
        self.most: int | None = None  # and even if it does
        self.has_screens = has_screens  # then a reply with a view is not listed in the transcript
        self.method = Method()
        self.by_stars = False
        self.records: dict[int, Record] = {}
        self.merges: dict[int, int] = {}  # by id, the film that the user has merged each into
        self.stances: dict[int, Stance] = {}  # by person
        self._followed: tuple[PersonRatings, ...] | None = None
        self.moves: dict[int, int | None] = {}  # of the picks, by the last change
        self.earlier_picks: list[int] = []  # before a change whose moves have not been worked out yet
        self._model: Model | None = None
        self._ids = np.empty(0, np.int64)  # its films', which can be read even if its file has been damaged
        self._revision = -1
        self._built: Model | None = None  # the model, without the personal films that it is extended by
        self._personal: list[int] = []  # their ids
        self._personal_as_of: object = None
        self._publications: dict[int, int] = {}
        self._words: dict[str, np.ndarray] = {}
        self.forget()
        self.retaste()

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
        self.question: int | None = None  # the id of the film that the quiz asked about
        self.asked: dict[int, tuple[Record, Record]] = {}  # the records of those before it, before and after the answer

    def refresh(self, changed: Collection[int] | None = None) -> None:
        """Catches up with whatever any process has saved or built.

        `changed` are the films of a change just made. If there was no other, only their records are read.
        """
        built = self.engine.model()
        if self.user and (revision := self.shelf.revision()) != self._revision:
            if changed is not None and revision == self._revision + 1:
                self._take_records(dict.fromkeys(changed, Record()) | self.shelf.records(changed))
            else:
                self.records = self.shelf.records()
            self._revision = revision
            self.merges = merges(self.db, self.user.id)
            self.retaste()
            self._read_stances()
        published = publications(self.db)
        as_of = self._revision, published
        if built is not self._built or as_of != self._personal_as_of:
            visible = np.array(stored.visible_personal_films(self.db, self.person), np.int64)
            personal = visible[built.catalogue.rows(visible) < 0].tolist()
            if built is not self._built or personal != self._personal:
                self._take_up(built.extended(list(stored.films(self.db, personal).values())) if personal else built)
            if self._followed and published != self._publications:  # a followed account may have published
                self._read_stances()
            self._built, self._personal, self._personal_as_of = built, personal, as_of
            self._publications = published

    def _take_up(self, model: Model) -> None:
        """The last answer holds rows, and so lasts only if those stay the same."""
        if old := self._model:
            if not np.array_equal(model.catalogue.ids[: len(self._ids)], self._ids):
                self.answer = self.more = self.listing = None
            if model.vocabulary is not old.vocabulary:  # rebuilt, not just extended
                self.answer = self.answer and replace(self.answer, cluster=None)
                self._words = {}
        self._model, self._ids = model, model.catalogue.ids.copy()
        self._tables, self._gram_cache = RecordTables(model.catalogue), GramCache()
        self._own_history, self._history_records = History(self.person), dict[int, Record]()
        self.earlier_picks = []
        self._followed = None
        self.retaste()

    def retaste(self) -> None:
        self._history: History | None = None
        self._taste: Taste | None = None
        self._picks: list[int] | None = None
        self._has_tables = False
        self._by_prediction: dict[bytes, np.ndarray] = {}

    def _read_stances(self) -> None:
        self.stances, self._followed = stances(self.db, self.account.id), None
        if self._history:
            self._history = replace(self._history, followed=self.followed, muted=self.muted)
            if self._taste:
                self._taste.take_stances(self._history)
        self._picks, self._by_prediction = None, {}

    def take_stance(self, label: str, person: int, stance: Stance | None) -> None:
        """Follows or mutes someone, or with None does neither any more."""
        self.shelf.change(label, [], lambda _, record: record, stances={person: stance})
        self._revision += 1  # as in `change`
        self._read_stances()

    @property
    def muted(self) -> tuple[int, ...]:
        return tuple(person for person, stance in self.stances.items() if stance == "muted")

    @property
    def followed(self) -> tuple[PersonRatings, ...]:
        """The starter's samples stop counting once real reviews are in, followed or not."""
        if self._followed is None:
            found = people(self.db, [person for person, stance in self.stances.items() if stance == "followed"])
            counted = [person for person in found.values() if not (person.sample and sample_source(self.db)[1])]
            self._followed = tuple(ratings_by(counted, self.model, self.db))
        return self._followed

    def change(self, label: str, film: int, edit: Callable[[Record], Record]) -> bool:
        """Saves a change to the user's record of a film, given by id. Returns whether anything changed."""
        changed = self.shelf.change(label, [film], lambda _, record: edit(record))
        self._take_records(changed)
        self._revision += bool(changed)  # if another process wrote too, the next refresh reads everything
        self.focus = film
        self.retaste()
        return bool(changed)

    def change_lists(
        self, label: str, films: Collection[int], edit: Callable[[int, Record], Record], lists: HeadingChanges
    ) -> bool:
        """Saves a change to lists alone, which say nothing of the user's taste. Returns whether anything changed."""
        with self.db.write():
            revision = self.shelf.revision()
            changed = self.shelf.change(label, films, edit, lists=lists)
            has_changed = self.shelf.revision() != revision
        self._take_records(changed)
        self._revision += has_changed
        return has_changed

    def _take_records(self, changed: dict[int, Record]) -> None:
        for film, record in changed.items():
            if record == Record():
                self.records.pop(film, None)
            else:
                self.records[film] = record

    @property
    def model(self) -> Model:
        assert self._model, "refresh comes first"
        return self._model if self.method.name == "default" else self._model.by_credits

    @property
    def meaning(self) -> Meaning | None:
        return self.engine.meaning(self.model)

    @property
    def account(self) -> User:
        if self.user is None:
            raise FilmkinError("That needs an account: add --user NAME.")
        return self.user

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.db, self.account.id)

    def has_consent(self, guest: User) -> bool:
        return guest in self.present or consents.is_allowed(self.db, guest.id, self.account.id)

    def require_account(self) -> None:
        self.shelf.revision()

    @property
    def tables(self) -> RecordTables:
        if not self._has_tables:
            self._tables.update(self.records)
            self._has_tables = True
        return self._tables

    @property
    def history(self) -> History:
        if self._history is None:
            own = self._without_lookalikes(self._updated_history())
            self._history = replace(own, followed=self.followed, muted=self.muted) if self.stances else own
        return self._history

    def history_of(self, person: int | None, records: dict[int, Record], words: dict[str, np.ndarray]) -> History:
        return self._without_lookalikes(self.model.history(person, records, words))

    def _updated_history(self) -> History:
        changed = changed_films(self._history_records, self.records)
        self._own_history = self.model.updated_history(self._own_history, changed, self.records, self._words)
        self._history_records = dict(self.records)
        return self._own_history

    def _without_lookalikes(self, history: History) -> History:
        """Films that the person has probably seen under another name count as hidden."""
        if history.person and (rows := self.rows(lookalikes(self.db, history.person))):
            return replace(history, hidden=np.append(history.hidden, np.array(rows, np.int32)))
        return history

    @property
    def taste(self) -> Taste:
        self._taste = self._taste or self.model.recommender.taste(self.history, self.method, self._gram_cache)
        return self._taste

    @property
    def picks(self) -> list[int]:
        """The rows of For you."""
        if self._picks is None:
            self._picks = self.rank(None, PICKS).tolist()
        return self._picks

    @property
    def known_picks(self) -> list[int]:
        """Those of For you, if they have been worked out."""
        return self._picks or self.earlier_picks

    def rank(self, films: np.ndarray | None, limit: int, relevance: np.ndarray | None = None) -> np.ndarray:
        return self.taste.rank(films, limit, relevance, self.by_stars)

    def by_prediction(self, rows: np.ndarray) -> np.ndarray:
        """The highest first. The last order is kept, as a watchlist's is asked for at each follow-up."""
        if len(rows) and (key := rows.tobytes()) not in self._by_prediction:
            self._by_prediction = {key: rows[np.argsort(-self.taste.predict(rows).stars, kind="stable")]}
        return self._by_prediction.get(rows.tobytes(), rows)

    def ids(self, rows: Rows) -> list[int]:
        return self.model.catalogue.ids[np.asarray(rows, int)].tolist()

    def rows(self, ids: Sequence[int]) -> list[int]:
        """Films that the model does not have are dropped."""
        return [row for row in self.model.catalogue.rows(ids).tolist() if row >= 0]

    def record(self, row: int) -> Record:
        return self.records.get(self.ids([row])[0], Record())

    def label(self, row: int) -> str:
        return self.model.catalogue.label(row)

    def cluster_line(self, node: int) -> ClusterLine:
        return ClusterLine(self.model.clusters.name(node), self.model.clusters.size(node), node)

    def lines(self, rows: Rows, reasons: bool = True) -> tuple[FilmLine, ...]:
        if not len(rows):
            return ()
        rows, ids = np.asarray(rows, np.int32), self.ids(rows)
        facts, movie_ids = stored.films(self.db, ids), stored.movie_ids(self.db, ids)
        predictions = self.taste.predict(rows)
        explained = dict(zip(ids, self.taste.explain(rows), strict=True)) if reasons else {}
        whys = {film: each.reason for film, each in explained.items()}
        general = {film for film, each in explained.items() if each.is_general}
        return tuple(
            FilmLine(
                id=film,
                movie_id=movie_ids[film],
                title=facts[film].title,
                year=facts[film].year,
                directors=", ".join(facts[film].directors.split("|")[:2]),
                predicted=float(predictions.stars[place]),
                low=float(predictions.low[place]),
                high=float(predictions.high[place]),
                fallback=bool(predictions.fallback[place]),
                record=self.records.get(film, Record()),
                why=whys.get(film, ""),
                blurb=blurb(facts[film], after=whys[film]) if film in general else "",
                person=explained[film].person if reasons else None,
            )
            for place, film in enumerate(ids)
            if film in facts  # an undone import can remove a film before the next build
        )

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
