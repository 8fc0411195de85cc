"""What matching makes of one film of a file."""

from typing import NamedTuple

MOST_CANDIDATES = 5  # that a doubtful match offers


class FilmMatch(NamedTuple):
    position: int | None  # in the index; None if the film is new
    candidates: tuple[int, ...] = ()  # given only where there is doubt, best first
