"""The series or the people that a node is known by, which open its name."""

import re

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.names.traits import Trait, TreeNode
from filmkin_core.clustering.sizes import LARGEST

_TITLE_PROPER = re.compile(r"(?:The |An? )?([^,(]*)")  # without an article, and up to a comma or bracket
_LEADING_TITLES = 3  # that are tried for the name of a series
_MOST_SERIES_WORDS = 5
_LEAST_SERIES_LETTERS = 5  # unless it is the whole title
_LEAST_SERIES_FILMS = 3
_LEAST_SERIES_SHARE = 0.6
_LONGER_OPENING_KEEPS = 0.8  # of the share that a shorter one has

_ROLE_WEIGHTS = {"directors": 1.6, "cast": 1.0, "writers": 1.05}  # how readily a film is known by each
_LEAST_PERSON_FILMS = 3
_LEAST_PERSON_SHARE = 0.6  # unless they worked on the best-known film
_LEAST_PROMINENCE = 0.55  # share × the weight of the role

_LEAST_PARTNER_FILMS = 2  # of each of two directors
_LEAST_PARTNER_RATIO = 0.7  # of the second's share to the first's
_LEAST_PAIR_SHARE = 0.6


def subject(catalogue: Catalogue, node: TreeNode) -> str:
    """A series, one person or two directors. Empty if the node is known by none."""
    return _series(catalogue, node) or _people(catalogue, node)


def _series(catalogue: Catalogue, node: TreeNode) -> str:
    """The opening of a leading title that most of the films have in theirs, such as Star Trek."""
    titles = [catalogue.titles[film] for film in node.films[:LARGEST].tolist()]
    weighted = list(zip(map(str.lower, titles), node.weights[:LARGEST].tolist(), strict=True))
    for title in titles[:_LEADING_TITLES]:
        if opening := _longest_shared_opening(title, weighted):
            return f"The {opening}" if f"The {opening}" in titles else opening
    return ""


def _longest_shared_opening(title: str, weighted_titles: list[tuple[str, float]]) -> str:
    words = _TITLE_PROPER.findall(title)[0].split()[:_MOST_SERIES_WORDS]
    longest, best_share = "", 0.0
    for length, last_word in enumerate(words, 1):
        opening = " ".join(words[:length]).rstrip(":") or ":"
        lowered = opening.lower()
        weights = [weight for other, weight in weighted_titles if _has_words(other, lowered)]
        share, least_share = sum(weights), max(_LEAST_SERIES_SHARE, _LONGER_OPENING_KEEPS * best_share)
        if len(weights) < _LEAST_SERIES_FILMS or share < least_share:
            break
        if last_word[0].isupper() and (len(opening) >= _LEAST_SERIES_LETTERS or length == len(words)):
            longest, best_share = opening, max(best_share, share)
    return longest


def _has_words(title: str, words: str) -> bool:
    before, found, after = title.partition(words)
    return bool(found) and not before[-1:].isalpha() and not after[:1].isalpha()


def _people(catalogue: Catalogue, node: TreeNode) -> str:
    """Whoever is behind most of the films, or many and the best known. Or else two directors who are between them."""
    name, prominence = _most_prominent(catalogue, node)
    directors = [trait for trait in node.traits["directors"] if trait.films >= _LEAST_PARTNER_FILMS]
    if len(directors) > 1 and name in ("", directors[0].name) and _are_partners(directors[0], directors[1]):
        return f"{directors[0].name} & {directors[1].name}"
    return name if prominence >= _LEAST_PROMINENCE else ""


def _most_prominent(catalogue: Catalogue, node: TreeNode) -> tuple[str, float]:
    name, most = "", 0.0
    for role, weight in _ROLE_WEIGHTS.items():
        for person in node.traits[role]:
            prominence = person.share * weight
            if person.films < _LEAST_PERSON_FILMS or prominence <= most:
                continue
            if person.share >= _LEAST_PERSON_SHARE or person.column in getattr(catalogue, role).of_film(node.films[0]):
                name, most = person.name, prominence
    return name, most


def _are_partners(first: Trait, second: Trait) -> bool:
    return second.share >= _LEAST_PARTNER_RATIO * first.share and first.share + second.share >= _LEAST_PAIR_SHARE
