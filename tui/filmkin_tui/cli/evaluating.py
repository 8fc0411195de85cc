"""filmkin evaluate."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from filmkin_core.replies import Bars, Reply
from filmkin_tui.cli import printing
from filmkin_tui.cli.setting import Setting

if TYPE_CHECKING:
    from filmkin_core.evaluation import Chart, Table


@click.command()
@click.argument("folder", type=Path)
@click.option("--method", "name", type=click.Choice(["default", "paper", "ratings"]), default="default")
@click.option("--clusters", type=click.IntRange(1), help="Cut the tree into this many clusters.")
@click.option("--height", type=click.FloatRange(0, 1), help="Cut it at this Jaccard distance.")
@click.option("--neighbours", type=int, help="The most neighbours that a user has.")
@click.option("--alpha", type=float, default=0.0, help="The similarity that a neighbour must exceed.")
@click.option("--threshold", type=float, help="The stars that a listed film must exceed.")
@click.option("--by-date", is_flag=True, help="Hold out each user's latest fifth.")
@click.option("--ratings", "ratings_file", type=Path, help="Write each test rating's prediction here.")
@click.option("--lists", "lists_file", type=Path, help="Write each user's top ten here.")
@click.pass_obj
def evaluate(
    setting: Setting, name: str, neighbours: int | None, alpha: float, threshold: float | None, **rest: Any
) -> None:
    """Fit on a folder's movies and reviews, and score on its test.csv or a seeded split."""
    from filmkin_core import evaluation
    from filmkin_core.recommender import Method

    report = evaluation.evaluate(method=Method(name, neighbours, alpha, threshold), progress=setting.progress, **rest)
    setting.print(report.summary, *(line for table in report.tables for line in _table_lines(table)))
    if report.charts:
        printing.show(Reply("", blocks=tuple(map(_bars, report.charts))))


def _table_lines(table: "Table") -> list[str]:
    rows = [table.columns, *table.rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    body = ("  ".join([name.ljust(first), *map(str.rjust, figures, widths)]) for name, *figures in rows)
    return ["", table.title, *body, *filter(None, [table.note])]


def _bars(chart: "Chart") -> Bars:
    bars = (
        (f"{label}, {series}", values[place], f"{values[place]:.3f}")
        for place, label in enumerate(chart.labels)
        for series, values in chart.series.items()
        if not math.isnan(values[place])
    )
    return Bars(chart.title, tuple(bars))
