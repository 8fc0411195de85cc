"""A library to fit on, and ratings that it has not seen."""

import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.library import NO_DAY, History, Library, Opinions
from filmkin_core.model.build import read_library
from filmkin_core.numerics.ragged import offsets_of
from filmkin_core.progress import Progress, silent
from filmkin_core.sources.formats.plain import read_test_ratings
from filmkin_core.sources.importing import import_paths
from filmkin_core.store.database import Database
from filmkin_core.store.known import known_films
from filmkin_core.store.reviews import people

HELD_OUT = 0.2


@dataclass(frozen=True)
class Split:
    library: Library
    person: np.ndarray  # of each test rating: a place among the library's people, or past them for a stranger
    film: np.ndarray
    rating: np.ndarray
    how: str = ""

    def by_person(self) -> Iterator[tuple[int, History, np.ndarray]]:
        """Each person who has test ratings, their history, and the places of those ratings."""
        opinions, reviews = self.library.opinions, self.library.reviews
        everyone = max(len(opinions.people), self.person.max(initial=0) + 1)
        own, tested = offsets_of(opinions.person, everyone), offsets_of(self.person, everyone)
        order = np.argsort(self.person, kind="stable")
        for person in np.unique(self.person).tolist():
            theirs = slice(own[person], own[person + 1])
            history = History(
                person=int(opinions.people[person]) if person < len(opinions.people) else None,
                film=opinions.film[theirs],
                rating=opinions.rating[theirs],
                day=opinions.day[theirs],
                liked=np.zeros(theirs.stop - theirs.start, bool),
                words=[reviews[text] if text >= 0 else reviews.tokens[:0] for text in opinions.text[theirs]],
            )
            yield person, history, order[tested[person] : tested[person + 1]]


@dataclass(frozen=True)
class DataSet:
    split: Split
    films: list[Film]
    users: list[str]  # the folder's name for each person
    movie_ids: list[str]  # and for each film
    test_ids: list[str]  # the id that each test rating gave its film


def read_data_set(folder: Path, by_date: bool = False, progress: Progress = silent) -> DataSet:
    """Imports the folder into a database of its own. It is tested on its test.csv, or else on a fifth of it."""
    with tempfile.TemporaryDirectory() as scratch, closing(Database(Path(scratch, "filmkin.db"))) as db:
        import_paths(db, [folder], progress=lambda step, done: progress(step, 0.5 * done))
        library = read_library(db, lambda step, done: progress(step, 0.5 + 0.5 * done))
        known, names = known_films(db), people(db, library.opinions.people.tolist())
    if np.isnan(library.opinions.rating).all():
        raise FilmkinError(f"{folder} has no ratings to learn from.")
    films = sorted(known.films)
    users = [names[person].name for person in library.opinions.people.tolist()]
    ids = sorted(known.ids, key=lambda each: (each[1] == "plain", each[1] != "imdb"))  # the folder's own come last
    by_film = {film: value for film, _, value in ids}
    movie_ids = [by_film.get(film.id, film.label) for film in films]

    test = None if by_date else read_test_ratings(folder)
    if test is None:
        split = latest_fifth(library) if by_date else random_fifth(library, np.random.default_rng(0))
        test_ids = [movie_ids[film] for film in split.film]
    else:
        rows = dict(zip([each[2] for each in ids], library.catalogue.rows([each[0] for each in ids]), strict=True))
        for movie_id in test.movie_id.unique():
            if movie_id not in rows:  # still predicted, as a film of which nothing is known
                rows[movie_id] = len(films)
                films.append(Film(films[-1].id + 1, movie_id))
                movie_ids.append(movie_id)
        library = replace(library, catalogue=library.catalogue.extended(films[len(library.catalogue) :]))
        places = {user: place for place, user in enumerate(users)}
        person = np.array([places.setdefault(user, len(places)) for user in test.user], int)
        users, test_ids = list(places), list(test.movie_id)
        split = Split(library, person, test.movie_id.map(rows).to_numpy(int), test.rating.to_numpy(), "its test file")
    if not len(split.rating):
        raise FilmkinError(f"{folder} has too few ratings to test on.")
    return DataSet(split, films, users, movie_ids, test_ids)


def random_fifth(library: Library, random: np.random.Generator) -> Split:
    return _hold_out(library, random.random(len(library.opinions)) < HELD_OUT, "a random fifth")


def latest_fifth(library: Library) -> Split:
    """Of each person's opinions. Those of one day are in a random order, and undated ones count as earliest."""
    opinions = library.opinions
    if (opinions.day == NO_DAY).all():
        raise FilmkinError("The reviews have no dates to split by.")
    order = np.lexsort((np.random.default_rng(0).random(len(opinions)), opinions.day, opinions.person))
    offsets = offsets_of(opinions.person, len(opinions.people))
    from_last, late = offsets[opinions.person + 1] - np.arange(len(order)), np.zeros(len(order), bool)
    late[order] = from_last <= np.round(np.diff(offsets) * HELD_OUT)[opinions.person]
    return _hold_out(library, late, "each user's latest fifth")


def some_opinions(opinions: Opinions, kept: np.ndarray) -> Opinions:
    columns = opinions.person, opinions.film, opinions.rating, opinions.day, opinions.text
    return Opinions(opinions.people, *(column[kept] for column in columns))


def _hold_out(library: Library, held: np.ndarray, how: str) -> Split:
    opinions, catalogue = library.opinions, library.catalogue
    held = held & ~np.isnan(opinions.rating)
    left = np.bincount(opinions.film, ~held, len(catalogue)) / np.bincount(opinions.film, None, len(catalogue)).clip(1)
    fame = np.where(catalogue.votes > 0, catalogue.fame, catalogue.fame * left)  # without the held-out reviews
    rest = replace(
        library, opinions=some_opinions(opinions, ~held), catalogue=replace(catalogue, fame=fame.astype(np.float32))
    )
    return Split(rest, opinions.person[held], opinions.film[held], opinions.rating[held].astype(float), how)
