"""The blocking step of record linkage: inverted indexes that give the few films worth comparing with one.

The blocking keys are external ids, title keys, a director with a year, and a title without its subtitle.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, product

from rapidfuzz import fuzz, process

from filmkin_core.catalogue import Film
from filmkin_core.sources.imported import ExternalId
from filmkin_core.sources.matching.comparison import ALIKE, YEAR_SLACK, film_keys, person_keys
from filmkin_core.sources.parsing.titles import short_titles, title_key, title_keys
from filmkin_core.store.reference import ReferenceFilms
from filmkin_core.text.words import words

_WELL_KNOWN = 10_000  # votes
_SUGGESTED_YEAR_SLACK = 3  # for a look-alike with the very same title
_AT_ONCE = 256  # titles in one matrix of similarities


def is_well_known(film: Film) -> bool:
    return (film.votes or 0) >= _WELL_KNOWN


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
        for outdated in ("_by_title", "_by_director", "_by_short_title"):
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

    def with_title(self, key: str) -> list[int]:
        return self._by_title.get(key, [])

    def with_short_title(self, key: str, year: int) -> list[int]:
        """Well-known films that have this title key once their subtitle is dropped."""
        return self._by_short_title.get((key, year), [])

    def by_directors(self, directors: str, year: int) -> Iterator[int]:
        """Their films of about this year."""
        for credit in product(person_keys(directors), range(year - YEAR_SLACK, year + YEAR_SLACK + 1)):
            yield from self._by_director.get(credit, ())

    def look_alikes(self, films: Mapping[int, Film]) -> dict[int, list[int]]:
        """For each of these films, those of about its year whose titles are a part of its own, or nearly its own."""
        found = {number: dict.fromkeys(self._with_part_of_title(film)) for number, film in films.items()}
        for number, position in self._with_similar_title(films) if films else ():
            found[number][position] = None
        return {number: list(positions) for number, positions in found.items()}

    def _with_part_of_title(self, film: Film) -> Iterator[int]:
        if not film.year:
            return
        after_possessive = film.title.partition("'s ")[2]  # as in Bram Stoker's Dracula
        slacks = dict.fromkeys([*short_titles(film.title), after_possessive], YEAR_SLACK)
        slacks[film.title] = _SUGGESTED_YEAR_SLACK
        for key, slack in zip(title_keys(list(slacks)), slacks.values(), strict=True):
            yield from (each for each in self.with_title(key) if abs((self.films[each].year or 0) - film.year) <= slack)

    def _with_similar_title(self, films: Mapping[int, Film]) -> Iterator[tuple[int, int]]:
        """Pairs of a number in `films` and a position. The films of one year are compared in one go."""
        keys_by_year = _inverted(
            (self.films[each].year, key) for key, block in self._by_title.items() for each in block
        )
        for year, numbers in _inverted((film.year, number) for number, film in films.items()).items():
            years = set(range(year - YEAR_SLACK, year + YEAR_SLACK + 1) if year else keys_by_year)
            choices = list(chain.from_iterable(keys_by_year.get(each, ()) for each in sorted(years, key=str)))
            for number, key in _similar_keys({number: films[number].title for number in numbers}, choices):
                yield from ((number, each) for each in self._by_title[key] if self.films[each].year in years)

    @cached_property
    def by_id(self) -> dict[ExternalId, list[int]]:
        ids = dict.fromkeys(self._stored_ids)
        return _inverted(((scheme, value), self.position_of[film]) for film, scheme, value in ids)

    @cached_property
    def _imdb_ids(self) -> dict[int, str]:
        return {self.position_of[film]: value for film, scheme, value in self._stored_ids if scheme == "imdb"}

    @cached_property
    def _by_title(self) -> dict[str, list[int]]:
        return _inverted((key, position) for position, keys in enumerate(film_keys(self.films)) for key in keys)

    @cached_property
    def _by_director(self) -> dict[tuple[str, int | None], list[int]]:
        return _inverted(
            ((name, film.year), position)
            for position, film in enumerate(self.films)
            for name in person_keys(film.directors)
        )

    @cached_property
    def _by_short_title(self) -> dict[tuple[str, int | None], list[int]]:
        return _inverted(
            ((title_key(short), film.year), position)
            for position, film in enumerate(self.films)
            if is_well_known(film) or self.kinds[position] == "starter"
            for short in short_titles(film.title)
        )


def _similar_keys(titles: Mapping[int, str], keys: list[str]) -> Iterator[tuple[int, str]]:
    """Each title is tried by its key and as spelt, since the key of Seven is 7, which is nothing like Se7en."""
    keyed = zip(titles, title_keys(list(titles.values())), strict=True)
    spelt = ((number, "".join(words(title))) for number, title in titles.items())
    forms = list(dict.fromkeys(chain(keyed, spelt)))
    for start in range(0, len(forms), _AT_ONCE):
        numbers, texts = zip(*forms[start : start + _AT_ONCE], strict=True)
        # The cutoff is a little lower, or rounding could lose a pair at exactly ALIKE.
        alike = process.cdist(texts, keys, scorer=fuzz.ratio, score_cutoff=ALIKE - 0.1, dtype="uint8")
        for row, column in zip(*alike.nonzero(), strict=True):
            yield numbers[row], keys[column]


def _inverted(pairs: Iterable[tuple]) -> dict:
    index = defaultdict(list)
    for key, value in pairs:
        index[key].append(value)
    return index
