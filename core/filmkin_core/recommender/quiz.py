"""Choosing what to ask a newcomer."""

import numpy as np

from filmkin_core.recommender.films import Films
from filmkin_core.recommender.history import Reading
from filmkin_core.recommender.personal import USUAL_KERNEL

_FAMOUS = 120
_REMEMBERED = 100  # films already rated or skipped


def most_telling(films: Films, reading: Reading, skipped: np.ndarray) -> int | None:
    """The film likely to have been seen that would settle the most about the other famous ones.

    Whatever is like a film already rated or skipped counts as settled, so that questions range widely.
    """
    pool = films.pool.rows
    famous = pool[~reading.excluded[pool] & ~np.isin(pool, skipped)][:_FAMOUS]
    if not len(famous):
        return None
    sketch = films.sketch(np.concatenate([famous, reading.own.rows[-_REMEMBERED:], skipped[-_REMEMBERED:]]))
    alike, count = USUAL_KERNEL.between(sketch, sketch), len(famous)
    asked = alike[count:, count:] + 0.01 * np.eye(len(sketch) - count)
    unsettled = alike[:count, :count] - alike[:count, count:] @ np.linalg.solve(asked, alike[count:, :count])
    telling = (unsettled**2).sum(axis=1) / (unsettled.diagonal() + 0.5) * sketch.discord[:count]
    return int(famous[np.argmax(telling * films.crowd.popularity[famous] ** 0.5)])
