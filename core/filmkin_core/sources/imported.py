"""What readers hand over: one person's history, or a data set of films and other people's reviews."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Film
from filmkin_core.records import ListHeading, Record, Stance
from filmkin_core.sources.parsing.tables import SourceTable

ExternalId = tuple[str, str]  # a scheme, such as imdb, and a value
TWIN = "twin"  # the scheme of ids that only tell apart two films with one title and year
UNDATED = "undated"  # and of those that mark a film as having no year yet, so that it is not its famous namesake


class SourceFilm(NamedTuple):
    """A film as a file describes it, before it is matched."""

    film: Film
    ids: tuple[ExternalId, ...] = ()


HistoryItem = tuple[SourceFilm, Record]


class SourcePerson(NamedTuple):
    """Someone who is followed or muted, as an export describes them."""

    name: str
    source: str  # "account", the name of a public data set, or the word that one library gave to plain tables
    reviews: int  # how many they have written, which tells the namesakes of plain tables apart in another library
    stance: Stance


@dataclass(frozen=True)
class ImportedHistory:
    format: str  # as the report names it
    items: list[HistoryItem]  # in which a list's key is its name
    described_lists: list[ListHeading] = field(default_factory=list)  # these may be empty
    people: list[SourcePerson] = field(default_factory=list)

    @property
    def lists(self) -> dict[str, ListHeading]:
        """By name."""
        names = (item.key for _, record in self.items for item in record.lists)
        return {name: ListHeading(name) for name in names} | {each.name: each for each in self.described_lists}


@dataclass(frozen=True, kw_only=True)
class ReviewColumns:
    """One table's reviews and ratings, an array for each column."""

    table: SourceTable
    people: list[str]
    films: list[str]  # their ids
    line: np.ndarray
    person: np.ndarray  # an index into `people`
    film: np.ndarray  # an index into `films`
    rating: np.ndarray  # thousandths of a star, or 0
    day: np.ndarray
    text: np.ndarray

    def only(self, rows: np.ndarray) -> "ReviewColumns":
        columns = ("line", "person", "film", "rating", "day", "text")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})


@dataclass(frozen=True)
class ImportedDataSet:
    format: str  # as the report names it
    scheme: str  # of the ids by which its reviews name films
    films: list[SourceFilm]
    reviews: list[ReviewColumns] = field(default_factory=list)
    authoritative: bool = False  # whether what it says corrects other data sets, or only fills their gaps
    origin: str | None = None  # where reviewers' names are unique beyond this set
    obscure_films: list[SourceFilm] = field(default_factory=list)  # not for the library, but to fill in personal films
    gap_fillers: list[SourceFilm] = field(default_factory=list)  # kept only where they are a film that the library has
