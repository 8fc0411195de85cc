"""Turning scores into stars."""

from collections.abc import Iterable

from filmkin_core.sources.parsing.tables import SourceTable
from filmkin_core.sources.parsing.values import number, shown
from filmkin_core.sources.questions import ImportAnswer, ImportQuestion
from filmkin_core.text.stars import TOP, WrittenScore, cell_score, tidied_cell


def score(cell: str) -> WrittenScore | None:
    """A score in any notation, or a bare number. None for a blank."""
    if written := cell_score(cell):
        return written
    bare = number(tidied_cell(cell), "a rating")
    return None if bare is None else WrittenScore(bare, None)


def stars(cell: str, scale: float | None) -> float | None:
    """`scale` is what a bare number is out of. The lowest score is half a star."""
    if (written := score(cell)) is None:
        return None
    out_of = scale if written.out_of is None else written.out_of
    if not out_of or written.value > out_of:
        raise ValueError(f"the rating {shown(cell)} is not on a scale of {out_of or TOP:g}")
    return max(0.5, round(written.value * TOP / out_of, 2))


def critic_stars(cell: str) -> float | None:
    """None unless the score says what it is out of."""
    try:
        return stars(cell, None)
    except ValueError:
        return None


def bare_scores(cells: Iterable[str]) -> list[float]:
    """Those above 0 that do not say what they are out of, ascending."""
    return sorted(filter(None, map(_bare, cells)))


def evident_scale(table: SourceTable, cells: Iterable[str]) -> float:
    """What a person's own bare scores are out of, where they leave no real doubt."""
    values = bare_scores(cells)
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


def unknown_scale(table: SourceTable, top: float) -> ImportQuestion:
    options = [f"--scale {scale}" for scale in (5, 10, 20, 100) if scale >= min(top, 100)][:2]
    return ImportQuestion(
        f"The ratings in {table.file.name} go up to {top:g}, and their scale is not certain;"
        f" say what they are out of, as with {' or '.join(options)}.",
        *map(ImportAnswer, options),
    )


def _bare(cell: str) -> float | None:
    try:
        written = score(cell)
    except ValueError:
        return None
    return written.value if written and written.out_of is None else None
