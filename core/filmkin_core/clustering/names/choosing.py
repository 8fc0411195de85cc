"""Gives each node the plainest of its candidate names that no other node has taken."""

from collections.abc import Iterator
from itertools import chain, combinations, count

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.clusters import ROOT_NAME
from filmkin_core.clustering.names import parts, phrases
from filmkin_core.clustering.names.subjects import subject
from filmkin_core.clustering.names.traits import TreeNode, tree_nodes

_CLUSTER_EXAMPLES = 1  # titles in a name
_BRANCH_EXAMPLES = 2


def name_nodes(catalogue: Catalogue, labels: np.ndarray, parents: np.ndarray) -> list[str]:
    """A distinct name for each node. The clusters choose first, and then the branches from the widest down."""
    nodes, library_by_decade = tree_nodes(catalogue, labels, parents), parts.decade_shares(catalogue)
    candidates = [_candidates(catalogue, node, library_by_decade) for node in nodes]
    candidates[-1] = chain([ROOT_NAME], candidates[-1])
    clusters = range(labels.max() + 1)
    branches = sorted(range(len(clusters), len(nodes)), key=lambda branch: len(nodes[branch].films))
    owners: dict[str, int] = {}
    for node in chain(clusters, reversed(branches)):
        owners[next(name for name in candidates[node] if name not in owners)] = node
    return sorted(owners, key=lambda name: owners[name])


def _candidates(catalogue: Catalogue, node: TreeNode, library_by_decade: np.ndarray) -> Iterator[str]:
    """From the plainest name to ever more particular ones, without end."""
    genres, years = parts.telling_genres(node), parts.era(catalogue, node)
    era = "" if parts.is_usual_era(years, library_by_decade) else phrases.of_years(years)
    origin, kind = parts.origin(node), parts.kind(node, genres)
    if origin.lower() in kind:
        origin = ""

    name = phrases.joined(era, origin, kind)
    if known_by := subject(catalogue, node):
        yield phrases.joined(known_by, "·", origin, kind)
        name = phrases.joined(known_by, "·", era, origin, kind)
        yield name
    elif not node.is_cluster:
        yield name
        if len(genres) == 1:
            yield phrases.joined(era, origin, parts.mixed_kind(node, genres[0]))

    examples = parts.examples(catalogue, node, genres, years)
    for titles in combinations(examples, _CLUSTER_EXAMPLES if node.is_cluster else _BRANCH_EXAMPLES):
        yield f"{name} like {' and '.join(titles)}"
    for number in count(node.films[0] + 1):
        yield f"{name} ({number})"
