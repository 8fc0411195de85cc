"""Some films' names of one kind, such as their people, as sparse vectors that are quick to compare."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.numerics.ragged import entries, matches


@dataclass(frozen=True)
class Tags:
    films: int
    width: int
    film: np.ndarray  # these three have an entry for each film and name
    name: np.ndarray
    weight: np.ndarray

    @classmethod
    def of(cls, facet: csr_array, rows: np.ndarray, rarity: np.ndarray | None = None, length: float = 1) -> "Tags":
        """Each film's vector has the given length."""
        film, places = entries(facet.indptr, rows)
        name = facet.indices[places].astype(np.intp)
        weight = np.ones(len(name)) if rarity is None else rarity[name]
        weight = (weight * length / np.sqrt(np.bincount(film, weight**2)[film])).astype(np.float32)
        return cls(len(rows), facet.shape[1], film, name, weight)

    def __or__(self, other: "Tags") -> "Tags":
        """The same films, with the names of both."""
        pairs = (self.film, other.film), (self.name, other.name + self.width), (self.weight, other.weight)
        return Tags(self.films, self.width + other.width, *map(np.concatenate, pairs))

    def dense(self) -> np.ndarray:
        vectors = np.zeros((self.films, self.width), np.float32)
        vectors[self.film, self.name] = self.weight
        return vectors

    def profile(self, weights: np.ndarray) -> np.ndarray:
        """The weighted sum of the films' vectors."""
        return np.bincount(self.name, self.weight * weights[self.film], self.width)

    def along(self, profile: np.ndarray) -> np.ndarray:
        """Each film's dot product with a profile."""
        return np.bincount(self.film, self.weight * profile.take(self.name), self.films)

    def overlap(self, other: "Tags") -> np.ndarray:
        """The dot product of each of these films with each of the others."""
        order, names = other._by_name
        mine, places = matches(self.name, names)
        theirs = order[places]
        products = np.zeros(self.films * other.films, np.float32)
        cells = self.film[mine] * other.films + other.film[theirs]
        np.add.at(products, cells, self.weight[mine] * other.weight[theirs])
        return products.reshape(self.films, other.films)

    @cached_property
    def _by_name(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self.name)
        return order, self.name[order]
