"""Finds films by the cosine of sentence embeddings.

The signs of a vector are a locality-sensitive hash (Charikar, 2002), whose Hamming distance estimates the cosine of
every film in a millisecond. Only the candidates are then compared in full.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from filmkin_core.numerics.linalg import normalised
from filmkin_core.retrieval.encoder import DIMENSIONS

_QUANTISATION = 400  # a unit vector is stored in bytes, as multiples of one over this; few parts are above 0.3


def quantised(vectors: np.ndarray) -> np.ndarray:
    return (vectors * _QUANTISATION).round().clip(-127, 127).astype(np.int8)


@dataclass(frozen=True)
class PlotEmbeddings:
    """By catalogue row. A film that is not encoded yet has zeros, as do the rows past the end."""

    vectors: np.ndarray  # quantised
    encoded: np.ndarray  # whether each film is
    centre: np.ndarray  # the mean vector, around which signs are taken
    signs: np.ndarray  # words of 64 signs × films

    @classmethod
    def of(cls, vectors: np.ndarray) -> "PlotEmbeddings":
        encoded = np.count_nonzero(vectors, axis=1) > 0
        centre = (vectors.sum(axis=0) / max(1, encoded.sum())).astype(np.float32)
        return cls(vectors, encoded, centre, np.ascontiguousarray(_packed(vectors > centre).T))

    def rows(self, films: np.ndarray) -> np.ndarray:
        """The films' unit vectors."""
        vectors = self.vectors.take(films, axis=0, mode="clip").astype(np.float32)
        vectors[films >= len(self.vectors)] = 0
        return vectors / _QUANTISATION

    def rough_cosines(self, vector: np.ndarray) -> np.ndarray:
        """Of every film with a vector, as seen from the centre."""
        differing = np.zeros(len(self.vectors), np.uint16)
        for signs, wanted in zip(self.signs, _packed(normalised(vector) * _QUANTISATION > self.centre), strict=True):
            differing += np.bitwise_count(signs ^ wanted)
        return (1 - differing * np.float32(2 / DIMENSIONS)) * np.float32(np.pi / 2) * self.encoded


def _packed(signs: np.ndarray) -> np.ndarray:
    return np.packbits(signs, axis=-1).view(np.uint64)


@dataclass(frozen=True)
class Meaning:
    """The language model at work on one library."""

    plots: PlotEmbeddings
    encode: Callable[[str], np.ndarray]  # a text's unit vector; the encoder loads at the first call
