"""filmkin evaluate."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from filmkin_core.replies import Bars, Reply
from filmkin_tui.cli import printing
from filmkin_tui.cli.setting import Setting, method_option

if TYPE_CHECKING:
    from filmkin_core.evaluation import Chart, ReportSection


@click.command()
@click.argument("folder", type=Path)
@method_option
@click.option("--clusters", type=click.IntRange(1), help="Cut the tree into this many clusters.")
@click.option("--height", type=click.FloatRange(0, 1), help="Cut it at this Jaccard distance.")
@click.option("--neighbours", type=int, help="The most neighbours that a user has.")
@click.option("--alpha", type=float, default=0.0, help="The similarity that a neighbour must exceed.")
@click.option("--threshold", type=float, help="The stars that a listed film must exceed.")
@click.option("--by-date", is_flag=True, help="Hold out the latest fifth, by one date for everyone.")
@click.option("--ratings", "ratings_file", type=Path, help="Write each test rating's prediction here.")
@click.option("--lists", "lists_file", type=Path, help="Write each user's top ten here.")
@click.pass_obj
def evaluate(
    setting: Setting, method: str, neighbours: int | None, alpha: float, threshold: float | None, **rest: Any
) -> None:
    """Fit on a folder's movies and reviews, and score on its test.csv or a seeded split."""
    from filmkin_core import evaluation
    from filmkin_core.recommender import Method

    report = evaluation.evaluate(method=Method(method, neighbours, alpha, threshold), progress=setting.progress, **rest)
    setting.print(report.summary, *(line for section in report.sections for line in _section_lines(section)))
    if report.charts:
        printing.show(Reply("", blocks=tuple(map(_bars, report.charts))))


def _section_lines(section: "ReportSection") -> list[str]:
    """The table's first column is aligned to the left, and the others to the right."""
    cells = section.table.map(_cell).where(section.table.notna(), "–")
    rows = [list(cells.columns), *cells.to_numpy().tolist()]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    body = ("  ".join([name.ljust(first), *map(str.rjust, figures, widths)]) for name, *figures in rows)
    return ["", section.title, *body, section.note]


def _cell(value: float | str) -> str:
    return f"{value:.3f}" if isinstance(value, float) else str(value)


def _bars(chart: "Chart") -> Bars:
    bars = ((f"{group}, {series}", value, _cell(value)) for (group, series), value in chart.bars.stack().items())
    return Bars(chart.title, tuple(bars))
