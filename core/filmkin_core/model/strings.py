"""A long list of strings that stays in the mapped file, of which a question reads a few."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np


def packed(strings: Sequence[str]) -> np.ndarray:
    """UTF-8, with a NUL after each string."""
    joined = "\0".join([*strings, ""])
    if joined.count("\0") != len(strings):
        raise ValueError("A string holds a NUL, which would shift all that follow it")
    return np.frombuffer(joined.encode(), np.uint8)


def unpacked(text: np.ndarray) -> list[str]:
    return str(text.data, "utf-8").split("\0")[:-1]


class PackedStrings(Sequence[str]):
    """Each is decoded when it is asked for, which takes ten times as long as reading it from a list."""

    def __init__(self, text: np.ndarray, starts: np.ndarray) -> None:
        """`starts` has the place of each string in the packed text, and then the text's length."""
        self._text, self._starts = text, starts.data
        self._places = range(len(starts) - 1)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(place := self._places[index], range):
            return [self[each] for each in place]
        return str(self._text.data[self._starts[place] : self._starts[place + 1] - 1], "utf-8")

    def __iter__(self) -> Iterator[str]:
        return iter(unpacked(self._text))
