"""Fits ranking to a library. Its weights are learnt by backtesting: from what its people had seen by some earlier
days, to foretell what they went on to like.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from filmkin_core.library import LIKED, NO_DAY, History, Library, year_of
from filmkin_core.numerics.ragged import offsets_of
from filmkin_core.numerics.sampling import draws
from filmkin_core.prediction.predictor import PredictionModel, Predictor
from filmkin_core.ranking.content import Background
from filmkin_core.ranking.ease import fit_ease
from filmkin_core.ranking.linear import Example, fit_ranker
from filmkin_core.ranking.model import RankingModel
from filmkin_core.ranking.popularity import log_popularity
from filmkin_core.ranking.ranker import Ranker
from filmkin_core.ranking.trends import fit_trends

_LEAST_OPINIONS, _LEAST_EXAMPLES = 10_000, 60  # dated ones; a library with fewer keeps the default weights
_CUTS = 0.7, 0.8, 0.9  # the shares of the opinions that are before each day of the backtest
_MONTH = 30  # days; those are multiples of it, so that a few more opinions seldom move them
_PEOPLE = 60  # at most, for each day
_LEAST_HISTORY = 5  # films
_CANDIDATES = 400  # of an example
_MOST_LIKES = 20  # an example weighs by the root of its number of right answers, up to this
_FACTOR_PENALTY = 0.02  # holds each weight near its default
_UNTESTED = "cluster lift", "reviews"  # these rest on all opinions, later ones too, and so keep their default weights
_VIEWING_RATIOS = 0.3, 10  # how far a film's number of opinions is believed to differ from its popularity


def fit_ranking(prediction: PredictionModel, library: Library, today: int) -> RankingModel:
    """The library's ratings have the implied ones filled in."""
    model, days = fit_signals(library, today), library.opinions.day
    days = days[(days != NO_DAY) & (days <= today)]
    if len(days) < _LEAST_OPINIONS:
        return model
    examples = [
        example._replace(
            context={"library": 1},
            signals={name: ranker.fitted_weights[name] * signal for name, signal in example.signals.items()},
        )
        for day in np.unique(np.quantile(days, _CUTS) // _MONTH * _MONTH).astype(int).tolist()
        for ranker, example in backtest(prediction, library, day)
    ]
    if len(examples) < _LEAST_EXAMPLES:
        return model
    # The past tells only how to choose among the films that have opinions, so it counts by their share of all viewings.
    popularity = np.exp(model.log_popularity)
    coverage = float(popularity[~np.isnan(model.viewings)].sum() / popularity.sum())
    fitted = fit_ranker(examples, _FACTOR_PENALTY)
    tested = [name for name in fitted.factors if name not in _UNTESTED]
    return replace(model, factors={name: fitted.weight(name, {"library": coverage}) for name in tested})


def fit_signals(library: Library, today: int) -> RankingModel:
    """Everything but the weights."""
    opinions, films = library.opinions, len(library.catalogue)
    logs = log_popularity(library.catalogue, int(year_of(today)))
    logs -= np.average(logs, weights=np.exp(logs)) if films else 0
    counts = np.bincount(opinions.film, minlength=films)
    viewings = np.log(np.where(counts > 0, counts, np.nan), dtype=np.float32) - logs
    if counts.any():
        viewings = (viewings - np.nanmedian(viewings)).clip(*np.log(_VIEWING_RATIOS, dtype=np.float32))
    return RankingModel(logs, viewings, fit_ease(opinions, films), *fit_trends(opinions, films, today), factors={})


def backtest(
    prediction: PredictionModel, library: Library, day: int, people: int = _PEOPLE
) -> Iterator[tuple[Ranker, Example]]:
    """For some people: their list as of a day, among the films known by then, and which of it they liked later."""
    opinions, is_past = library.opinions, library.opinions.day < day
    past = library.keeping(is_past)
    model = fit_signals(past, day)
    unknown = np.isnan(model.viewings)
    background = Background(prediction.store, np.where(unknown, model.log_popularity.min(), model.log_popularity))
    likes = opinions.take(~is_past & (opinions.rating >= LIKED) & ~unknown[opinions.film])
    offsets = offsets_of(past.opinions.person, len(opinions.people))
    tested = np.unique(likes.person[np.diff(offsets)[likes.person] >= _LEAST_HISTORY])
    for person in tested[np.argsort(draws(opinions.people[tested]))][:people]:
        theirs = past.opinions.take(slice(offsets[person], offsets[person + 1]))
        history = History(
            person=int(opinions.people[person]),
            film=theirs.film,
            rating=theirs.rating,
            day=theirs.day,
            liked=np.zeros(len(theirs), bool),
            hidden=np.flatnonzero(unknown),
            today=day,
        )
        yield from examples_of(prediction, model, background, history, likes.film[likes.person == person])


def examples_of(
    prediction: PredictionModel, model: RankingModel, background: Background, history: History, liked: np.ndarray
) -> Iterator[tuple[Ranker, Example]]:
    """One, if any of the films that the person went on to like is among their best candidates."""
    user = prediction.profile(history)
    predictor = Predictor(prediction, user, None, 0)
    ranker = Ranker(model, background, user, predictor)
    films = prediction.store.features(ranker.candidates[:_CANDIDATES], without=user.member)
    if (right := np.isin(films.rows, liked)).any():
        signals = ranker.signals.of(films, predictor.baseline(films))
        yield ranker, Example(ranker.signals.context(), signals, right, min(right.sum(), _MOST_LIKES) ** 0.5)
