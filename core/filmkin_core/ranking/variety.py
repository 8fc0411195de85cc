"""Keeps a list varied: not one series, not all new or all old, and not the same as everyone else's."""

import math
import re
from functools import lru_cache

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.prediction.features import FilmFeatures
from filmkin_core.text.words import words

_COSTS = np.array([0, 0.15, 0.8, 3.5])  # for a film with none, one, two or more of its series above it
_SEQUEL_COST = 0.4  # while an earlier part is still to be seen
_SAME_PEOPLE = 0.3  # the cosine of two films' people from which they count as a series
_SAME_REVIEWS = 0.8  # or of their review embeddings, if they share anyone
_END_OF_SERIES_NAME = re.compile(r":| - |\b(?:part|vol|chapter|episode|and the)\b", re.IGNORECASE)
_NUMBER = re.compile(r"\d|[ivx]{1,4}")

PAGE = 10  # films
NEW_YEARS, LASTING_YEARS = 3, 5  # a new film is at most so old today, and a lasting one at least
_LEAST_NEW, _LEAST_LASTING = 2, 3  # on the first page


@lru_cache(maxsize=8192)
def series_name(title: str) -> str:
    """Both "Rocky II" and "Rocky: The Return" give "rocky"."""
    name = words(_END_OF_SERIES_NAME.split(title)[0]) or words(title)
    if len(name) > 1 and _NUMBER.fullmatch(name[-1]):
        name.pop()
    return " ".join(name).removeprefix("the ") or title


def repetition_costs(catalogue: Catalogue, films: FilmFeatures, score: np.ndarray) -> np.ndarray:
    """What each film's score loses for the others of its series that would be listed above it."""
    numbers: dict[str, int] = {}
    name = np.array([numbers.setdefault(series_name(catalogue.titles[row]), len(numbers)) for row in films.rows])
    same_name, people = name[:, None] == name, films.people.inner(films.people)
    related = same_name | (people > _SAME_PEOPLE) | (people > 0) & (films.reviews @ films.reviews.T > _SAME_REVIEWS)
    sequel_cost = _SEQUEL_COST * (same_name & (people > 0) & (films.year[:, None] > films.year)).any(axis=1)
    place = np.argsort(np.argsort(sequel_cost - score, kind="stable"))
    above = (related & (place[:, None] > place)).sum(axis=1)
    return sequel_cost + _COSTS.take(above, mode="clip")


def first_page(chance: np.ndarray, common_chance: np.ndarray, is_new: np.ndarray, is_lasting: np.ndarray) -> np.ndarray:
    """Whether each film is on it, given the chance that this user will watch and like it, and that just anyone will.

    Each place goes to the most unexpected film (Murakami et al., 2007), whose chance is furthest above anyone's. Lower
    places are looked at less, so there anyone's chance counts for more. The last are kept for the ages still lacking.
    """
    free = np.ones(len(chance), bool)
    new_lacking, lasting_lacking = min(_LEAST_NEW, int(is_new.sum())), min(_LEAST_LASTING, int(is_lasting.sum()))
    for place in range(min(PAGE, len(chance))):
        allowed = free
        if new_lacking + lasting_lacking >= PAGE - place:
            allowed = free & (is_new & (new_lacking > 0) | is_lasting & (lasting_lacking > 0))
        film = np.where(allowed, chance - common_chance * math.log2(place + 2), -np.inf).argmax()
        free[film] = False
        new_lacking = max(0, new_lacking - int(is_new[film]))
        lasting_lacking = max(0, lasting_lacking - int(is_lasting[film]))
    return ~free
