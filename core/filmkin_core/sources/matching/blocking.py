"""The blocking step of record linkage: inverted indexes that give the few films worth comparing with one.

The blocking keys are external ids, a director with a year, and the forms of a title.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product

from filmkin_core.catalogue import Film
from filmkin_core.sources.imported import ExternalId
from filmkin_core.sources.matching.comparison import YEAR_SLACK, person_keys
from filmkin_core.sources.matching.title_blocks import TitleBlocks, inverted
from filmkin_core.store.reference import ReferenceFilms
from filmkin_core.text.attribution import IMDB_REVIEWS

WELL_KNOWN = 10_000  # votes
FAMOUS_SCHEMES = (IMDB_REVIEWS.scheme,)  # of the sets that have only well-known films


class FilmIndex:
    """The library's films, and those that this import has brought so far, whose id is 0.

    Matching knows a film by its position in `films`.
    """

    def __init__(self, reference: ReferenceFilms) -> None:
        self.films = list(reference.films)
        self.kinds = list(reference.kinds)  # of the source of each film's facts
        self.position_of = {film.id: position for position, film in enumerate(self.films)}
        self._stored_ids = reference.ids

    def put(self, position: int | None, film: Film, kind: str) -> int:
        """Replaces the film at a position, or adds one."""
        if position is None:
            position = len(self.films)
            self.films.append(film)
            self.kinds.append(kind)
        self.films[position], self.kinds[position] = film, kind
        for outdated in ("titles", "_by_director", "famous_without_credits"):
            self.__dict__.pop(outdated, None)
        return position

    def add_id(self, position: int, id: ExternalId) -> bool:
        """Returns whether the film did not have it yet."""
        if position in (positions := self.by_id.setdefault(id, [])):
            return False
        positions.append(position)
        scheme, value = id
        if scheme == "imdb":
            self._imdb_ids[position] = value
        return True

    def is_user_described(self, position: int) -> bool:
        """Whether all that is known of it is what a user typed or imported."""
        return self.kinds[position] in ("personal", "typed")

    def votes(self, position: int) -> int:
        return self.films[position].votes or 0

    def has_other_imdb_id(self, position: int, ids: Iterable[ExternalId]) -> bool:
        return any(scheme == "imdb" and self._imdb_ids.get(position, value) != value for scheme, value in ids)

    def by_directors(self, directors: str, year: int) -> Iterator[int]:
        """Their films of about this year."""
        for credit in product(person_keys(directors), range(year - YEAR_SLACK, year + YEAR_SLACK + 1)):
            yield from self._by_director.get(credit, ())

    @cached_property
    def by_id(self) -> dict[ExternalId, list[int]]:
        ids = dict.fromkeys(self._stored_ids)
        return inverted(((scheme, value), self.position_of[film]) for film, scheme, value in ids)

    @cached_property
    def _imdb_ids(self) -> dict[int, str]:
        return {self.position_of[film]: value for film, scheme, value in self._stored_ids if scheme == "imdb"}

    @cached_property
    def famous_without_credits(self) -> set[int]:
        famous = (self.position_of[film] for film, scheme, _ in self._stored_ids if scheme in FAMOUS_SCHEMES)
        return {position for position in famous if not self.films[position].directors}

    def schemes(self) -> dict[int, list[str]]:
        """Of each film's ids."""
        return inverted((position, scheme) for (scheme, _), positions in self.by_id.items() for position in positions)

    def part(self, positions: Sequence[int]) -> "FilmIndex":
        """An index of only these films."""
        films, kinds = [self.films[each] for each in positions], [self.kinds[each] for each in positions]
        kept = {film.id for film in films}
        return FilmIndex(ReferenceFilms(films, kinds, [id for id in self._stored_ids if id[0] in kept], provisional={}))

    @cached_property
    def titles(self) -> TitleBlocks:
        described = enumerate(zip(self.films, self.kinds, strict=True))
        well_known = {n for n, (film, kind) in described if (film.votes or 0) >= WELL_KNOWN or kind == "starter"}
        return TitleBlocks(self.films, well_known | self.famous_without_credits)

    @cached_property
    def _by_director(self) -> dict[tuple[str, int | None], list[int]]:
        return inverted(
            ((name, film.year), position)
            for position, film in enumerate(self.films)
            for name in person_keys(film.directors)
        )
