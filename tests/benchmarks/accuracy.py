"""Predicted stars against the peers, a split by date, and what the text adds.

python -m tests.benchmarks.accuracy DATA, where DATA holds the folders audience, critics and ratings-only.
"""

import sys
from dataclasses import replace
from pathlib import Path

import myfm
import numpy as np
import pandas as pd
import surprise
from scipy.sparse import csr_array, csr_matrix, diags_array, eye_array, hstack

from filmkin_core.clustering.fit import fit_clusters
from filmkin_core.evaluation.baselines import baselines
from filmkin_core.evaluation.datasets import read_data_set
from filmkin_core.evaluation.scoring import predict_and_list, rating_errors, share_in_range
from filmkin_core.evaluation.splits import latest_fifth
from filmkin_core.recommender import Method
from filmkin_core.recommender.fit import fit_recommender


def matrix(split, values):
    opinions = split.library.opinions
    shape = max(len(opinions.people), split.test.person.max() + 1), len(split.library.catalogue)
    return csr_array((np.asarray(values, np.float32), (opinions.person, opinions.film)), shape=shape)


def surprise_svd(opinions, **settings):
    table = pd.DataFrame({"person": opinions.person, "film": opinions.film, "rating": opinions.rating})
    ratings = surprise.Dataset.load_from_df(table, surprise.Reader(rating_scale=(0.5, 5)))
    return surprise.SVD(random_state=0, **settings).fit(ratings.build_full_trainset())


def factorisation_machine(split):
    """myFM over person, film, credits and who rated what, fitted and asked for the test ratings."""
    opinions, catalogue = split.library.opinions, split.library.catalogue
    seen = matrix(split, np.ones(len(opinions)))
    facts = hstack([getattr(catalogue, name).films for name in ("genres", "keywords", "directors", "writers", "cast")])
    facts = facts.tocsr()[:, np.flatnonzero(facts.sum(axis=0) >= 3)]
    seen, facts = (diags_array(each.sum(axis=1).clip(1) ** -0.5) @ each for each in (seen, facts))
    sides = [eye_array(seen.shape[0]), seen], [eye_array(len(catalogue)), facts]

    def blocks(*rows):
        return [myfm.RelationBlock(row, csr_matrix(hstack(side))) for row, side in zip(rows, sides, strict=True)]

    model = myfm.MyFMRegressor(rank=16, random_seed=0)
    shapes = [part.shape[1] for side in sides for part in side]
    fitted = blocks(opinions.person, opinions.film)
    model.fit(None, opinions.rating.astype(float), X_rel=fitted, n_iter=200, n_kept_samples=180, group_shapes=shapes)
    return model.predict(None, blocks(split.test.person.to_numpy(), split.test.film.to_numpy())).clip(0.5, 5)


def with_texts(split, text):
    return replace(split, library=replace(split.library, opinions=replace(split.library.opinions, text=text)))


def shuffled_texts(opinions):
    """Among each film's reviewers."""
    text = opinions.text.copy()
    shuffled = np.lexsort((np.random.default_rng(0).random(len(text)), opinions.film))
    text[np.argsort(opinions.film, kind="stable")] = opinions.text[shuffled]
    return text


def measure(folder, rating_peers=True):
    split = read_data_set(folder).split
    opinions, clusters = split.library.opinions, fit_clusters(split.library)
    recommender = fit_recommender(split.library, clusters)
    predictions, _ = predict_and_list(recommender, split, Method(), with_lists=False)
    ours = rating_errors(split, predictions.predicted)
    print(f"{folder.name}: RMSE {ours.rmse:.4f}, MAE {ours.mae:.4f}, in range {share_in_range(predictions):.3f}")

    others = {"user and film averages": baselines(split)["user and film averages"].predicted}
    if rating_peers:
        svd = surprise_svd(opinions, n_factors=50, reg_all=0.1, init_std_dev=0.02, lr_all=0.01)
        others["Surprise SVD"] = np.array(
            [svd.predict(*pair).est for pair in np.c_[split.test.person, split.test.film].tolist()]
        )
        others["myFM"] = factorisation_machine(split)
    others["without kin"] = predict_and_list(recommender, split, Method(alpha=0.9999), with_lists=False)[0].predicted
    if (opinions.text >= 0).any():
        for name, text in ("texts shuffled", shuffled_texts(opinions)), ("without text", np.full(len(opinions), -1)):
            altered = with_texts(split, text)
            others[name] = predict_and_list(
                fit_recommender(altered.library, clusters), altered, Method(), with_lists=False
            )[0].predicted
    for name, stars in others.items():
        theirs = rating_errors(split, stars)
        print(f"  {name}: RMSE {theirs.rmse:.4f} ({theirs.rmse - ours.rmse:+.4f}), MAE {theirs.mae:.4f}")

    dated = latest_fifth(split.library)
    recommender = fit_recommender(dated.library, fit_clusters(dated.library), dated.today)
    predictions, _ = predict_and_list(recommender, dated, Method(), with_lists=False)
    averages = rating_errors(dated, baselines(dated)["user and film averages"].predicted)
    print(f"  by date: RMSE {rating_errors(dated, predictions.predicted).rmse:.4f}, averages {averages.rmse:.4f}")


def run(data: Path) -> None:
    for name in ("critics", "ratings-only", "audience"):
        measure(data / name)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
