"""Fits a recommender to a library."""

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.clustering import Clusters
from filmkin_core.library import Library
from filmkin_core.numerics.linalg import grouping
from filmkin_core.recommender.films import FANS_PRIOR, Films, Portraits
from filmkin_core.recommender.fit.crowd import Residuals, fit_crowd, usual_rating
from filmkin_core.recommender.fit.habits import audiences, fit_habits, portrait_rows, review_portraits
from filmkin_core.recommender.fit.kernel import fit_kernel
from filmkin_core.recommender.fit.people import fit_leanings, fit_panel, read_words, sample_people
from filmkin_core.recommender.fit.writing import batches, blank_voices, fit_tone, fit_voices
from filmkin_core.recommender.outlook import Manner, liking
from filmkin_core.recommender.panel import Panel
from filmkin_core.recommender.recommender import Recommender
from filmkin_core.recommender.writing import Tone

# Every opinion counts towards the consensus. The rest is fitted on at most so many opinions, and people.
_HABITS_SAMPLE = 4_000_000, 200_000
_PANEL_SAMPLE = 600_000, 30_000
_DESCRIBED = 5000  # portraits whose reviews are compared


def fit_recommender(library: Library, clusters: Clusters) -> Recommender:
    catalogue, corpus = library.catalogue, library.reviews
    tone = fit_tone(corpus, library.opinions, usual_rating(library.opinions, catalogue))
    stars = _stars(library, tone)

    viewers, places = sample_people(library.opinions, *_HABITS_SAMPLE)
    row = portrait_rows(viewers, len(catalogue))
    audience = audiences(viewers, row).astype(np.float16).astype(np.float32)
    habits = fit_habits(viewers, stars[places], row)
    crowd, everyone = fit_crowd(library.opinions, stars, clusters, audience[row])

    opinions, places = sample_people(library.opinions, *_PANEL_SAMPLE)
    residuals = Residuals(
        everyone.deviation[places], everyone.surprise[places], everyone.pull[places], everyone.variance
    )
    portrait, written = row[opinions.film], opinions.text >= 0
    blank = blank_voices(corpus, opinions)
    words = read_words(corpus, opinions, blank)
    described = portrait * (portrait < _DESCRIBED)
    by_film = (grouping(described, min(len(audience), _DESCRIBED)) @ words.features).toarray()
    features = words.features if written.all() else words.features[np.flatnonzero(written)]
    voices = fit_voices(blank, features, opinions.person[written], described[written], by_film)
    manner = Manner(voices.of(words.features), audience[portrait], liking(stars[places]), residuals.deviation)
    panel = fit_panel(opinions, clusters.labels, words, voices, manner, residuals)

    reviews = np.pad(review_portraits(by_film), [(0, len(audience) - len(by_film)), (0, 0)])
    films = Films(catalogue, clusters, crowd, _portraits(row, audience, reviews, panel, residuals.variance), panel)
    kernel = fit_kernel(films)
    return Recommender(films, habits, kernel, fit_leanings(films, kernel, manner), tone, voices)


def _stars(library: Library, tone: Tone) -> np.ndarray:
    """Each opinion's rating, or else what its tone suggests."""
    stars, text = library.opinions.rating.copy(), library.opinions.text
    unrated = np.isnan(stars) & (text >= 0)
    stars[unrated] = np.concatenate([tone.stars(*batch) for batch in batches(library.reviews, text[unrated])])
    return stars


def _portraits(row: np.ndarray, audience: np.ndarray, reviews: np.ndarray, panel: Panel, variance: float) -> Portraits:
    rated = panel.by_film[row[panel.film[panel.by_film]] > 0]
    cells, surprise = (row[panel.film[rated]], panel.member[rated]), panel.surprise[rated].astype(np.float32)
    shape = len(audience), len(panel.people)
    seen, surprises = (csr_array((each, cells), shape) for each in (np.ones_like(surprise), surprise))
    count, total = seen.sum(axis=1)[:, None], surprises.sum(axis=1)[:, None]
    outlook = seen @ panel.outlooks / count.clip(1)
    fans = (surprises @ panel.outlooks - total * outlook) / (count + FANS_PRIOR)
    scale = float((count * fans**2).sum() / max(1, len(rated)) + 1e-4) ** -0.5  # to a typical length of one
    raters = np.hstack([count, total / count.clip(1), outlook])
    audience, reviews, fans, raters = (each.astype(np.float16) for each in (audience, reviews, fans * scale, raters))
    return Portraits(row, audience, reviews, fans, scale, raters, variance)
