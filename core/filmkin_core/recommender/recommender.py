"""The fitted model."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering import Clusters
from filmkin_core.library import History
from filmkin_core.numerics.ragged import joined
from filmkin_core.recommender.default import DefaultTaste
from filmkin_core.recommender.films import Films
from filmkin_core.recommender.habits import Appetite, Habits, Usual
from filmkin_core.recommender.history import Reading
from filmkin_core.recommender.method import Method
from filmkin_core.recommender.paper import Circles, PaperTaste
from filmkin_core.recommender.personal import Kernel
from filmkin_core.recommender.taste import Taste
from filmkin_core.recommender.writing import Tone, Voices

_DEFAULT = Method()


@dataclass(frozen=True)
class Recommender:
    films: Films
    habits: Habits
    kernel: Kernel
    leanings: np.ndarray  # from how a person writes and watches, to their level and their trust in the consensus
    tones: Tone
    voices: Voices

    @property
    def consensus(self) -> np.ndarray:
        """Each film's shrunken average, in stars."""
        return self.films.crowd.stars

    def extended(self, catalogue: Catalogue, clusters: Clusters) -> "Recommender":
        """For the same catalogue with further films."""
        return replace(
            self, films=self.films.extended(catalogue, clusters), habits=self.habits.extended(len(catalogue))
        )

    def tone(self, words: np.ndarray) -> float | None:
        """The stars that a text suggests, if it has any telling word."""
        stars = self.tones.stars(*joined([words]), 1)[0]
        return None if np.isnan(stars) else float(stars)

    def taste(self, history: History, method: Method = _DEFAULT) -> Taste:
        """The history stands in for whatever the build saw of the same person."""
        reading = Reading(history, self.films, self.tones, self.voices)
        if method.name != "default":
            return PaperTaste(self.films, reading, method, self._circles)
        appetite = Appetite(self.films, self.habits, self._usual, reading)
        return DefaultTaste(self.films, reading, method, self.kernel, self.leanings, appetite)

    @cached_property
    def _usual(self) -> Usual:
        return Usual(self.films)

    @cached_property
    def _circles(self) -> Circles:
        return Circles(self.films)
