"""Fits a recommender to a library."""

import numpy as np

from filmkin_core.clustering import Clusters
from filmkin_core.library import Library, Opinions
from filmkin_core.recommend.films import FANS_PRIOR, Films, Portraits
from filmkin_core.recommend.fit.algebra import grouping
from filmkin_core.recommend.fit.crowd import Residuals, fit_crowd, usual_rating
from filmkin_core.recommend.fit.habits import audiences, fit_habits, portrait_rows, review_portraits
from filmkin_core.recommend.fit.kernel import fit_kernel
from filmkin_core.recommend.fit.people import fit_leanings, fit_panel, read_words, sample_people
from filmkin_core.recommend.fit.writing import batches, blank_voices, fit_tone, fit_voices
from filmkin_core.recommend.outlook import Manner, liking
from filmkin_core.recommend.panel import Panel
from filmkin_core.recommend.recommender import Recommender
from filmkin_core.recommend.writing import Tone

# Every opinion counts towards the consensus. The rest is fitted on at most so many opinions, and people.
_HABITS_SAMPLE = 4_000_000, 200_000
_PANEL_SAMPLE = 600_000, 30_000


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
    by_film = (grouping(portrait, len(audience)) @ words.features).toarray()
    features = words.features if written.all() else words.features[np.flatnonzero(written)]
    voices = fit_voices(blank, features, opinions.person[written], portrait[written], by_film)
    manner = Manner(voices.of(words.features), audience[portrait], liking(stars[places]), residuals.deviation)
    panel = fit_panel(opinions, clusters.labels, words, voices, manner, residuals)

    reviews = review_portraits(by_film, np.bincount(portrait[written]))
    fans, fans_scale = _fans(opinions, panel, row, crowd.count)
    vectors = (each.astype(np.float16) for each in (audience, reviews, fans))
    films = Films(catalogue, clusters, crowd, Portraits(row, *vectors, fans_scale, residuals.variance), panel)
    leanings = fit_leanings(opinions, manner, crowd.stars[opinions.film] - residuals.pull - crowd.mean)
    return Recommender(films, habits, fit_kernel(films), leanings, tone, voices)


def _stars(library: Library, tone: Tone) -> np.ndarray:
    """Each opinion's rating, or else what its tone suggests."""
    stars, text = library.opinions.rating.copy(), library.opinions.text
    unrated = np.isnan(stars) & (text >= 0)
    stars[unrated] = np.concatenate([tone.stars(*batch) for batch in batches(library.reviews, text[unrated])])
    return stars


def _fans(opinions: Opinions, panel: Panel, row: np.ndarray, count: np.ndarray) -> tuple[np.ndarray, float]:
    """For each portrait, the sum of its raters' outlooks times their surprise; and what scaled those to about one."""
    portrait = row[opinions.film]
    share = np.nan_to_num(panel.surprise.astype(np.float32)) / (count[opinions.film] + FANS_PRIOR) * (portrait > 0)
    shares = grouping(portrait, row.max(initial=0) + 1).multiply(share) @ grouping(opinions.person, len(panel.people)).T
    fans = shares @ panel.outlooks
    scale = 1 / np.sqrt((fans**2).sum(axis=1)[portrait].sum() / max(1, len(portrait)) + 1e-3)
    return fans * scale, float(scale)
