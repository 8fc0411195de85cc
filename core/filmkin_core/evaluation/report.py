"""What an evaluation gives to whoever prints it. A figure is NaN where there was nothing to measure."""

from typing import NamedTuple

import pandas as pd


class ReportSection(NamedTuple):
    title: str
    table: pd.DataFrame
    note: str


class Chart(NamedTuple):
    title: str
    bars: pd.DataFrame  # a group of bars for each row, and a bar for each column


class Report(NamedTuple):
    summary: str
    sections: list[ReportSection]
    charts: list[Chart]
