"""A sorted list of keys, searched by bisection for a key or a prefix, and by edit distance for a typing slip.

The distance is RapidFuzz's optimal string alignment, the restricted form of the Damerau-Levenshtein distance.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

_LAST_CHARACTER = "\U0010ffff"


def slips_allowed(key: str) -> int:
    """How many wrong, missing, extra or swapped letters are forgiven."""
    return bisect_left([3, 8, 17], len(key))


def respelled(word: str, choices: Sequence[str]) -> str | None:
    """The first of the choices that is nearest to a word, if any is within a slip or two."""
    found = process.extractOne(word, choices, scorer=OSA.distance, score_cutoff=slips_allowed(word[1:]))
    return found[0] if found else None


@dataclass(frozen=True)
class KeyIndex:
    """The keys that things go by, found whole, by their start, or despite a typing slip."""

    keys: list[str]  # sorted; a place here is an entry
    owners: np.ndarray
    kinds: np.ndarray
    prominent: np.ndarray  # the entries that are found even with a slip in their first letters, shortest first

    def equal(self, key: str) -> range:
        return range(bisect_left(self.keys, key), bisect_left(self.keys, key + "\0"))

    def starting(self, prefix: str) -> range:
        return range(bisect_left(self.keys, prefix), bisect_left(self.keys, prefix + _LAST_CHARACTER))

    def first(self, prefix: str) -> str | None:
        """The first key that starts with the prefix."""
        place = bisect_left(self.keys, prefix)
        return self.keys[place] if place < len(self.keys) and self.keys[place].startswith(prefix) else None

    def near(self, key: str, slips: int) -> list[tuple[int, int]]:
        """Entries within some slips of the key, each with its number of slips."""
        alike = self.starting(key[:3])
        start, stop = (bisect_left(self._prominent_keys, len(key) + more, key=len) for more in (-slips, slips + 1))
        pools = [
            (self._prominent_keys[start:stop], self.prominent[start:stop]),
            (self.keys[alike.start : alike.stop], np.array(alike)),
        ]
        return [
            (int(entries[place]), int(distance))
            for keys, entries in pools
            for _, distance, place in process.extract(key, keys, scorer=OSA.distance, score_cutoff=slips, limit=30)
        ]

    @cached_property
    def _prominent_keys(self) -> list[str]:
        return [self.keys[entry] for entry in self.prominent.tolist()]

    @classmethod
    def of(cls, entries: Iterable[tuple[str, int, int]], prominent: np.ndarray) -> "KeyIndex":
        """From (key, owner, kind) entries, and the owners that are prominent."""
        ordered = sorted(entries, key=itemgetter(0))
        owners = np.array([entry[1] for entry in ordered], np.int32)
        kinds = np.array([entry[2] for entry in ordered], np.int8)
        places = np.flatnonzero(np.isin(owners, prominent)).astype(np.int32)
        places = places[np.argsort([len(ordered[place][0]) for place in places.tolist()], kind="stable")]
        return cls([entry[0] for entry in ordered], owners, kinds, places)
