"""The MovieLens data sets."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from filmkin_core.catalogue import Film
from filmkin_core.sources.formats.datasets import plain
from filmkin_core.sources.imported import ImportedDataSet, ReviewColumns, SourceFilm
from filmkin_core.sources.merging.joins import positions_in
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.reviews import read_reviews
from filmkin_core.sources.parsing.tables import Row, SourceTable
from filmkin_core.sources.parsing.titles import dated, split_original
from filmkin_core.text.attribution import MOVIELENS

_PARTS = {
    frozenset(("movieid", "title", "genres")): "movies",
    frozenset(("movieid", "imdbid", "tmdbid")): "links",
    frozenset(("userid", "movieid", "rating", "timestamp")): "ratings",
    frozenset(("userid", "movieid", "tag", "timestamp")): "tags",
}
_KEYWORDS = 10
_TAGS = 100  # of one user on one film


def recognises(table: SourceTable) -> bool:
    return _part(table) is not None


def _part(table: SourceTable) -> str | None:
    # Only the spelling movieId tells its movies.csv from a plain one.
    return _PARTS.get(frozenset(filter(None, table.headings))) if "movieId" in table.header else None


def read(*tables: SourceTable) -> ImportedDataSet:
    parts = {name: [table for table in tables if _part(table) == name] for name in _PARTS.values()}
    columns = {name: (name.replace("_", ""),) for name in ("movie_id", "imdb_id", "tmdb_id", "title", "genres")}
    links = {values.key(row["movie_id"]): row for table in parts["links"] for _, row in table.rows(columns)}
    reviews = list(map(plain.reviews_in, parts["ratings"]))
    keywords = defaultdict[str, Counter[str]](Counter)
    for table in parts["tags"]:
        tags = _by_person_and_film(read_reviews(table, plain.REVIEWS | {"text": ("tag",)}, lambda cell: None), keywords)
        reviews.append(_unrated(tags, reviews[0]) if reviews else tags)

    def read_row(row: Row) -> SourceFilm:
        key = values.key(row["movie_id"])
        title, year = dated(values.title(row["title"]), None)
        common = "|".join(tag for tag, users in keywords[key].most_common(_KEYWORDS) if users > 1)
        film = Film(0, *split_original(title), year, values.genres(row["genres"], only_known=True), keywords=common)
        link = links.get(key, row)
        ids = (("imdb", values.imdb_id(link["imdb_id"])), ("movielens", key), ("tmdb", values.key(link["tmdb_id"])))
        return SourceFilm(film, tuple(id for id in ids if id[1]))

    films = [film for table in parts["movies"] for film in table.parse(columns, read_row)]
    return ImportedDataSet(MOVIELENS.name, MOVIELENS.scheme, films, reviews)


def _by_person_and_film(tags: ReviewColumns, keywords: dict[str, Counter[str]]) -> ReviewColumns:
    """A person's tags on a film become one text. Each film's tags are counted on the way."""
    groups = defaultdict(list)
    for row, pair in enumerate(zip(tags.person.tolist(), tags.film.tolist(), strict=True)):
        groups[pair].append(row)
    texts = []
    for (_, film), rows in groups.items():
        listed = dict.fromkeys(values.line(tag)[:200] for tag in tags.text[rows[:_TAGS]])
        keywords[tags.films[film]].update(dict.fromkeys((tag.lower().replace("|", " ") for tag in listed), 1))
        texts.append(", ".join(listed))
    return replace(tags.only(np.array([rows[-1] for rows in groups.values()], int)), text=np.array(texts, object))


def _unrated(tags: ReviewColumns, ratings: ReviewColumns) -> ReviewColumns:
    """Gives each rating its writer's tags as text. Returns the tags that have no rating."""

    def positions(names: list[str], among: list[str]) -> np.ndarray:
        position = {name: n for n, name in enumerate(among)}
        return np.array([position.get(name, -1) for name in names], np.int64)

    pairs = positions(tags.people, ratings.people)[tags.person] << 32 | positions(tags.films, ratings.films)[tags.film]
    found = positions_in(pairs, ratings.person.astype(np.int64) << 32 | ratings.film)
    ratings.text[found[found >= 0]] = tags.text[found >= 0]
    return tags.only(found < 0)
