"""Finds a phrase in many short texts by one substring scan of them all, which needs no set-up after loading."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class PhraseIndex:
    """Short folded texts, searched for a run of whole words."""

    joined: np.ndarray  # UTF-8, each line as " words \n"
    starts: np.ndarray

    def holding(self, phrase: str, limit: int) -> np.ndarray:
        """The first lines that hold the phrase."""
        text, wanted = self.joined.tobytes(), f" {phrase} ".encode()
        places: list[int] = []
        place = text.find(wanted)
        while place >= 0 and len(places) < limit:
            places.append(place)
            place = text.find(wanted, text.index(b"\n", place))
        return np.searchsorted(self.starts, places, "right") - 1

    @classmethod
    def of(cls, texts: Iterable[str]) -> "PhraseIndex":
        lines = [f" {text} \n".encode() for text in texts]
        return cls(np.frombuffer(b"".join(lines), np.uint8), np.cumsum([0, *map(len, lines)], dtype=np.int32))
