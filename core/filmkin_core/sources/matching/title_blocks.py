"""Blocking by title: by its key, by what comes before a subtitle, by its rarer words and by its spelling."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, count
from math import log

from rapidfuzz import fuzz, process

from filmkin_core.catalogue import Film
from filmkin_core.sources.matching.comparison import ALIKE, YEAR_SLACK
from filmkin_core.sources.parsing.titles import main_titles, title_keys, titles_words

_FEWEST_TITLES = 5_000  # that a word's frequency is a share of, since a small library makes every word look common
_COMMONEST = 0.05  # the share of titles that have a word which says nothing
_COMMON = 300  # titles with one word, past which it is no blocking key
_STRAYS = 0.002  # the share of titles that may be dated past the library's last year
_AT_ONCE = 256  # titles in one matrix of similarities


class TitleBlocks:
    """The titles and original titles of the films, which it gives by position."""

    def __init__(self, films: Sequence[Film], well_known: Collection[int]) -> None:
        self._films, self.well_known = films, well_known
        translated = [position for position, film in enumerate(films) if film.original_title]
        self._positions = [*range(len(films)), *translated]  # of each title's film
        self._original_of = dict(zip(translated, count(len(films))))
        self._words = titles_words(
            [film.title for film in films] + [films[position].original_title for position in translated]
        )
        self._keys = list(map("".join, self._words))
        self._by_key = inverted(zip(self._keys, count()))

    def with_key(self, key: str) -> list[int]:
        return list(dict.fromkeys([self._positions[title] for title in self._by_key.get(key, ())]))

    def titles_of(self, position: int) -> Iterator[tuple[str, list[str]]]:
        """A film's title and any original title, each with its words."""
        film = self._films[position]
        yield film.title, self._words[position]
        if film.original_title:
            yield film.original_title, self._words[self._original_of[position]]

    def with_main_key(self, key: str) -> list[int]:
        """Well-known films that have this title key once their subtitle is dropped."""
        return self._by_main_key.get(key, [])

    def by_word(self, wanted: Collection[str]) -> dict[str, list[int]]:
        """The films whose titles have each of these words, but for the common ones."""
        rare = {word for word in wanted if 0 < self._word_counts[word] <= _COMMON}
        titles = zip(self._positions, self._words, strict=True) if rare else ()
        sharing = [(position, words) for position, words in titles if not rare.isdisjoint(words)]
        return inverted(dict.fromkeys((word, each) for each, words in sharing for word in rare.intersection(words)))

    def spelt_like(self, keys: Sequence[str], year: int | None) -> Iterator[tuple[str, int]]:
        """Pairs of a key and a film of about that year whose key is nearly it. Without a year, a well-known film."""
        if year:
            years = range(year - YEAR_SLACK, year + YEAR_SLACK + 1)
            titles = list(chain.from_iterable(self._by_year.get(each, ()) for each in years))
        else:
            titles = [title for title, position in enumerate(self._positions) if position in self.well_known]
        known = [self._keys[title] for title in titles]
        for start in range(0, len(keys), _AT_ONCE):
            some = keys[start : start + _AT_ONCE]
            # The cutoff is a little lower, or rounding could lose a pair at exactly ALIKE.
            alike = process.cdist(some, known, scorer=fuzz.ratio, score_cutoff=ALIKE - 0.1, dtype="uint8")
            for row, column in zip(*alike.nonzero(), strict=True):
                yield some[row], self._positions[titles[column]]

    def information(self, word: str) -> float:
        """How much it says that two titles share this word: the log of its rarity, and nothing for the commonest."""
        if len(word) == 1 and word.isascii() and word.isalpha():  # one letter of S.W.A.T.
            return 0
        return max(log(_COMMONEST * max(len(self._keys), _FEWEST_TITLES) / (self._word_counts[word] or 1)), 0)

    def lacks(self, word: str) -> bool:
        return word not in self._word_counts

    @cached_property
    def last_year(self) -> int:
        """Of which there are films here, though not all of them."""
        later = 0
        for year in sorted(filter(None, self._by_year), reverse=True):
            later += len(self._by_year[year])
            if later > _STRAYS * len(self._keys):
                return year
        return 0

    @cached_property
    def _word_counts(self) -> Counter[str]:
        return Counter(chain.from_iterable(self._words))

    @cached_property
    def _by_year(self) -> dict[int | None, list[int]]:
        years = [self._films[position].year for position in self._positions]
        return inverted(zip(years, count()))

    @cached_property
    def _by_main_key(self) -> dict[str, list[int]]:
        mains = [(main, position) for position in self.well_known for main in main_titles(self._films[position].title)]
        return inverted(zip(title_keys([main for main, _ in mains]), (each for _, each in mains), strict=True))


def inverted(pairs: Iterable[tuple]) -> dict:
    """The values of each key."""
    index = defaultdict(list)
    for key, value in pairs:
        index[key].append(value)
    return index
