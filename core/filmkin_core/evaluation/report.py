"""What an evaluation gives to whoever prints it."""

from typing import NamedTuple


class Table(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]
    note: str = ""


class Chart(NamedTuple):
    """Bars in groups: each series has a value for each label."""

    title: str
    labels: list[str]
    series: dict[str, list[float]]


class Report(NamedTuple):
    summary: str
    tables: list[Table]
    charts: list[Chart]


def figure(value: float, digits: int = 3) -> str:
    """A dash where there was nothing to measure."""
    return "–" if value != value else f"{value:.{digits}f}"
