"""The consensus: what everybody together makes of each film."""

from dataclasses import dataclass, replace

import numpy as np

from filmkin_core.catalogue import Catalogue

PRIOR_RANGE = 1, 4.8  # the stars that a film's facts alone can foretell
VARIANCE_PRIOR = 30  # ratings that a film needs before its own variance counts for half
_VOTES_PRIOR = 2000  # likewise for votes and the published average, which fans inflate while there are few


def published_bias(catalogue: Catalogue, mean_published: float) -> np.ndarray:
    """How far each film's published average is above the mean of them all, shrunken. Zero if it has none."""
    votes = np.where(catalogue.votes > 0, catalogue.votes, _VOTES_PRIOR)
    return np.nan_to_num(catalogue.average - mean_published) * votes / (votes + _VOTES_PRIOR)


@dataclass(frozen=True)
class Consensus:
    global_mean: float  # of the library's ratings
    mean_published: float  # of the films' published averages
    prior_mean: float  # the stars of a film of which nothing is known
    prior_weight: float  # how many ratings a film's prior is worth

    stars: np.ndarray  # each film's shrunken mean rating
    count: np.ndarray  # of its ratings
    relative_variance: np.ndarray  # of its ratings; 1 is usual
    viewing_share: np.ndarray  # its estimated share of all viewings

    def extended(self, catalogue: Catalogue) -> "Consensus":
        """For the same catalogue with further films, which nobody has rated."""
        added = (0, len(catalogue) - len(self.stars))
        stars = self.prior_mean + published_bias(catalogue, self.mean_published)[len(self.stars) :]
        return replace(
            self,
            stars=np.append(self.stars, stars.clip(*PRIOR_RANGE).astype(np.float32)),
            count=np.pad(self.count, added),
            relative_variance=np.pad(self.relative_variance, added, constant_values=1),
            viewing_share=np.pad(self.viewing_share, added, constant_values=self.viewing_share.min(initial=1)),
        )
