"""Finds series and regular teams across a whole catalogue, so that no block's edge parts them."""

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.numerics.sparse import l2_normalised
from filmkin_core.paper.step1_film_similarity import feature_sets

_ROLES = ("directors", "directors", "writers", "cast")  # a director counts as two people
_LEAST_COSINE = 0.4  # between the people of two films of a family
_PROLIFIC = 100  # a name on more films than this ties none of them closely, and would make too many pairs
_FILMS_AT_ONCE = 4096


def family_heads(catalogue: Catalogue) -> np.ndarray:
    """Each film follows the most alike of the films with more votes, if it is alike enough, and so on to a head."""
    people = l2_normalised(feature_sets(catalogue, _ROLES))
    people = people[:, np.bincount(people.indices, minlength=people.shape[1]) <= _PROLIFIC]
    rank = np.argsort(np.argsort(-catalogue.votes, kind="stable"))
    films_of, heads = people.T.tocsr(), np.arange(len(catalogue))
    for start in range(0, len(catalogue), _FILMS_AT_ONCE):
        pairs = (people[start : start + _FILMS_AT_ONCE] @ films_of).tocoo()
        film, other = pairs.row + start, pairs.col
        links = np.flatnonzero((pairs.data >= _LEAST_COSINE) & (rank[other] < rank[film]))
        links = links[np.lexsort((-rank[other[links]], pairs.data[links]))]
        heads[film[links]] = other[links]  # of repeated indices, the last wins
    while (heads != heads[heads]).any():
        heads = heads[heads]
    return heads
