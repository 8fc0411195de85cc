"""Fitting what is seen together, by whom and when."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.sparse import csr_array

from filmkin_core.library import NO_DAY, Opinions
from filmkin_core.numerics.linalg import main_axes
from filmkin_core.numerics.ragged import unit
from filmkin_core.numerics.top_k import highest
from filmkin_core.recommender.habits import MONTH, TOGETHER_UNIT, Habits
from filmkin_core.recommender.outlook import liking

_PORTRAITS = 10_000
_AXES = 48
_TOGETHER = 2000  # films
_PENALTY = 15  # times a typical film's own weight
_MONTHS = 480


def most_rated(opinions: Opinions, films: int, limit: int) -> np.ndarray:
    """Each film's place among those with the most opinions, or -1."""
    counts = np.bincount(opinions.film, minlength=films)
    chosen = highest(counts, min(limit, int(np.count_nonzero(counts))))
    place = np.full(films, -1, np.int16)
    place[chosen] = np.arange(len(chosen))
    return place


def portrait_rows(opinions: Opinions, films: int) -> np.ndarray:
    return most_rated(opinions, films, _PORTRAITS) + 1


def audiences(opinions: Opinions, row: np.ndarray) -> np.ndarray:
    """For each portrait, a unit vector that is near those of the films seen by the same people."""
    portrait, rows = row[opinions.film], row.max(initial=0) + 1
    weight = np.bincount(opinions.person)[opinions.person] ** -0.25 * (portrait > 0)
    weight *= (np.bincount(portrait) ** 0.25 / np.sqrt(np.bincount(portrait, weight**2) + 1e-9))[portrait]
    seen = csr_array((weight.astype(np.float32), (opinions.person, portrait)), shape=(len(opinions.people), rows))
    axes, strengths = main_axes(seen, _AXES)
    vectors = unit(axes * np.sqrt(strengths))
    vectors[1:] -= vectors[1:].sum(axis=0) / rows
    vectors[0] = 0
    return unit(vectors)


def review_portraits(by_film: np.ndarray) -> np.ndarray:
    """For each portrait, a unit vector that is near those of the films described in the same words."""
    words = np.log1p(10 * by_film)
    words[0] = 0
    words *= np.log((words.any(axis=1).sum() + 1) / (np.count_nonzero(words, axis=0) + 1), dtype=np.float32) + 0.1
    words = unit(words)
    axes, strengths = main_axes(words, _AXES + 1)
    return unit(words @ axes[:, 1:] / np.sqrt(strengths[1:] + 1e-9))  # the first axis is what all reviews share


def fit_habits(opinions: Opinions, stars: np.ndarray, row: np.ndarray) -> Habits:
    place = most_rated(opinions, len(row), _TOGETHER)
    counts = np.bincount(place[opinions.film] + 1, minlength=1)[1:]
    share = (counts / max(1, counts.sum())).astype(np.float32)
    return Habits(place, _ease(opinions, stars, place, len(counts)), share, *_calendar(opinions, row))


def _ease(opinions: Opinions, stars: np.ndarray, place: np.ndarray, films: int) -> np.ndarray:
    """Steck's EASE: a ridge regression of each film on all the others. Those who see everything count for less."""
    weight = liking(stars).clip(0.3, 1) * ((np.bincount(opinions.person) + 5) ** -0.5)[opinions.person]
    kept = np.flatnonzero(place[opinions.film] >= 0)
    cells = opinions.person[kept], place[opinions.film[kept]]
    seen = csr_array((weight[kept].astype(np.float32), cells), shape=(len(opinions.people), films))
    gram = (seen.T @ seen).toarray()
    gram[np.diag_indices(films)] += _PENALTY * np.trace(gram) / max(1, films) + 1
    inverse = cho_solve(cho_factor(gram), np.eye(films, dtype=np.float32))
    together = -inverse / inverse.diagonal()
    np.fill_diagonal(together, 0)
    return np.ascontiguousarray((together * TOGETHER_UNIT).round().clip(-32767, 32767), np.int16)


def _calendar(opinions: Opinions, row: np.ndarray) -> tuple[int, csr_array]:
    kept = (opinions.day != NO_DAY) & (row[opinions.film] > 0)
    month, portrait = opinions.day[kept] // MONTH, row[opinions.film[kept]]
    last = int(np.percentile(month, 99.9, method="higher")) + 1 if len(month) else 0  # a mistyped year is not the end
    first = last + 1 - _MONTHS
    within = (month >= first) & (month <= last)
    counts = np.ones(np.count_nonzero(within), np.float32), (portrait[within], month[within] - first)
    return first, csr_array(counts, shape=(row.max(initial=0) + 1, _MONTHS))
