"""The fitted clusters, the tree above them, and the questions that they answer."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.placing import UNPLACED, credit_scorer, placed
from filmkin_core.numerics.sparse import l2_normalised
from filmkin_core.paper.step1_film_similarity import CREDITS, feature_sets
from filmkin_core.paper.step3_cluster_selection import NamedCredits, cluster_features, query_features, select_cluster

NO_PARENT = -1
UNDESCRIBED_NAME = "Films that the library knows nothing about"


@dataclass(frozen=True)
class Clusters:
    """The clusters are the first nodes of a tree. Each further node is a branch, and comes after its children."""

    catalogue: Catalogue
    labels: np.ndarray  # the cluster of each film
    parents: np.ndarray  # of each node; NO_PARENT for the root
    names: list[str]
    branch_names: list[str]
    # Of the films and the likes that were last clustered afresh, for the next build to compare.
    fingerprints: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))
    likes: int = 0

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
        return rows[np.argsort(-self.catalogue.popularity[rows], kind="stable")]

    def neighbours(self, cluster: int) -> np.ndarray:
        """The other clusters, first those whose films have the highest mean cosine of credits with this one's."""
        credits = l2_normalised(feature_sets(self.catalogue))
        shared = credits @ credits[self.labels == cluster].sum(axis=0)
        order = np.argsort(-np.bincount(self.labels, shared) / self._sizes[: len(self)], kind="stable")
        return order[order != cluster]

    def select(self, named: NamedCredits) -> int | None:
        """The cluster whose credits, pooled, have the highest Jaccard with a query's. None if none shares any."""
        return select_cluster(self._features, query_features(self.catalogue, named))

    def extended(self, catalogue: Catalogue) -> "Clusters":
        """For the same catalogue with further films, each of which joins the nearest cluster that has room.

        Those without credits are like no cluster, so they make one of their own.
        """
        added = slice(len(self.labels), len(catalogue))
        credited = np.any([getattr(catalogue, facet).first[added] >= 0 for facet in CREDITS], axis=0)
        if not len(credited):
            return replace(self, catalogue=catalogue)
        credited &= bool(len(self))  # an empty library has no cluster to join
        clusters = self if credited.all() else self._with_further_cluster(UNDESCRIBED_NAME)
        labels = np.append(self.labels, np.where(credited, UNPLACED, len(self)).astype(np.int32))
        labels = placed(labels, len(self), partial(credit_scorer, catalogue))
        return replace(clusters, catalogue=catalogue, labels=labels)

    def _with_further_cluster(self, name: str) -> "Clusters":
        """It comes after the others, right under the root, and has no films yet."""
        parents = np.where(self.parents == NO_PARENT, self.parents, self.parents + 1)
        return replace(self, parents=np.insert(parents, len(self), len(parents)), names=[*self.names, name])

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
    def _features(self) -> csr_array:
        return cluster_features(self.catalogue, self.labels)
