"""Arranges clusters as a video shop does: on shelves by genre, and along each by kind, origin and era."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from filmkin_core.clustering.descriptions import Description
from filmkin_core.clustering.phrases import DECADE
from filmkin_core.clustering.shelves import SHELVES

ROOT_NAME = "All films"
MOST_CHILDREN = len(SHELVES) + 1  # of a node

_LAST_SHELF = "Odds and ends"
_MOST_DECADES = 4  # in a branch's era

_Key = Callable[[Description], object]
_DIVISIONS: tuple[_Key, ...] = (
    lambda each: (frozenset(each.genres), frozenset(each.mixture)),
    lambda each: each.origin,
    lambda each: each.years.start,
)


class Branch(NamedTuple):
    children: list[int]
    description: Description
    name: str = ""  # if it does not come of the description


def build_tree(descriptions: Sequence[Description]) -> list[Branch]:
    """The branches, which are numbered on from the clusters. Each comes after its children, so the root is last."""
    branches: list[Branch] = []

    def add(children: list[int], clusters: list[int], name: str = "") -> int:
        branches.append(Branch(children, _in_common([descriptions[each] for each in clusters]), name))
        return len(descriptions) + len(branches) - 1

    def nodes_over(clusters: list[int], divisions: tuple[_Key, ...]) -> list[int]:
        if len(clusters) <= MOST_CHILDREN:
            return clusters
        groups = _divided(descriptions, clusters, divisions[0]) if divisions else _in_parts(clusters)
        if len(groups) == 1:
            return nodes_over(clusters, divisions[1:])
        return [add(nodes_over(group, divisions[1:]), group) if len(group) > 1 else group[0] for group in groups]

    clusters = list(range(len(descriptions)))
    shelves = _grouped(descriptions, clusters, _shelf)
    add([add(nodes_over(group, _DIVISIONS), group, str(shelf)) for shelf, group in shelves.items()], [], ROOT_NAME)
    return branches


def _shelf(description: Description) -> str:
    its_genres = set(description.genres or description.mixture)
    return next((name for name, genres in SHELVES.items() if its_genres.intersection(genres)), _LAST_SHELF)


def _grouped(descriptions: Sequence[Description], clusters: list[int], key: _Key) -> dict[object, list[int]]:
    groups = defaultdict(list)
    for cluster in clusters:
        groups[key(descriptions[cluster])].append(cluster)
    return groups


def _divided(descriptions: Sequence[Description], clusters: list[int], key: _Key) -> list[list[int]]:
    """The largest groups that have one key each, and a group of the rest."""
    groups = sorted(_grouped(descriptions, clusters, key).values(), key=len, reverse=True)
    largest, rest = groups[: MOST_CHILDREN - 1], groups[MOST_CHILDREN - 1 :]
    return [*largest, sorted(cluster for group in rest for cluster in group)] if rest else largest


def _in_parts(clusters: list[int]) -> list[list[int]]:
    """Groups of one size, for clusters that nothing divides."""
    size = math.ceil(len(clusters) / min(math.ceil(len(clusters) / MOST_CHILDREN), MOST_CHILDREN))
    return [clusters[start : start + size] for start in range(0, len(clusters), size)]


def _in_common(descriptions: list[Description]) -> Description:
    """What is true of each of these clusters is true of their branch."""
    if not descriptions:
        return Description()
    first, eras = descriptions[0], [each.years for each in descriptions]
    years = range(min(era.start for era in eras), max(era.stop for era in eras))
    return Description(
        genres=tuple(genre for genre in first.genres if all(genre in each.genres for each in descriptions)),
        mixture=first.mixture if all(set(each.mixture) == set(first.mixture) for each in descriptions) else (),
        origin=first.origin if all(each.origin == first.origin for each in descriptions) else "",
        years=years if all(eras) and len(years) <= _MOST_DECADES * DECADE else range(0),
    )
