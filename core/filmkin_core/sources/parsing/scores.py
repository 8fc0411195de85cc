"""Turning scores into stars."""

import re
from collections.abc import Iterable

from filmkin_core.errors import FilmkinError
from filmkin_core.sources.parsing.tables import Table
from filmkin_core.sources.parsing.values import number, shown

_GRADES = {"a": 4.7, "b": 3.7, "c": 2.7, "d": 1.7, "f": 0.5}
_NUMBER = r"(\d{0,6}[.,]?\d+)"


def score(cell: str) -> tuple[float, float | None] | None:
    """A score, and what it is out of if it says so: `4`, `7/10`, `80%`, `★★★½`, `3 stars`, `B+`."""
    text = re.sub(r"(\d) ?(½|(?<= )1/2)", r"\1.5", cell.strip().lower().replace("\ufe0f", ""))
    if text and (parts := re.fullmatch(r"([★⭐*]*) ?(½|1/2)?(☆*)", text)):
        return len(parts[1]) + 0.5 * bool(parts[2]), max(5, len(parts[1] + parts[3]))
    if parts := re.fullmatch(rf"{_NUMBER}(?: ?stars?)? ?(?:/|out of|of) ?{_NUMBER}(?: stars)?", text):
        return float(parts[1].replace(",", ".")), float(parts[2].replace(",", "."))
    if parts := re.fullmatch(rf"{_NUMBER} ?(%|stars?|★|⭐|\*)", text):
        value = float(parts[1].replace(",", "."))
        return value, 100 if parts[2] == "%" else 5 if value <= 5 else None
    if parts := re.fullmatch(r"([abcdf])([-+]?)", text):
        return _GRADES[parts[1]] + {"+": 0.3, "-": -0.3, "": 0}[parts[2]], 5
    bare = number(text, "a rating")
    return None if bare is None else (bare, None)


def stars(cell: str, scale: float | None) -> float | None:
    """`scale` is what a bare number is out of. The lowest score is half a star."""
    if (parts := score(cell)) is None:
        return None
    value, top = parts[0], scale if parts[1] is None else parts[1]
    if not top or value > top:
        raise ValueError(f"the rating {shown(cell)} is not on a scale of {top or 5:g}")
    return max(0.5, round(value * 5 / top, 2))


def critic_stars(cell: str) -> float | None:
    """None unless the score says what it is out of."""
    try:
        return stars(cell, None)
    except ValueError:
        return None


def evident_scale(table: Table, cells: Iterable[str]) -> float:
    """What a person's own bare scores are out of, where they leave no real doubt."""
    values = sorted(filter(None, map(_bare, cells)))
    if len(values) > 2 and values[-1] > 10 >= values[-2] and values[-1] > 2 * values[-2]:
        values.pop()  # a slip of the hand, which is reported as a bad row
    top, halves = max(values, default=0), any(value % 1 for value in values)
    if not values or (1 < top <= 5 and (halves or (top >= 4 and len(values) > 2))):
        return 5
    upper = sum(value > 5 for value in values)
    if 8 <= top <= 10 and upper > 1:
        return 10
    if 50 <= top <= 100 and values[len(values) // 2] > 20:
        return 100
    raise unknown_scale(table, top)


def unknown_scale(table: Table, top: float) -> FilmkinError:
    options = "--scale 5 or --scale 10" if top <= 5 else "--scale 10 or --scale 100"
    return FilmkinError(
        f"The ratings in {table.file.name} go up to {top:g}, and their scale is not certain;"
        f" say what they are out of, as with {options}."
    )


def _bare(cell: str) -> float | None:
    try:
        parts = score(cell)
    except ValueError:
        return None
    return parts[0] if parts and parts[1] is None else None
