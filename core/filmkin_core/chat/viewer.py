"""One user's view of the library: their records and taste, cached and kept in step with the store."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import numpy as np

from filmkin_core.chat.history.tables import RecordTables
from filmkin_core.engine import Engine
from filmkin_core.errors import FilmkinError
from filmkin_core.library import History, PersonRatings
from filmkin_core.model.fitted import Model
from filmkin_core.model.people import ratings_by
from filmkin_core.recommender import GramCache, Method, Taste
from filmkin_core.recommender.taste import Rows
from filmkin_core.records import Record, Stance, changed_films
from filmkin_core.retrieval.meaning import Meaning
from filmkin_core.store import films as stored
from filmkin_core.store.accounts import User
from filmkin_core.store.editions import publications
from filmkin_core.store.lists.headings import HeadingChanges
from filmkin_core.store.matches.lookalikes import lookalikes
from filmkin_core.store.matches.rows import merges
from filmkin_core.store.people.lookup import people
from filmkin_core.store.people.stances import stances
from filmkin_core.store.reviews import sample_source
from filmkin_core.store.shelf import Shelf

PICKS = 10  # films in For you


class Viewer:
    """Films are rows of the catalogue here, and store ids wherever they must outlive a rebuild."""

    def __init__(self, engine: Engine, user: User | None) -> None:
        self.engine = engine
        self.db = engine.db
        self.user = user
        self.person = user.id if user else None
        self.method = Method()
        self.by_stars = False
        self.records: dict[int, Record] = {}
        self.merges: dict[int, int] = {}  # by id, the film that the user has merged each into
        self.stances: dict[int, Stance] = {}  # by person
        self._followed: tuple[PersonRatings, ...] | None = None
        self._model: Model | None = None
        self._revision = -1
        self._built: Model | None = None  # the model, without the personal films that it is extended by
        self._personal: list[int] = []  # their ids
        self._personal_as_of: object = None
        self._publications: dict[int, int] = {}
        self._words: dict[str, np.ndarray] = {}
        self.retaste()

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
        if self._model and model.vocabulary is not self._model.vocabulary:  # rebuilt, not just extended
            self._words = {}
        self._model = model
        self._tables, self._gram_cache = RecordTables(model.catalogue), GramCache()
        self._own_history, self._history_records = History(self.person), dict[int, Record]()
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

    def rank(self, films: np.ndarray | None, limit: int, relevance: np.ndarray | None = None) -> np.ndarray:
        return self.taste.rank(films, limit, relevance, self.by_stars)

    def by_prediction(self, rows: np.ndarray) -> np.ndarray:
        """The highest first. The last order is kept, as a watchlist's is asked for at each follow-up."""
        if len(rows) and (key := rows.tobytes()) not in self._by_prediction:
            self._by_prediction = {key: rows[np.argsort(-self.taste.predict(rows).stars, kind="stable")]}
        return self._by_prediction.get(rows.tobytes(), rows)

    def id_of(self, row: int) -> int:
        return int(self.model.catalogue.ids[row])

    def ids(self, rows: Rows) -> list[int]:
        return self.model.catalogue.ids[np.asarray(rows, int)].tolist()

    def rows(self, ids: Sequence[int]) -> list[int]:
        """Films that the model does not have are dropped."""
        return [row for row in self.model.catalogue.rows(ids).tolist() if row >= 0]

    def record(self, row: int) -> Record:
        return self.records.get(self.id_of(row), Record())

    def label(self, row: int) -> str:
        return self.model.catalogue.label(row)
