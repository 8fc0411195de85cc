"""The CSV in which the MovieLens site exports one person's ratings."""

from filmkin_core.sources.formats.histories.spreadsheet import SheetLayout

RATINGS = SheetLayout("MovieLens ratings", ("movieid", "rating", "averagerating"), scale=5)
