"""Fits the default weights of For you, and writes ranking/weights.json.

python -m tests.benchmarks.list_weights DATA, where DATA holds catalogue, audience, critics and ratings-only.

It learns from no rating that tests/benchmarks/lists.py scores: of each set it reads only what comes before the cut by
date, and it leaves out the newcomers of that benchmark. Candidates are chosen by the weights of the last run, so after
adding a signal give it a factor there, and run this twice.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from filmkin_core.clustering.fit import fit_clusters
from filmkin_core.library import LIKED, current_day
from filmkin_core.prediction.fit import fit_prediction
from filmkin_core.ranking.content import Background
from filmkin_core.ranking.fit import backtest, examples_of, fit_signals
from filmkin_core.ranking.linear import fit_ranker
from filmkin_core.ranking.model import WEIGHTS_FILE
from tests.benchmarks.newcomers import DataSets, histories, newcomers

# By data set: the shares of its opinions that are before each day of a backtest, and the most people for each.
BACKTESTS = {
    "critics": ((0.4, 0.5, 0.6, 0.7, 0.8, 0.9), 70),
    "ratings-only": ((0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9), 60),
    "audience": ((0.5, 0.6, 0.7, 0.8, 0.9), 140),
}
SHARES = {"critics": 0.5, "ratings-only": 0.7, "audience": 1, "newcomers": 3.5, "followers": 1}  # of the loss
FOLLOWER_DAYS, FOLLOWERS = 15, 300  # the days that their reviews are spread over at least, and how many are taken


def own_pasts(data, name):
    """The set's people, in a library of that set. Unlike a build, this fits everything anew for each day."""
    library = data.before_cut(name, without=newcomers(data) if name == "ratings-only" else ())
    cuts, people = BACKTESTS[name]
    examples = []
    for day in np.quantile(library.opinions.day, cuts).astype(int).tolist():
        past = library.keeping(library.opinions.day < day)
        prediction, _ = fit_prediction(past, fit_clusters(past))
        examples += [example for _, example in backtest(prediction, library, day, people)]
    return examples


def brought_histories(library, clusters, cases, films=None):
    """People who bring a history to a library that does not hold them. They choose among `films`, if given."""
    prediction, _ = fit_prediction(library, clusters)
    model = fit_signals(library, current_day())
    background, rows = Background(prediction.store, model.log_popularity), np.arange(len(library.catalogue))
    examples = []
    for history, future in cases:
        hidden = library.catalogue.year > future.until
        history = replace(history, hidden=rows[hidden if films is None else hidden | ~np.isin(rows, films)])
        liked = future.film[future.rating >= LIKED]
        examples += [example for _, example in examples_of(prediction, model, background, history, liked)]
    return examples


def stages(ratings):
    """How far through a history its examples end: several for long ones, and one near the start for everyone."""
    shares = [1] if len(ratings) < 100 else [1, 0.5] if ratings.day.nunique() < 10 else [1, 0.8, 0.64, 0.5, 0.4]
    return [int(len(ratings) * share) for share in shares]


def gather(data):
    examples = {name: own_pasts(data, name) for name in BACKTESTS}
    clusters = fit_clusters(data.catalogue_with())

    raters = data.ratings("ratings-only", before_cut=True)
    raters = raters[~raters.user.isin(newcomers(data))]
    third = raters.user.factorize()[0] % 3
    reviewers = data.ratings("audience", before_cut=True)
    libraries = data.catalogue_with(), data.catalogue_with("audience"), data.catalogue_with(ratings=raters[third != 2])
    examples["newcomers"] = [
        example
        for part, library in enumerate(libraries)
        for example in brought_histories(library, clusters, histories(raters[third == part], stages, starts=True))
    ]

    followers = reviewers[reviewers.groupby("user").day.transform("nunique") >= FOLLOWER_DAYS]
    followers = followers[followers.user.isin(followers.user.unique()[:FOLLOWERS])]
    examples["followers"] = brought_histories(libraries[0], clusters, histories(followers), reviewers.film.unique())
    return examples


def fit(examples):
    weighted = []
    for name, theirs in examples.items():
        scale = SHARES[name] / sum(example.weight for example in theirs)
        weighted += [example._replace(weight=example.weight * scale) for example in theirs]
    return fit_ranker(weighted)


def run(folder: Path) -> None:
    examples = gather(DataSets(folder))
    fit(examples).save(WEIGHTS_FILE)
    print("fitted to", ", ".join(f"{len(theirs):,} of {name}" for name, theirs in examples.items()))


if __name__ == "__main__":
    run(Path(sys.argv[1]))
