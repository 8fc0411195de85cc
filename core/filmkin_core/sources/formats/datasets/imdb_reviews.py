"""IMDb users' reviews as Pal, Barigidad and Mustafi collected them: a table for each film, named after it."""

import re
from collections.abc import Sequence

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.sources.imported import ImportedDataSet, ReviewColumns, SourceFilm
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.files import File
from filmkin_core.sources.parsing.reviews import read_reviews
from filmkin_core.sources.parsing.tables import SourceTable, in_one_step
from filmkin_core.text.attribution import IMDB_REVIEWS

_SCHEME = IMDB_REVIEWS.scheme
_FOLDER = "2_reviews_per_movie_raw"
_COLUMNS = {
    "user": ("username",),
    "film": (),
    "rating": ("rating",),
    "date": ("date",),
    "headline": ("title",),
    "text": ("review",),
}
_FILE_NAME = re.compile(r"(.+) ((?:18|19|20)\d\d)(?: \(\d+\)| copy)?")  # a second download gets a suffix


def recognises(table: SourceTable) -> bool:
    return table.has("username", "rating", "helpful", "title", "review") and not table.has("movieid")


def without_extras(files: list[File]) -> list[File]:
    """The set comes in a repository with other tables and a program, of which nothing is read."""
    folders = {file.path.parent for file in files if file.path.parent.name == _FOLDER}
    repositories = [folder.parent.parent for folder in folders if folder.parent.name == "data"]
    extras = [*repositories, *(folder.with_name("1_movies_per_genre") for folder in folders)]
    return [file for file in files if file.path.parent in folders or not any(map(file.path.is_relative_to, extras))]


def read(*tables: SourceTable) -> ImportedDataSet:
    films = [_film(table.file) for table in tables]
    named = zip(in_one_step(tables, IMDB_REVIEWS.name), films, strict=True)
    reviews = [_reviews(table, described.film.label) for table, described in named]
    return ImportedDataSet(IMDB_REVIEWS.name, _SCHEME, films, reviews, origin=_SCHEME)


def _film(file: File) -> SourceFilm:
    if not (named := _FILE_NAME.fullmatch(values.line(file.bare_name))):
        raise FilmkinError(f"{file.name} holds reviews of one film, so it needs a name such as Heat 1995.csv.")
    film = Film(id=0, title=_title(named[1]), year=int(named[2]))
    return SourceFilm(film, ((_SCHEME, film.label),))


def _title(written: str) -> str:
    """A file's name has `_` for each sign that it cannot hold. Matching ignores signs, so a guess is enough."""
    return re.sub(r"_$", "?", written).replace("_ ", ": ").replace("_", "/")


def _reviews(table: SourceTable, film: str) -> ReviewColumns:
    def tidy(cells: dict[str, Sequence[str]]) -> None:
        cells["film"] = [film] * len(cells["user"])
        cells["text"] = list(map(_text, cells["headline"], cells["text"]))

    return read_reviews(table, _COLUMNS, lambda cell: scores.stars(cell, 10), tidy=tidy)


def _text(headline: str, review: str) -> str:
    return values.without_html(f"{headline.strip()}\n{review.strip()}")
