"""Stars as implicit feedback: how much a film that was seen speaks for more of its kind."""

import numpy as np

_BY_STARS = {1: -0.3, 2: 0.1, 3: 0.55, 4: 1, 5: 1.15}
UNRATED_PREFERENCE = 0.7  # a film without stars was at least chosen
LOVED_PREFERENCE = _BY_STARS[5]
_VIEWING_WEIGHT_RANGE = 0.3, 1


def preference(stars: np.ndarray) -> np.ndarray:
    by_stars = np.interp(stars, list(_BY_STARS), list(_BY_STARS.values()))
    return np.nan_to_num(by_stars, nan=UNRATED_PREFERENCE).astype(np.float32)


def viewing_weight(stars: np.ndarray) -> np.ndarray:
    """For models of what is watched, where even a disliked film was a viewing."""
    return preference(stars).clip(*_VIEWING_WEIGHT_RANGE)
