"""Kin: the reviewers who write as a person does, and what their ratings add to a prediction."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.numerics.ragged import unit
from filmkin_core.recommender.films import Films, Sketch
from filmkin_core.recommender.history import Reading
from filmkin_core.recommender.method import Method, neighbour_shift
from filmkin_core.recommender.outlook import Manner, leaning_features
from filmkin_core.recommender.panel import BYTE

_IN_CLUSTER = 0.15  # the share of a similarity that comes of what both wrote in the film's cluster alone
_CAUTION = 4, 0.05  # in similarity; it grows with each own film, since those come to tell the same


class Votes(NamedTuple):
    """Neighbours' opinions of some films."""

    film: np.ndarray  # which of the films
    opinion: np.ndarray
    similarity: np.ndarray


class Kinship:
    def __init__(self, films: Films, reading: Reading, method: Method) -> None:
        self._panel, self._reading, self._method = films.panel, reading, method
        count = len(reading.own)
        manner = Manner(reading.voice, reading.own.audience, reading.liking, reading.deviation)
        outlook = manner.outlooks(csr_array((np.ones(count, np.float32), np.arange(count), [0, count]), (1, count)))[0]
        self.leaning = leaning_features(manner.traits().sum(axis=0), np.array([count]))[0]
        self._similarity = (films.panel.outlooks @ outlook).clip(-1, 1)
        if reading.member >= 0:
            self._similarity[reading.member] = -1
        self._neighbour = method.nearest(self._similarity) > 0
        self._outlook = outlook
        self._caution = _CAUTION[0] + _CAUTION[1] * count

    def like_mindedness(self) -> np.ndarray:
        """The similarity to each member, leaving aside how much and how contrarily they rate."""
        outlook = unit(np.pad(self._outlook[:-2], (0, 2)))
        similarity = (self._panel.outlooks @ outlook).clip(-1, 1)
        return np.where(np.arange(len(similarity)) == self._reading.member, 0, similarity)

    def votes(self, films: Sketch) -> Votes:
        film, opinion = self._panel.opinions_of(films.rows)
        member = self._panel.member[opinion]
        chosen = np.flatnonzero(self._neighbour[member])
        film, opinion, overall = film[chosen], opinion[chosen], self._similarity[member[chosen]]
        voice = self._reading.voice[:, : self._panel.nearby_voice.shape[1]]
        in_cluster = (films.cluster[:, None] == self._reading.own.cluster).astype(np.float32)
        mine = unit(unit(in_cluster @ voice) + 0.5 * unit(voice.sum(axis=0))) / BYTE
        nearby = np.einsum("ij,ij->i", self._panel.nearby_voice.take(opinion, axis=0), mine.take(film, axis=0))
        return Votes(film, opinion, ((1 - _IN_CLUSTER) * overall + _IN_CLUSTER * nearby).clip(0))

    def shift(self, votes: Votes, films: int) -> np.ndarray:
        surprise = self._panel.surprise[votes.opinion]
        return neighbour_shift(votes.film, votes.similarity, surprise, films, self._caution)[0]
