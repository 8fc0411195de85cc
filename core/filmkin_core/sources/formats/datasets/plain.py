"""Filmkin's own plain tables: movies.csv and reviews.csv."""

import re
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.library import NO_DAY
from filmkin_core.sources.context import ImportContext
from filmkin_core.sources.imported import (
    ImportedDataSet,
    ReviewColumns,
    SourceFilm,
)
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.files import files_in
from filmkin_core.sources.parsing.reviews import read_reviews
from filmkin_core.sources.parsing.tables import TITLES, Row, SourceTable
from filmkin_core.sources.parsing.titles import (
    dated,
)

if TYPE_CHECKING:
    import pandas as pd

FILMS = {
    "id": ("movieid", "filmid", "id"),
    "imdb": ("imdbid", "const", "tconst", "imdb"),
    "title": TITLES,
    "original_title": ("originaltitle",),
    "year": ("year", "releaseyear", "released", "releasedate"),
    "genres": ("genres", "genre"),
    "directors": ("directors", "director"),
    "writers": ("writers", "writer"),
    "cast": ("cast", "actors"),
    "keywords": ("keywords", "keyword"),
    "countries": ("countries", "country"),
    "languages": ("languages", "language"),
    "runtime": ("runtime", "runtimemins", "runtimeminutes", "runtimemin", "minutes"),
    "votes": ("votes",),
    "average": ("average",),
    "overview": ("overview", "plot", "synopsis", "description"),
    "age_rating": ("agerating", "certificate", "certification", "contentrating", "mpaa", "mpaarating", "mpa"),
    "studios": ("studios", "studio", "productioncompanies", "productioncompany"),
    "awards": ("awards",),
}
REVIEWS = {
    "user": ("user", "userid", "username", "reviewer", "critic"),
    "film": ("movieid", "filmid", "imdbid"),
    "rating": ("rating", "stars", "score"),
    "date": ("date", "timestamp", "reviewdate"),
    "text": ("text", "review", "reviewtext"),
}
_IMDB_ID = re.compile(r"tt\d{7,9}")
_short_list = lru_cache(maxsize=4096)(values.names)


def holds_reviews(table: SourceTable) -> bool:
    return table.column(REVIEWS["user"]) is not None and table.column(REVIEWS["film"]) is not None


def read(*tables: SourceTable, scheme: str = "plain") -> ImportedDataSet:
    films = [film for table in tables if not holds_reviews(table) for film in _films(table, scheme)]
    reviews = [reviews_in(table) for table in tables if holds_reviews(table)]
    return ImportedDataSet("plain tables", scheme, films, reviews, authoritative=True)


def _films(table: SourceTable, scheme: str) -> list[SourceFilm]:
    titles: dict[str, str] = {}

    def read_row(row: Row) -> SourceFilm:
        film, key = _film(row), values.key(row["id"])
        if key and titles.setdefault(key, film.title) != film.title:
            raise ValueError(f"the id {values.shown(key)} already belongs to {values.shown(titles[key])}")
        if _IMDB_ID.fullmatch(key) and scheme == "plain":
            return SourceFilm(film, (("imdb", key),))
        ids = (("imdb", row["imdb"] and values.imdb_id(row["imdb"])), (scheme, key))
        return SourceFilm(film, tuple(id for id in ids if id[1]))

    return table.parse(FILMS, read_row)


def _film(row: Row) -> Film:
    title, year = dated(values.title(row["title"]), values.year(row["year"]))
    return Film(
        id=0,
        title=title,
        original_title=values.line(row["original_title"]),
        year=year,
        genres=values.genres(row["genres"]),
        directors=values.names(row["directors"]),
        writers=values.names(row["writers"]),
        cast=values.names(row["cast"]),
        keywords=_short_list(row["keywords"]),
        countries=_short_list(row["countries"]),
        languages=_short_list(row["languages"]),
        runtime=values.minutes(row["runtime"]),
        votes=values.count(row["votes"], "a number of votes"),
        average=_average(row["average"]),
        overview=values.prose(row["overview"]).strip(),
        age_rating=values.age_rating(row["age_rating"]),
        studios=_short_list(row["studios"]),
        awards=values.awards(row["awards"]),
    )


@lru_cache(maxsize=1024)
def _average(cell: str) -> float | None:
    if (average := values.number(cell, "an average")) and average > 5:
        raise ValueError(f"the average {values.shown(cell)} is not in stars, up to 5")
    return average or None


def reviews_in(table: SourceTable) -> ReviewColumns:
    if table.column((*REVIEWS["rating"], *REVIEWS["text"])) is None:
        raise FilmkinError(f"{table.file.name} has neither a rating nor a text column.")
    too_high = set()

    def stars(cell: str) -> float | None:
        written = None if table.context.scale else scores.score(cell)
        if written and not written.out_of and not 0.5 <= written.value <= 5:
            too_high.add(written.value)
            raise ValueError(f"the rating {values.shown(cell)} is not between 0.5 and 5")
        return scores.stars(cell, table.context.scale or 5)

    before = table.context.report.counts["rows_left_out"]
    reviews = read_reviews(table, REVIEWS, stars)
    # Were these out of 10, the few that fit would all be misread.
    others = [value for value in too_high if 5 < value <= 100]
    many = table.context.report.counts["rows_left_out"] - before > len(reviews.line) / 2
    if many and len(others) > (1 if max(others, default=0) <= 10 else 2):
        raise scores.unknown_scale(table, max(others))
    return reviews


def read_test_ratings(folder: Path) -> "pd.DataFrame | None":
    """The folder's test.csv as user, movie_id, rating and date (NaT if unknown), spelt as an import stores them."""
    import pandas as pd

    with ExitStack() as stack:
        file = next((file for file in files_in(folder, stack) if file.stem == "test"), None)
        if file is None:
            return None
        if not (table := SourceTable.of(file, ImportContext())) or not holds_reviews(table):
            raise FilmkinError(f"{file.name} needs the columns user, movie_id and rating.")
        test = reviews_in(table)
    columns = {
        "user": np.array(test.people, object)[test.person],
        "movie_id": np.array(test.films, object)[test.film],
        "rating": test.rating / 1000,
        "date": np.where(test.day == NO_DAY, np.datetime64("NaT", "D"), test.day.astype("datetime64[D]")),
    }
    return pd.DataFrame(columns)[test.rating > 0].reset_index(drop=True)
