"""What a build learns for ranking."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from filmkin_core.ranking.ease import Ease
from filmkin_core.ranking.trends import Trend

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # the defaults, which tests/benchmarks/list_weights.py fits


@dataclass(frozen=True)
class RankingModel:
    log_popularity: np.ndarray  # of each film; zero for a typical viewing
    viewings: np.ndarray  # the log of how many more opinions it has than its popularity foretells; NaN with none
    ease: Ease
    liked_this_month: Trend
    liked_this_year: Trend
    seen_this_year: Trend
    factors: dict[str, float]  # by signal, what this library's past multiplies its default weight by

    def extended(self, films: int) -> "RankingModel":
        """With further films, which nobody knows."""
        added = (0, films - len(self.viewings))
        return replace(
            self,
            log_popularity=np.pad(self.log_popularity, added, constant_values=self.log_popularity.min(initial=0)),
            viewings=np.pad(self.viewings, added, constant_values=np.nan),
            ease=self.ease.extended(films),
            liked_this_month=self.liked_this_month.extended(films),
            liked_this_year=self.liked_this_year.extended(films),
            seen_this_year=self.seen_this_year.extended(films),
        )
