"""Fits every part of prediction to a library, in the order in which they depend on each other."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from filmkin_core.clustering import Clusters
from filmkin_core.library import Library, Opinions
from filmkin_core.numerics.linalg import group_indicator
from filmkin_core.numerics.sampling import draws
from filmkin_core.prediction.cold_start import fit_cold_start
from filmkin_core.prediction.consensus.fit import fit_consensus, global_mean
from filmkin_core.prediction.embeddings.fit import (
    REVIEW_EMBEDDED_FILMS,
    audience_embeddings,
    embedding_rows,
    fit_embeddings,
)
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.prediction.gaussian_process.fit import fit_hyperparameters
from filmkin_core.prediction.neighbours.fit import fit_pool, read_words
from filmkin_core.prediction.neighbours.user_embedding import OpinionFeatures
from filmkin_core.prediction.predictor import PredictionModel
from filmkin_core.prediction.preference import preference
from filmkin_core.prediction.review_text.bag_of_words import batches
from filmkin_core.prediction.review_text.fit import fit_encoder, fit_sentiment, topic_encoder
from filmkin_core.prediction.review_text.sentiment import SentimentModel


class SampleSize(NamedTuple):
    opinions: int
    people: int


# Every opinion counts towards the consensus. The rest is fitted on samples of at most these sizes.
VIEWING_SAMPLE = SampleSize(4_000_000, 200_000)  # for what is seen together
POOL_SAMPLE = SampleSize(600_000, 30_000)
_AMPLE = 20  # reviews or opinions; when sampling, a person with more has no further advantage


class Sample(NamedTuple):
    """Whole people, with each one's opinions in order of film."""

    opinions: Opinions
    places: np.ndarray  # of those among the library's
    stars: np.ndarray  # as given or implied, or NaN


def fit_prediction(library: Library, clusters: Clusters) -> tuple[PredictionModel, Opinions]:
    """Also returns the viewing sample, with implied stars filled in, which ranking is fitted on too."""
    catalogue, corpus = library.catalogue, library.reviews
    sentiment = fit_sentiment(corpus, library.opinions, global_mean(library.opinions, catalogue))
    stars = _with_implied_stars(library, sentiment)

    counted = ~library.by_few_accounts()
    sample = _sample(library.opinions, stars, VIEWING_SAMPLE)
    viewings = replace(sample.opinions, rating=sample.stars).take(counted[sample.places])
    film_row = embedding_rows(viewings, len(catalogue))
    audience = audience_embeddings(viewings, film_row)
    consensus, residuals = fit_consensus(library.opinions, stars, counted, clusters, audience[film_row])

    opinions, places, pool_stars = _sample(library.opinions, stars, POOL_SAMPLE)
    residuals, row, written = residuals.take(places), film_row[opinions.film], opinions.text >= 0
    topical = topic_encoder(corpus, opinions.take(counted[places]))
    words = read_words(corpus, opinions, topical)
    review_row = row * (row < REVIEW_EMBEDDED_FILMS)
    review_rows = min(len(audience), REVIEW_EMBEDDED_FILMS)
    film_words = (group_indicator(review_row, review_rows) @ words.bags).toarray()
    review_bags = words.bags if written.all() else words.bags[np.flatnonzero(written)]
    encoder = fit_encoder(topical, review_bags, opinions.person[written], review_row[written], film_words)

    reviews = encoder.embed(words.bags)
    reviews[~words.understood] = 0
    features = OpinionFeatures(reviews, audience[row], preference(pool_stars), residuals.deviation)
    pool = fit_pool(opinions, features, residuals, words, encoder, clusters.labels)
    few = np.flatnonzero(~counted[places])
    film_words -= (group_indicator(review_row[few], review_rows) @ words.bags[few]).toarray()
    store = FeatureStore(catalogue, clusters, consensus, fit_embeddings(film_row, audience, film_words, pool), pool)
    hyperparameters = fit_hyperparameters(store)
    cold_start = fit_cold_start(store, hyperparameters, features)
    return PredictionModel(store, hyperparameters, cold_start, sentiment, encoder), viewings


def _with_implied_stars(library: Library, sentiment: SentimentModel) -> np.ndarray:
    """Each opinion's rating, or else what its text suggests."""
    stars, text = library.opinions.rating.copy(), library.opinions.text
    unrated = np.isnan(stars) & (text >= 0)
    stars[unrated] = np.concatenate([sentiment.stars(*batch) for batch in batches(library.reviews, text[unrated])])
    return stars


def _sample(opinions: Opinions, stars: np.ndarray, size: SampleSize) -> Sample:
    """Writers come first, then those with many opinions, and otherwise people are drawn at random."""
    counts = np.bincount(opinions.person, minlength=len(opinions.people))
    texts = np.bincount(opinions.person[opinions.text >= 0], minlength=len(counts))
    order = np.lexsort((draws(opinions.people), -counts.clip(max=_AMPLE), -texts.clip(max=_AMPLE)))
    opinions_before = counts[order].cumsum() - counts[order]
    chosen = np.zeros(len(counts), bool)
    chosen[order[opinions_before < size.opinions][: size.people]] = True

    places = np.flatnonzero(chosen[opinions.person])
    person_and_film = opinions.person[places].astype(np.int64) << 32 | opinions.film[places]
    places = places[np.argsort(person_and_film, kind="stable")]
    sampled = Opinions(
        people=opinions.people[chosen],
        person=(chosen.cumsum(dtype=np.int32) - 1)[opinions.person[places]],
        film=opinions.film[places],
        rating=opinions.rating[places],
        day=opinions.day[places],
        text=opinions.text[places],
    )
    return Sample(sampled, places, stars[places])
