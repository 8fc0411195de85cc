"""IMDb's film pages as Raed Addala collected them: a table for each year."""

import re
from functools import lru_cache

from filmkin_core.catalogue import Film
from filmkin_core.sources.imported import ImportedDataSet, SourceFilm
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.files import File
from filmkin_core.sources.parsing.tables import Row, SourceTable, in_one_step
from filmkin_core.text.attribution import IMDB_PAGES
from filmkin_core.text.genres import GENRE_NAMES

_COLUMNS = {
    "link": ("movielink",),
    "title": ("title",),
    "year": ("year",),
    "runtime": ("duration",),
    "age_rating": ("mpa",),
    "average": ("rating",),
    "votes": ("votes",),
    "overview": ("description",),
    "directors": ("directors",),
    "writers": ("writers",),
    "cast": ("stars",),
    "countries": ("countriesorigin",),
    "languages": ("languages",),
    "studios": ("productioncompany",),
    "awards": ("awardscontent",),
    "labels": ("genres",),  # genres and keywords
}
_RANK = re.compile(r"^\d+\. ")
_BETWEEN_ITEMS = re.compile(r"""['"’”],\s['"‘“]""")
_NAMESAKE_NUMBER = re.compile(r" \([IVX]+\)(?=\||$)")  # as in Republic Pictures (I)
_RUNTIME = re.compile(r"\d+ ?[hm:].*|\d*")
_MULTIPLES = {"K": 10**3, "M": 10**6}


def recognises(table: SourceTable) -> bool:
    return table.has("title", "movielink", "countriesorigin")


def without_extras(files: list[File]) -> list[File]:
    """The repository keeps, beside each year's table, the two that it was merged from."""
    folders = {file.path.parent for file in files if file.stem.startswith("merged_movies_data_")}
    halves = ("imdb_movies_", "advanced_movies_details_")
    return [file for file in files if not (file.stem.startswith(halves) and file.path.parent in folders)]


def read(*tables: SourceTable) -> ImportedDataSet:
    films = [film for table in in_one_step(tables, IMDB_PAGES.name) for film in table.parse(_COLUMNS, _film)]
    return ImportedDataSet(IMDB_PAGES.name, IMDB_PAGES.scheme, films, authoritative=True)


def _film(row: Row) -> SourceFilm:
    if not (imdb_id := values.imdb_id(row["link"])):
        raise ValueError("its link has no IMDb id")
    runtime, age_rating = row["runtime"].strip(), row["age_rating"]
    if not _RUNTIME.fullmatch(runtime):  # a page without a running time has its age rating in that place
        runtime, age_rating = "", age_rating or runtime
    genres, keywords = _genres_and_keywords(row["labels"])
    film = Film(
        id=0,
        title=values.title(_RANK.sub("", values.line(row["title"]))),
        year=values.year(row["year"]),
        genres=genres,
        directors=_list(row["directors"]),
        writers=_list(row["writers"]),
        cast=_list(row["cast"]),
        keywords=keywords,
        countries=_short_list(row["countries"]),
        languages=_short_list(row["languages"]),
        runtime=values.minutes(runtime),
        votes=_votes(row["votes"]),
        average=_average(row["average"]),
        overview=values.prose(row["overview"]).strip(),
        age_rating=values.age_rating(age_rating),
        studios=_NAMESAKE_NUMBER.sub("", _list(row["studios"])),
        awards=values.awards(row["awards"]),
    )
    return SourceFilm(film, (("imdb", imdb_id),))


def _list(cell: str) -> str:
    """From a list of strings as Python writes it. `ast.literal_eval` would double the time of the import."""
    if values.is_blank(cell := cell.strip()):
        return ""
    if not cell.startswith("[") or not cell.endswith("]"):
        raise ValueError(f"{values.shown(cell)} is not a list")
    return values.names(_BETWEEN_ITEMS.sub("|", cell[2:-2]).replace("\\'", "'"))


_short_list = lru_cache(maxsize=4096)(_list)


@lru_cache(maxsize=4096)
def _genres_and_keywords(cell: str) -> tuple[str, str]:
    labels = _list(cell).split("|")
    genres = [label for label in labels if label in GENRE_NAMES]
    return "|".join(genres), "|".join(label for label in labels if label not in genres)


@lru_cache(maxsize=4096)
def _votes(cell: str) -> int | None:
    """Such as 212K."""
    text = cell.strip().upper()
    if multiple := _MULTIPLES.get(text[-1:]):
        return round((values.number(text[:-1], "a number of votes") or 0) * multiple) or None
    return values.count(text, "a number of votes")


@lru_cache(maxsize=256)
def _average(cell: str) -> float | None:
    if (average := values.number(cell, "an average") or 0) > 10:
        raise ValueError(f"the average {values.shown(cell)} is not out of 10")
    return average / 2 or None
