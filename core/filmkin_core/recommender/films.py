"""Everything by which films are compared, and sketches of a few of them at a time."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from filmkin_core.catalogue import Catalogue, Facet
from filmkin_core.clustering import Clusters
from filmkin_core.recommender.crowd import DISCORD_PRIOR, Crowd
from filmkin_core.recommender.panel import Panel
from filmkin_core.recommender.tags import Tags

FANS_PRIOR = 40  # ratings
_GENRES = 48  # the commonest ones are compared
_POOL = 6000


@dataclass(frozen=True)
class Portraits:
    """What the opinions show of the most-rated films. Row 0 is all zeros, and stands for every other film."""

    row: np.ndarray  # of each film
    audience: np.ndarray  # who sees it
    reviews: np.ndarray  # what is written of it
    fans: np.ndarray  # how the outlook of its raters goes with their surprise
    fans_scale: float
    raters: np.ndarray  # the number of those raters, their mean surprise and their mean outlook
    variance: float  # of the panel's surprises

    def fans_without(self, rows: np.ndarray, surprise: np.ndarray, outlook: np.ndarray) -> np.ndarray:
        """With one rater taken out of each."""
        raters = self.raters[rows].astype(np.float32)
        count, surprise = raters[:, :1], surprise[:, None] - raters[:, 1:2]
        theirs = surprise * (outlook - raters[:, 2:]) * count / (count - 1).clip(1)
        return (self.fans[rows] * (count + FANS_PRIOR) - self.fans_scale * theirs) / (count - 1 + FANS_PRIOR)


@dataclass(frozen=True)
class Sketch:
    rows: np.ndarray
    merit: np.ndarray  # the consensus, less the mean rating
    doubt: np.ndarray  # how uncertain the consensus is
    discord: np.ndarray
    fame: np.ndarray  # the log of its popularity, less that of a typical viewing
    year: np.ndarray
    origin: np.ndarray  # its main language, or -1
    cluster: np.ndarray
    genres: np.ndarray
    themes: Tags
    people: Tags
    audience: np.ndarray
    reviews: np.ndarray
    fans: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)


@dataclass(frozen=True)
class Films:
    catalogue: Catalogue
    clusters: Clusters
    crowd: Crowd
    portraits: Portraits
    panel: Panel

    def extended(self, catalogue: Catalogue, clusters: Clusters) -> "Films":
        added = (0, len(catalogue) - len(self.catalogue))
        return Films(
            catalogue,
            clusters,
            self.crowd.extended(catalogue),
            replace(self.portraits, row=np.pad(self.portraits.row, added)),
            replace(self.panel, film_offsets=np.pad(self.panel.film_offsets, added, "edge")),
        )

    def sketch(self, rows: np.ndarray, without: int = -1) -> Sketch:
        """The films as they would look had a member of the panel never rated them."""
        catalogue, crowd, portraits, panel = self.catalogue, self.crowd, self.portraits, self.panel
        stars, count, discord, portrait = crowd.stars[rows], crowd.count[rows], crowd.discord[rows], portraits.row[rows]
        audience, reviews, fans = (each[portrait] for each in self._portraits)
        theirs = panel.opinions_by(without)
        if len(rated := np.flatnonzero(~np.isnan(panel.surprise[theirs])) + theirs.start):
            nearest = rated[np.searchsorted(panel.film[rated], rows).clip(max=len(rated) - 1)]
            at = np.flatnonzero(panel.film[nearest] == rows)
            surprise = panel.surprise[nearest[at]].astype(np.float32)
            stars[at] -= panel.pull[nearest[at]]
            count[at] -= 1
            discord[at] += (discord[at] - surprise**2 / portraits.variance) / (count[at] + DISCORD_PRIOR)
            fans[at] = portraits.fans_without(portrait[at], surprise, panel.outlooks[without])
        genre_rarity, common_genres = self._genres
        return Sketch(
            rows=rows,
            merit=stars - np.float32(crowd.mean),
            doubt=(1 / (count + crowd.prior_weight)).astype(np.float32),
            discord=discord,
            fame=np.log(crowd.popularity[rows]) - self._typical_fame,
            year=catalogue.year[rows],
            origin=catalogue.languages.first[rows],
            cluster=self.clusters.labels[rows],
            genres=Tags.of(catalogue.genres.films, rows, genre_rarity).dense()[:, common_genres],
            themes=Tags.of(catalogue.keywords.films, rows, self._keyword_rarity),
            people=Tags.of(catalogue.directors.films, rows, length=0.6)
            | Tags.of(catalogue.writers.films, rows, length=0.5)
            | Tags.of(catalogue.cast.films, rows, length=0.6),
            audience=audience,
            reviews=reviews,
            fans=fans,
        )

    @cached_property
    def pool(self) -> Sketch:
        """The most popular films, from the top down."""
        return self.sketch(np.argsort(-self.crowd.popularity, kind="stable")[:_POOL])

    @cached_property
    def _portraits(self) -> list[np.ndarray]:
        portraits = self.portraits
        return [each.astype(np.float32) for each in (portraits.audience, portraits.reviews, portraits.fans)]

    @cached_property
    def _typical_fame(self) -> np.float32:
        return np.float32(self.crowd.popularity @ np.log(self.crowd.popularity))

    @cached_property
    def _genres(self) -> tuple[np.ndarray, np.ndarray]:
        rarities = rarity(self.catalogue.genres)
        return rarities, np.argsort(rarities, kind="stable")[:_GENRES]

    @cached_property
    def _keyword_rarity(self) -> np.ndarray:
        return rarity(self.catalogue.keywords)


def rarity(facet: Facet) -> np.ndarray:
    """How much it says that a film carries each name."""
    films, names = facet.films.shape
    return np.sqrt(np.log((films + 2) / (np.bincount(facet.films.indices, minlength=names) + 1)))
