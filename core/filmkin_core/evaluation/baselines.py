"""The trivial recommenders that any real one must beat."""

import numpy as np

from filmkin_core.evaluation.scoring import LIST_LENGTH, Lists
from filmkin_core.evaluation.splits import Split, some_opinions
from filmkin_core.library import LIKED

_PRIOR = 4  # ratings


def baselines(split: Split) -> dict[str, tuple[np.ndarray | None, Lists | None]]:
    """The predictions and the lists of each, where it has them."""
    opinions = some_opinions(split.library.opinions, ~np.isnan(split.library.opinions.rating))
    films, overall = len(split.library.catalogue), opinions.rating.sum(dtype=float) / max(1, len(opinions))

    def shrunken(group: np.ndarray, values: np.ndarray, groups: int) -> np.ndarray:
        return np.bincount(group, values, groups) / (np.bincount(group, None, groups) + _PRIOR)

    by_film = np.zeros(films)
    for _ in range(10):
        by_user = shrunken(opinions.person, opinions.rating - overall - by_film[opinions.film], split.person.max() + 1)
        by_film = shrunken(opinions.film, opinions.rating - overall - by_user[opinions.person], films)
    averages = (overall + by_user[split.person] + by_film[split.film]).clip(0.5, 5)
    return {
        "user and film averages": (averages, same_for_all(split, by_film)),
        "overall mean": (np.full(len(averages), overall), None),
        "most liked": (None, same_for_all(split, np.bincount(opinions.film, opinions.rating >= LIKED, films))),
    }


def same_for_all(split: Split, score: np.ndarray) -> Lists:
    order, lists = np.argsort(-score, kind="stable"), {}
    for person, history, _ in split.by_person():
        top = order[: LIST_LENGTH + len(history.film)]
        lists[person] = top[~np.isin(top, history.film)][:LIST_LENGTH]
    return lists
