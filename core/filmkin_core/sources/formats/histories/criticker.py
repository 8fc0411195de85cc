"""Criticker's CSV of scores and mini reviews."""

from filmkin_core.sources.formats.histories.spreadsheet import SheetLayout

SCORES = SheetLayout("Criticker scores", ("score", "filmname", "minireview"), scale=100)
