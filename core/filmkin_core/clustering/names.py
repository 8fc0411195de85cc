"""Gives each node of the tree the plainest name that its description allows and no other node has taken."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering import phrases
from filmkin_core.clustering.descriptions import Description
from filmkin_core.clustering.tree import Branch

_USUAL_ORIGINS = ("American", "English")  # which go without saying in a cluster's name
_EXAMPLES = 3  # titles that are tried in a name


def name_nodes(
    catalogue: Catalogue, members: Sequence[np.ndarray], descriptions: Sequence[Description], branches: Sequence[Branch]
) -> list[str]:
    """The names of the clusters, and then of the branches. `members` are each cluster's films, best known first."""
    examples = [films[:_EXAMPLES].tolist() for films in members]
    for branch in branches:
        films = [examples[child][0] for child in branch.children]
        examples.append(sorted(films, key=lambda film: -catalogue.popularity[film])[:_EXAMPLES])

    def titles(node: int) -> list[str]:
        return [phrases.short_title(catalogue.titles[film]) for film in examples[node]]

    candidates = {node: _cluster_names(each, titles(node)) for node, each in enumerate(descriptions)}
    candidates |= {node: _branch_names(each, titles(node)) for node, each in enumerate(branches, len(members))}
    owners: dict[str, int] = {}
    for node in chain(reversed(range(len(members), len(candidates))), range(len(members))):  # the root first
        owners[next(name for name in candidates[node] if name not in owners)] = node
    return sorted(owners, key=lambda name: owners[name])


def _cluster_names(description: Description, titles: list[str]) -> Iterator[str]:
    if description.origin in _USUAL_ORIGINS:
        description = description._replace(origin="")
    if description.subject:
        yield _phrase(description._replace(years=range(0)))
        yield _phrase(description)
    yield from _with_examples(_phrase(description), titles)


def _branch_names(branch: Branch, titles: list[str]) -> Iterator[str]:
    name = branch.name or _phrase(branch.description)
    if branch.name or len(branch.description.genres) > 1 or branch.description._replace(genres=()) != Description():
        yield name
    yield from _with_examples(name, [" and ".join(titles[:2])])


def _with_examples(name: str, examples: list[str]) -> Iterator[str]:
    """Ever more particular names, without end."""
    yield from (f"{name} like {example}" for example in examples)
    yield from (f"{name} ({number})" for number in count(2))


def _phrase(description: Description) -> str:
    """Such as "Hayao Miyazaki · 1980s Japanese animated fantasy"."""
    genres = description.genres
    kind = phrases.of_keyword(description.keyword, genres) if description.keyword else phrases.of_genres(genres)
    if description.mixture and not description.keyword:
        kind = " and ".join(phrases.of_genres([genre]) for genre in description.mixture)
    origin = "" if description.origin.lower() in kind else description.origin
    if description.subject and kind == "films" and not (origin or description.years):
        return f"{description.subject} films"
    subject = f"{description.subject} ·" if description.subject else ""
    return phrases.joined(subject, phrases.of_years(description.years), origin, kind)
