"""The two Rotten Tomatoes data sets, of 2020 and 2023. They share their critics and most of their films' ids."""

import re
from collections.abc import Sequence

from filmkin_core.catalogue import Film
from filmkin_core.sources.imported import ImportedDataSet, SourceFilm
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.reviews import read_reviews
from filmkin_core.sources.parsing.tables import Row, SourceTable
from filmkin_core.sources.parsing.titles import split_original
from filmkin_core.text.attribution import ROTTEN_TOMATOES
from filmkin_core.text.stars import VERDICTS

_SCHEME = ROTTEN_TOMATOES.scheme
_CAST = 10
_NO_STUDIO = re.compile(
    r"(?i)\b(?:home|video|dvd|unknown|criterion)\b|^(?:inc|llc|ltd)\b"
)  # such as who sold the discs
_FILMS = {
    "id": ("rottentomatoeslink", "id"),
    "title": ("movietitle", "title"),
    "released": ("originalreleasedate", "releasedatetheaters"),
    "genres": ("genres", "genre"),
    "directors": ("directors", "director"),
    "writers": ("authors", "writer"),
    "cast": ("actors",),
    "language": ("originallanguage",),
    "runtime": ("runtime", "runtimeminutes"),
    "overview": ("movieinfo",),
    "age_rating": ("contentrating", "rating"),
    "studios": ("productioncompany", "distributor"),
}
_REVIEWS = {
    "user": ("criticname",),
    "publication": ("publishername", "publicationame", "publicationname"),
    "film": _FILMS["id"],
    "rating": ("reviewscore", "originalscore"),
    "verdict": ("reviewtype", "reviewstate"),
    "date": ("reviewdate", "creationdate"),
    "text": ("reviewcontent", "reviewtext"),
}


def recognises(table: SourceTable) -> bool:
    return table.has("rottentomatoeslink") or table.has("id", "tomatometer") or table.has("id", "criticname")


def read(*tables: SourceTable) -> ImportedDataSet:
    films = [film for table in tables if not table.has("criticname") for film in table.parse(_FILMS, _film)]
    reviews = [read_reviews(table, _REVIEWS, _stars, _slug, _tidy) for table in tables if table.has("criticname")]
    return ImportedDataSet(ROTTEN_TOMATOES.name, _SCHEME, films, reviews, origin=_SCHEME)


def _slug(cell: str) -> str:
    return values.line(cell).removeprefix("/").removeprefix("m/")


def _film(row: Row) -> SourceFilm:
    row = {name: values.without_html(cell) for name, cell in row.items()}
    slug, written = _slug(row["id"]), values.title(row["title"])
    title, original_title = split_original(written)
    # The date can be that of a re-release, and the address of a namesake ends in its year.
    years = [year for year in re.findall(r"[-_]((?:19|20)[0-9]{2})$", slug) if year not in written]
    film = Film(
        id=0,
        title=title,
        original_title=original_title,
        year=min(filter(None, map(values.year, [row["released"], *years])), default=None),
        genres=values.genres(row["genres"], only_known=True),
        directors=values.people(row["directors"].replace("Unknown Director", "")),
        writers=values.people(row["writers"]),
        cast=values.people(row["cast"], _CAST),
        languages=values.names(row["language"].partition(" (")[0].replace("Unknown language", "")),
        runtime=values.minutes(row["runtime"]),
        overview=values.prose(row["overview"]).strip(),
        age_rating=values.age_rating(row["age_rating"]),
        studios=_studios(row["studios"]),
    )
    return SourceFilm(film, ((_SCHEME, slug),) if slug else ())


def _studios(cell: str) -> str:
    companies = values.names(cell.replace("/", ","), ",").split("|")
    return "|".join(company for company in companies if not _NO_STUDIO.search(company))


def _stars(cell: str) -> float | None:
    """From a score and a verdict, with a tab between them. The verdict counts where the score does not tell."""
    score, _, verdict = cell.rpartition("\t")
    return scores.critic_stars(score) or VERDICTS.get(verdict.strip().title())


def _tidy(cells: dict[str, Sequence[str]]) -> None:
    """An unsigned review is its publication's."""
    cells["rating"] = list(map("\t".join, zip(cells["rating"], cells["verdict"], strict=True)))
    signed = zip(cells["user"], cells["publication"], strict=True)
    cells["user"] = [values.without_html(critic.strip() or publication) for critic, publication in signed]
    cells["text"] = list(map(values.without_html, cells["text"]))
