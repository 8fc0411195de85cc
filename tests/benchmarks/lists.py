"""For you against its peers, with the future hidden: one cut by date for everyone, and people who bring a history.

python -m tests.benchmarks.lists DATA, where DATA holds the folders catalogue, audience, critics and ratings-only.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import hstack
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression

from filmkin_core.clustering.fit import fit_clusters
from filmkin_core.evaluation.baselines import baselines
from filmkin_core.evaluation.scoring import list_quality, overlap, predict_and_list
from filmkin_core.evaluation.splits import latest_fifth
from filmkin_core.library import LIKED, Opinions, current_day, year_of
from filmkin_core.recommender import Method
from filmkin_core.recommender.fit import fit_recommender
from tests.benchmarks.newcomers import DataSets, histories, newcomers

LISTED, ASKED = 100, 300  # For you is asked for more, since films from after a history's end cannot be scored


def by_date(data, name):
    split = latest_fifth(data.read(name).split.library)
    recommender = fit_recommender(split.library, fit_clusters(split.library), split.today)
    lists = {"Filmkin": predict_and_list(recommender, split, Method())[1]}
    by_defaults = replace(recommender, ranking=replace(recommender.ranking, factors={}))
    lists["with the default weights"] = predict_and_list(by_defaults, split, Method())[1]
    lists |= {peer: each.lists for peer, each in baselines(split).items() if each.lists is not None}
    figures = pd.DataFrame({who: list_quality(split, theirs)._asdict() for who, theirs in lists.items()})
    print(f"{name}, {split.test.person.nunique()} people\n{figures.T.round(3)}\n", flush=True)


class OwnFilms:
    """The peer: a logistic regression of a person's films against the rest of the catalogue."""

    def __init__(self, catalogue):
        facets = "genres", "keywords", "directors", "writers", "cast", "languages"
        tags = hstack([getattr(catalogue, facet).films for facet in facets], format="csr")
        self.tags, self.catalogue = TfidfTransformer().fit_transform(tags[:, tags.sum(axis=0) >= 2]), catalogue

    def scores(self, history):
        films, now = self.catalogue, int(year_of(history.day.max()))
        standing = np.log1p(films.votes) - 10, 2 * np.nan_to_num(films.average, nan=3) - 7
        facts = np.column_stack([*standing, np.log1p(abs(now - films.year)), (films.year - 2000) / 20])
        design, released = hstack([self.tags, facts], format="csr"), films.year <= now
        weights = np.ones(len(films))
        weights[history.film] = np.where(history.rating >= LIKED, 1, 0.25) * np.linspace(0.5, 1.5, len(history.film))
        is_seen = np.isin(np.arange(len(films)), history.film)
        fitted = LogisticRegression(max_iter=300).fit(design[released], is_seen[released], weights[released])
        return fitted.decision_function(design)


def ndcg(listed, liked):
    discounts = 1 / np.log2(np.arange(LISTED) + 2)
    return discounts[: len(listed)] @ np.isin(listed, liked) / discounts[: len(liked)].sum()


def brought_histories(data):
    library, ratings = data.catalogue_with("audience"), data.ratings("ratings-only")
    catalogue, peer = library.catalogue, OwnFilms(library.catalogue)
    recommender, figures, tens = fit_recommender(library, fit_clusters(library)), [], []
    for person, (history, future) in enumerate(histories(ratings[ratings.user.isin(newcomers(data))])):
        ours = recommender.taste(history).rank(limit=ASKED)
        tens += [(person, film) for film in ours[:10]]
        lists = {
            "Filmkin": ours,
            "logistic": np.argsort(-peer.scores(history)),
            "most voted": np.argsort(-catalogue.votes),
        }
        possible = (catalogue.year <= future.until) & ~np.isin(np.arange(len(catalogue)), history.film)
        if len(liked := future.film[future.rating >= LIKED]):
            figures.append({who: ndcg(films[possible[films]][:LISTED], liked) for who, films in lists.items()})
    tens = pd.DataFrame(tens, columns=["person", "film"])
    print(f"newcomers, nDCG@{LISTED}\n{pd.DataFrame(figures).mean().round(3).to_string()}")
    print(f"{tens.film.nunique()} films in the {person + 1} top tens; overlap {overlap(tens):.3f}")


def with_accounts(library, brought):
    """As if each history were published by an account, as reviews of the last year with texts of the library's."""
    old, random = library.opinions, np.random.default_rng(0)
    accounts = old.people.max() + 1 + np.arange(len(brought))
    person = np.repeat(len(old.people) + np.arange(len(brought)), [len(history.film) for history in brought])
    added = {
        "person": person,
        "film": np.concatenate([history.film for history in brought]),
        "rating": np.concatenate([history.rating for history in brought]),
        "day": current_day() - random.integers(0, 365, len(person)),
        "text": random.choice(old.text, len(person)),
    }
    columns = {name: np.append(getattr(old, name), new.astype(getattr(old, name).dtype)) for name, new in added.items()}
    return replace(library, opinions=Opinions(np.append(old.people, accounts), **columns), accounts=accounts)


def steadiness(data):
    library, ratings = data.catalogue_with("audience"), data.ratings("ratings-only")
    first, second, *idle = (history for history, _ in histories(ratings[ratings.user.isin(newcomers(data))]))
    clusters, changed = fit_clusters(library), with_accounts(library, [first, second])
    before, after = fit_recommender(library, clusters), fit_recommender(changed, fit_clusters(changed, clusters))
    kept = [len(np.intersect1d(before.taste(history).rank(), after.taste(history).rank())) for history in idle]
    print(f"after two imports, {len(idle)} idle people keep {np.mean(kept):.1f} of their top ten; least {min(kept)}")


def run(folder: Path) -> None:
    data = DataSets(folder)
    for name in "audience", "critics", "ratings-only":
        by_date(data, name)
    brought_histories(data)
    steadiness(data)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
