"""Finds directors, writers and actors by full name or surname.

Each has several keys in a KeyIndex, and those who share a key are ordered by how well known their films are.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.retrieval.key_index import KeyIndex, slips_allowed
from filmkin_core.text.words import words

ROLES = ("directors", "writers", "cast")
_BILLING = np.array([1, 0.3, 0.3])  # how much of a film's popularity each role is known for
_OTHER_ROLES = 0.01  # how much renown for anything else counts towards a role
_INDEXED, _PROMINENT = 8000, 4000  # of each role, and in all. The rest are found by their full name
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii"})
_FULL, _SURNAME = 0, 1


class NameMatch(NamedTuple):
    name: str
    shares: np.ndarray  # for each role, the share of the library's popularity that their films hold
    by_surname: bool

    @property
    def renown(self) -> float:
        return float((self.shares * _BILLING).max())

    def renown_as(self, role: str | None) -> float:
        return float(self.shares[ROLES.index(role)]) + _OTHER_ROLES * self.renown if role else self.renown

    def roles(self, hinted: str | None) -> list[str]:
        """Those that the name stands for: a hinted one that it has, directing if it is known for that, or else any."""
        directed, written, acted = self.shares
        if hinted and self.shares[ROLES.index(hinted)] > max(self.shares) / 10:
            return [hinted]
        return ["directors"] if directed >= max(0.8 * acted, 0.5 * written) else list(ROLES)


def _keys(name: str) -> dict[str, int]:
    written = words(name)
    parts = [word for word in written if word not in _SUFFIXES] or written
    keys = {"".join(each[start:]): _SURNAME for each in (parts, written) for start in range(1, len(parts))}
    if len(parts) > 1:
        family_name_first = parts[-1:] + parts[:-1], parts[1:] + parts[:1]
        keys |= {"".join(each): _FULL for each in (written, parts, [parts[0], parts[-1]], *family_name_first)}
    return keys or {"".join(written): _SURNAME}


@dataclass(frozen=True)
class NameIndex:
    names: list[str]  # the most renowned first
    shares: np.ndarray  # people × roles
    keys: KeyIndex

    def called(self, typed: list[str], catalogue: Catalogue) -> list[NameMatch]:
        """Those whom the words name, the most renowned first. "Scorsese's" and "the Coens" count."""
        found = self._keyed("".join(typed))
        if len(typed) > 1 and len(typed[0]) > 2:  # "di caprio" is DiCaprio, but "old man" is not Oldman
            found = [each for each in found if not each.by_surname or typed[0] in words(each.name)]
        if not found and len(typed) == 2 and len(typed[0]) > 2:  # "leo dicaprio"
            found = [
                each._replace(by_surname=False)
                for each in self._keyed(typed[1])[:1]
                if words(each.name)[0].startswith(typed[0])
            ]
        if found:
            return [each for each in found if len(typed) > 1 and words(each.name) == typed] or found
        facets = [getattr(catalogue, role) for role in ROLES]
        columns = [facet.number(" ".join(typed)) for facet in facets]
        names = [facet.names[column] for facet, column in zip(facets, columns, strict=True) if column >= 0]
        return [NameMatch(name, (np.array(columns) >= 0) * 1e-9, len(typed) == 1) for name in names[:1]]

    def near(self, typed: list[str]) -> list[NameMatch]:
        """Those whose name the words misspell."""
        key = "".join(typed)
        found = sorted(self.keys.near(key, slips_allowed(key)), key=lambda hit: (hit[1], self.keys.owners[hit[0]]))
        return self._people([entry for entry, _ in found])

    def starting(self, text: str, limit: int) -> list[NameMatch]:
        entries = self.keys.starting("".join(words(text)))
        order = np.argsort(self.keys.owners[entries.start : entries.stop], kind="stable")
        return self._people((order[: 4 * limit] + entries.start).tolist())

    def _keyed(self, key: str) -> list[NameMatch]:
        entries = self.keys.equal(key) or self.keys.equal(key.removesuffix("s"))
        return self._people(sorted(entries, key=self.keys.owners.__getitem__))

    def _people(self, entries: list[int]) -> list[NameMatch]:
        kinds = {int(self.keys.owners[entry]): self.keys.kinds[entry] for entry in entries}
        return [NameMatch(self.names[each], self.shares[each], kind == _SURNAME) for each, kind in kinds.items()]

    @classmethod
    def of(cls, catalogue: Catalogue) -> "NameIndex":
        popularity = (catalogue.popularity + 1) / (catalogue.popularity + 1).sum()
        shares: dict[str, list[float]] = {}
        for place, role in enumerate(ROLES):
            facet = getattr(catalogue, role)
            held = popularity @ facet.films
            for column in np.argsort(-held, kind="stable")[:_INDEXED].tolist():
                shares.setdefault(facet.names[column], [0, 0, 0])[place] = held[column]
        table = np.array(list(shares.values()), np.float32).reshape(-1, len(ROLES))
        order = np.argsort(-(table * _BILLING).max(axis=1), kind="stable")
        unordered = list(shares)
        names = [unordered[place] for place in order.tolist()]
        entries = ((key, owner, kind) for owner, name in enumerate(names) for key, kind in _keys(name).items() if key)
        return cls(names, table[order], KeyIndex.of(entries, np.arange(_PROMINENT)))
