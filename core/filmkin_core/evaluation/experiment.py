"""The paper's experiment: are the top predictions more accurate with neighbours by reviews, or by ratings?"""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue, Film
from filmkin_core.clustering.fit import fit_clusters
from filmkin_core.evaluation.report import Chart, Table, figure
from filmkin_core.evaluation.scoring import answers, mean
from filmkin_core.evaluation.splits import Split, random_fifth, some_opinions
from filmkin_core.library import Library
from filmkin_core.progress import Progress
from filmkin_core.recommender import Method, Predictions
from filmkin_core.recommender.fit import fit_recommender

THRESHOLDS, TOPS = (2, 3), (3, 5, 8, 10)
FILMS, REVIEWS, CLUSTERS, SAMPLES = 25, 10, 3, 100
RIVALS = {"paper": "reviews", "ratings": "ratings"}
_CASES = list(product(THRESHOLDS, TOPS))


class Outcome(NamedTuple):
    """Both arrays start with an axis for the rivals."""

    mae: np.ndarray  # for each threshold and top
    fallback: np.ndarray  # the share of predictions that found no neighbour


def mae_at_top(split: Split, stars: np.ndarray, threshold: float, top: int) -> float:
    """Over each person's highest-predicted test films that pass the threshold."""
    order = np.lexsort((-stars, split.person))
    place = np.arange(len(order)) - np.searchsorted(split.person[order], split.person[order])
    return mean(abs(stars - split.rating)[order[(place < top) & (stars[order] > threshold)]])


def outcome(split: Split, rivals: list[Predictions]) -> Outcome:
    maes = [[mae_at_top(split, each.stars, *case) for case in _CASES] for each in rivals]
    return Outcome(np.array(maes), np.array([mean(each.fallback) for each in rivals]))


def small_outcomes(library: Library, films: list[Film], method: Method, progress: Progress) -> list[Outcome]:
    """On seeded samples of the paper's size. None if too few films have enough rated reviews."""
    opinions, random = library.opinions, np.random.default_rng(0)
    usable = (opinions.text >= 0) & ~np.isnan(opinions.rating)
    eligible = np.flatnonzero(np.bincount(opinions.film[usable]) >= REVIEWS)
    outcomes = []
    for done in range(SAMPLES if len(eligible) >= FILMS else 0):
        progress("Sampling at the paper's size", done / SAMPLES)
        chosen = np.sort(random.choice(eligible, FILMS, replace=False))
        kept = [random.choice(np.flatnonzero(usable & (opinions.film == film)), REVIEWS, False) for film in chosen]
        sample = some_opinions(opinions, np.sort(np.concatenate(kept)))
        sample = replace(sample, film=np.searchsorted(chosen, sample.film).astype(np.int32))
        catalogue = Catalogue.of([films[film] for film in chosen])
        split = random_fifth(replace(library, catalogue=catalogue, opinions=sample), random)
        recommender = fit_recommender(split.library, fit_clusters(split.library.catalogue, CLUSTERS))
        rivals = [answers(recommender, split, replace(method, name=name), lists=False)[0] for name in RIVALS]
        outcomes.append(outcome(split, rivals))
    return outcomes


def presented(size: str, outcomes: list[Outcome]) -> tuple[Table, list[Chart]]:
    maes = np.array([each.mae for each in outcomes])
    rows: list[tuple[str, ...]] = []
    averages: dict[str, list[float]] = {rival: [] for rival in RIVALS.values()}
    for (threshold, top), pairs in zip(_CASES, maes.transpose(2, 0, 1), strict=True):
        reviews, ratings = pairs[~np.isnan(pairs).any(axis=1)].T
        gap = "–" if not len(reviews) else f"{mean(reviews - ratings):+.3f}"
        if len(reviews) > 1:
            gap += f" ± {2 * np.std(reviews - ratings, ddof=1) / len(reviews) ** 0.5:.3f}"
        rows.append((str(threshold), str(top), figure(mean(reviews)), figure(mean(ratings)), gap))
        averages["reviews"].append(mean(reviews))
        averages["ratings"].append(mean(ratings))
    by_reviews, by_ratings = np.mean([each.fallback for each in outcomes], axis=0)
    note = f"No neighbour, so the user's mean: {by_reviews:.0%} of predictions by reviews, {by_ratings:.0%} by ratings."
    if len(outcomes) > 1:
        note += f" Means of {len(outcomes)} samples, ± two standard errors."
    table = Table(f"The paper's experiment {size}: MAE", ("threshold", "top", *averages, "difference"), rows, note)
    charts = []
    for number, threshold in enumerate(THRESHOLDS):
        series = {rival: values[number * len(TOPS) :][: len(TOPS)] for rival, values in averages.items()}
        if not np.isnan(list(series.values())).any():
            charts.append(Chart(f"MAE {size}, threshold {threshold}", [f"top {top}" for top in TOPS], series))
    return table, charts
