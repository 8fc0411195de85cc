"""Fits and predicts for the paper's experiment, `paper.step8_experiment`, and presents its result."""

from dataclasses import replace

import numpy as np
import pandas as pd

from filmkin_core.catalogue import Catalogue, Film
from filmkin_core.clustering.fit import fit_paper_clusters
from filmkin_core.evaluation.report import Chart, ReportSection
from filmkin_core.evaluation.scoring import predict_and_list
from filmkin_core.evaluation.splits import SEED, random_fifth
from filmkin_core.library import Library
from filmkin_core.paper.step8_experiment import (
    SAMPLE_CLUSTERS,
    SIMILARITIES,
    compare_similarities,
    draw_sample,
    fallback_shares,
)
from filmkin_core.progress import Progress
from filmkin_core.recommender import Method
from filmkin_core.recommender.fit import fit_recommender

SAMPLES = 100  # of the paper's size, at which one alone says little


def paired(by_reviews: pd.DataFrame, by_ratings: pd.DataFrame, sample: int = 0) -> pd.DataFrame:
    """Both methods' predictions of one sample, as the experiment takes them."""
    both = by_reviews.assign(similarity="reviews"), by_ratings.assign(similarity="ratings")
    return pd.concat(both, ignore_index=True).assign(sample=sample)


def predict_samples(library: Library, films: list[Film], method: Method, progress: Progress) -> pd.DataFrame | None:
    """On seeded samples of the paper's size. None if too few films have enough rated reviews."""
    random, samples = np.random.default_rng(SEED), []
    for sample in range(SAMPLES):
        if (places := draw_sample(library.opinions, random)) is None:
            return None
        progress("Sampling at the paper's size", sample / SAMPLES)
        split = random_fifth(_library_of(library, films, places), random)
        recommender = fit_recommender(split.library, fit_paper_clusters(split.library.catalogue, SAMPLE_CLUSTERS))
        by_reviews, _ = predict_and_list(recommender, split, replace(method, name="paper"), with_lists=False)
        by_ratings, _ = predict_and_list(recommender, split, replace(method, name="ratings"), with_lists=False)
        samples.append(paired(by_reviews, by_ratings, sample))
    return pd.concat(samples, ignore_index=True)


def _library_of(library: Library, films: list[Film], places: np.ndarray) -> Library:
    """Only these opinions, and only their films."""
    opinions = library.opinions.take(places)
    kept, rows = np.unique(opinions.film, return_inverse=True)
    catalogue = Catalogue.of([films[film] for film in kept])
    return replace(library, catalogue=catalogue, opinions=replace(opinions, film=rows.astype(np.int32)))


def presented(size: str, predictions: pd.DataFrame) -> tuple[ReportSection, list[Chart]]:
    """The comparison as a table, and as a chart for each threshold at which something was recommended."""
    comparison = compare_similarities(predictions)
    differences = map(_with_margin, comparison["difference"], comparison["standard_error"])
    table = comparison[["threshold", "top", *SIMILARITIES]].assign(difference=list(differences))
    charts = []
    for threshold, rows in comparison.groupby("threshold"):
        bars = rows.set_index("top")[list(SIMILARITIES)].add_prefix("top ", axis="index")
        if bars.notna().all(axis=None):
            charts.append(Chart(f"MAE {size}, threshold {threshold}", bars))
    return ReportSection(f"The paper's experiment {size}: MAE", table, _note(predictions)), charts


def _with_margin(difference: float, standard_error: float) -> str | None:
    if np.isnan(difference):
        return None
    return f"{difference:+.3f}" if np.isnan(standard_error) else f"{difference:+.3f} ± {2 * standard_error:.3f}"


def _note(predictions: pd.DataFrame) -> str:
    shares, samples = fallback_shares(predictions), predictions["sample"].nunique()
    note = (
        f"No neighbour, so the user's mean: {shares['reviews']:.0%} of predictions by reviews,"
        f" {shares['ratings']:.0%} by ratings."
    )
    return note if samples == 1 else f"{note} Means of {samples} samples, ± two standard errors."
