"""Splits a large catalogue into blocks of like films, each small enough to be clustered exactly.

The splits are questions in a fixed order, not fitted to the films, so a few more films move no others.
"""

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.families import family_heads
from filmkin_core.clustering.shelves import fitting_shelves

_LARGEST_BLOCK = 2000  # films compared in one matrix
_LARGEST_WELL_KNOWN_BLOCK = 5000
_SMALLEST_SIDE = 1 / 10  # of the largest block

_YEARS = (1990, 1960, 2010, 1940, 1975, 2000, 2020, 1950, 1930, 2015, 2005, 1995, 1985, 1980, 1970, 1965)


def blocks(catalogue: Catalogue, well_known: np.ndarray) -> list[np.ndarray]:
    """The films of each block. A film goes where the head of its family does, and the well known stay together."""
    english = catalogue.languages.first == catalogue.languages.number("English")
    answers = np.column_stack([well_known, fitting_shelves(catalogue), english, catalogue.year[:, None] >= _YEARS])
    answers = answers[family_heads(catalogue)]

    done, waiting = [], [np.arange(len(catalogue))]
    while waiting:
        films = waiting.pop()
        if len(films) <= (_LARGEST_WELL_KNOWN_BLOCK if well_known[films].any() else _LARGEST_BLOCK):
            done.append(films)
        else:
            waiting += _halves(films, answers[films])
    return done


def _halves(films: np.ndarray, answers: np.ndarray) -> list[np.ndarray]:
    """By the first question that leaves enough films on each side, or else in the middle."""
    ayes = answers.sum(axis=0)
    divides = np.minimum(ayes, len(films) - ayes) >= _SMALLEST_SIDE * _LARGEST_BLOCK
    if not divides.any():
        return np.array_split(films, 2)
    answer = answers[:, divides.argmax()]
    return [films[answer], films[~answer]]
