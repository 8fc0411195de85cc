"""The fitted clusters, the tree above them, and the questions that they answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.features import CREDITS, features, membership
from filmkin_core.clustering.likeness import Likeness
from filmkin_core.clustering.placing import UNPLACED, placed


@dataclass(frozen=True)
class Clusters:
    """The clusters are the first nodes of a tree. Each further node is a branch, and comes after its children."""

    catalogue: Catalogue
    labels: np.ndarray  # the cluster of each film
    parents: np.ndarray  # of each node; -1 for the root
    tightness: np.ndarray  # of each cluster: the mean cosine between two of its films
    names: list[str]
    branch_names: list[str]

    def __len__(self) -> int:
        return len(self.names)

    @property
    def root(self) -> int:
        return len(self.parents) - 1

    def parent(self, node: int) -> int | None:
        return None if node == self.root else int(self.parents[node])

    def children(self, node: int) -> list[int]:
        """Largest first. A cluster has none."""
        return sorted(np.flatnonzero(self.parents == node).tolist(), key=self.size, reverse=True)

    def name(self, node: int) -> str:
        return self.names[node] if node < len(self) else self.branch_names[node - len(self)]

    def size(self, node: int) -> int:
        """The number of films under a node."""
        return self._sizes[node]

    def films(self, node: int) -> np.ndarray:
        """The films under a node, best known first."""
        rows = np.flatnonzero(self.labels == node if node < len(self) else self._under(node)[self.labels])
        return rows[np.argsort(-self.catalogue.fame[rows], kind="stable")]

    def members(self, cluster: int) -> np.ndarray:
        """The films of a cluster, best known first."""
        return self.films(cluster)

    def neighbours(self, cluster: int) -> Iterator[int]:
        """The other clusters: those under the same branch, then under the next wider one, the most alike first."""
        shared = self._likeness.shared_with(self.members(cluster))
        order = np.argsort(-np.bincount(self.labels, shared) / self._sizes[: len(self)], kind="stable")
        node, passed = cluster, self._under(cluster)
        while (wider := self.parent(node)) is not None:
            under = self._under(wider)
            yield from order[(under & ~passed)[order]].tolist()
            node, passed = wider, under

    def select(self, features: Mapping[str, Sequence[int] | np.ndarray]) -> int | None:
        """The cluster whose credits, pooled, have the highest Jaccard with a query's. None if none shares any."""
        widths = [len(getattr(self.catalogue, facet).names) for facet in CREDITS]
        query = np.zeros(sum(widths), np.float32)
        for facet, start in zip(CREDITS, np.cumsum([0, *widths]), strict=False):
            columns = np.asarray(features.get(facet, ()), int)
            query[start + columns[columns >= 0]] = 1
        shared = self._pooled @ query
        if not shared.any():
            return None
        return int(np.argmax(shared / (np.diff(self._pooled.indptr) + query.sum() - shared)))

    def similar(self, film: int, limit: int) -> tuple[np.ndarray, np.ndarray]:
        """The other films most like this one, and how alike from 0 to 1. Each shares something with it."""
        return self._likeness.similar(film, limit)

    def extended(self, catalogue: Catalogue) -> "Clusters":
        """For the same catalogue with further films, each of which joins the nearest cluster that has room."""
        if len(catalogue) == len(self.labels):
            return replace(self, catalogue=catalogue)
        if not len(self):
            labels = np.zeros(len(catalogue), np.int32)
            return Clusters(catalogue, labels, self.parents, np.zeros(1), self.branch_names, [])
        labels = np.pad(self.labels, (0, len(catalogue) - len(self.labels)), constant_values=UNPLACED)
        return replace(self, catalogue=catalogue, labels=placed(catalogue, labels, self.tightness))

    def _under(self, node: int) -> np.ndarray:
        """Whether each cluster is under the node."""
        above = np.arange(len(self))
        while (climbing := above < node).any():
            above[climbing] = self.parents[above[climbing]]
        return above == node

    @cached_property
    def _sizes(self) -> list[int]:
        sizes = np.bincount(self.labels, minlength=len(self.parents)).tolist()
        for node, parent in enumerate(self.parents[:-1].tolist()):
            sizes[parent] += sizes[node]
        return sizes

    @cached_property
    def _pooled(self) -> csr_array:
        """Clusters × the features that any of their films has."""
        pooled = membership(self.labels) @ features(self.catalogue)
        pooled.data[:] = 1
        return pooled

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness(self.catalogue)
