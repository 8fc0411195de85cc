"""Scores the recommender on a folder of films and reviews, through the code that the chat calls."""

from filmkin_core.evaluation.report import Chart, Report, ReportSection
from filmkin_core.evaluation.run import evaluate

__all__ = ["Chart", "Report", "ReportSection", "evaluate"]
