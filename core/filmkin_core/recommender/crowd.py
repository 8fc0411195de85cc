"""What everybody together makes of each film."""

from dataclasses import dataclass, replace

import numpy as np

from filmkin_core.catalogue import Catalogue

DISCORD_PRIOR = 30  # ratings that a film needs before its own spread counts for half
_VOTES_PRIOR = 2000  # likewise for votes and the crowd's average, which fans inflate while there are few


def crowd_lean(catalogue: Catalogue, usual: float) -> np.ndarray:
    """How far each film's published average is above the usual one, shrunken. Zero if it has none."""
    votes = np.where(catalogue.votes > 0, catalogue.votes, _VOTES_PRIOR)
    return np.nan_to_num(catalogue.average - usual) * votes / (votes + _VOTES_PRIOR)


@dataclass(frozen=True)
class Crowd:
    mean: float  # of all ratings
    usual_average: float  # of the published averages
    unknown: float  # the consensus on a film of which nothing is known
    prior_weight: float  # in ratings
    stars: np.ndarray  # the consensus
    count: np.ndarray  # of ratings
    discord: np.ndarray  # the variance of a film's ratings, over the usual one
    popularity: np.ndarray  # a film's share of all viewings

    def extended(self, catalogue: Catalogue) -> "Crowd":
        added = (0, len(catalogue) - len(self.stars))
        stars = self.unknown + crowd_lean(catalogue, self.usual_average)[len(self.stars) :]
        return replace(
            self,
            stars=np.append(self.stars, stars.clip(1, 4.8).astype(np.float32)),
            count=np.pad(self.count, added),
            discord=np.pad(self.discord, added, constant_values=1),
            popularity=np.pad(self.popularity, added, constant_values=self.popularity.min(initial=1)),
        )
