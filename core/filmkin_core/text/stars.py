"""Reading a rating as people write it. One parser serves files and the chat, each with its own notations."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

TOP = 5  # stars
# The stars that stand in for a critic's verdict without a score: the means of the reviews that have both. Written
# scores are rounded to hundredths, so the third decimal tells these apart wherever they are stored or shown.
VERDICTS = {"Fresh": 3.845, "Rotten": 2.105}
_GRADES = {"a": 4.7, "b": 3.7, "c": 2.7, "d": 1.7, "f": 0.5}
_GRADE_SIGNS = {"+": 0.3, "-": -0.3, "": 0}
_NUMBER = r"\d{0,6}[.,]?\d+"
_HALF_AFTER_DIGIT = re.compile(r"(\d) ?(½|(?<= )1/2)")

_IN_A_CELL = (
    re.compile(r"(?=.)(?P<glyphs>[★⭐*]*) ?(?P<half>½|1/2)?(?P<hollow>☆*)"),
    re.compile(rf"(?P<number>{_NUMBER})(?: ?stars?)? ?(?:/|out of|of) ?(?P<out_of>{_NUMBER})(?: stars)?"),
    re.compile(rf"(?P<number>{_NUMBER}) ?(?P<unit>%|stars?|★|⭐|\*)"),
    re.compile(r"(?P<grade>[abcdf])(?P<sign>[-+]?)"),
)
# A review may start with "A", "80%" or a bullet, so the chat takes no grades, percentages or lone marks.
_IN_THE_CHAT = (
    re.compile(r"(?=..)(?P<glyphs>[★*]{1,5})(?P<half>½)?"),
    re.compile(r"★?(?=[-\d.,½])(?P<number>-?\d{0,3}[.,]?\d{1,3})?(?P<half>½)?(?:/(?P<out_of>5|10)|[★*])?", re.ASCII),
)


class WrittenScore(NamedTuple):
    value: float
    out_of: float | None  # None unless the notation tells


def cell_score(cell: str) -> WrittenScore | None:
    """The score in `7/10`, `80%`, `★★★½`, `3 stars` or `B+`. None for anything else, a bare number included."""
    return _parse(tidied_cell(cell), _IN_A_CELL)


def tidied_cell(cell: str) -> str:
    """In lower case, and with `3½` as `3.5`."""
    return _HALF_AFTER_DIGIT.sub(r"\1.5", cell.strip().lower().replace("\ufe0f", ""))


def typed_stars(word: str) -> float | None:
    """The stars in 4.5, 4,5, 4½, 9/10 or ★★★★½, whether or not they are a valid rating. None for anything else."""
    score = _parse(word.rstrip(":"), _IN_THE_CHAT)
    return None if score is None else score.value * TOP / (score.out_of or TOP)


def _parse(text: str, notations: Iterable[re.Pattern[str]]) -> WrittenScore | None:
    for notation in notations:
        if found := notation.fullmatch(text):
            return _score(found.groupdict(""))
    return None


def _score(parts: Mapping[str, str]) -> WrittenScore:
    if "grade" in parts:
        return WrittenScore(_GRADES[parts["grade"]] + _GRADE_SIGNS[parts["sign"]], TOP)
    half = 0.5 if parts.get("half") else 0.0
    if "glyphs" in parts:
        return WrittenScore(len(parts["glyphs"]) + half, max(TOP, len(parts["glyphs"] + parts.get("hollow", ""))))
    value = _decimal(parts["number"] or "0") + half
    if parts.get("out_of"):
        return WrittenScore(value, _decimal(parts["out_of"]))
    if parts.get("unit") == "%":
        return WrittenScore(value, 100)
    return WrittenScore(value, TOP if "unit" in parts and value <= TOP else None)


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))


def verdict_of(stars: float | None) -> str | None:
    """Fresh or Rotten, if that is all that the stars stand for."""
    return next((verdict for verdict, standing_in in VERDICTS.items() if stars == standing_in), None)
