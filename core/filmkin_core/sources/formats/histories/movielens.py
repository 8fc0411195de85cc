"""The CSV files in which the MovieLens site exports one person's ratings and wishlist."""

from filmkin_core.records import Record
from filmkin_core.sources.formats.sheets.layout import SheetLayout
from filmkin_core.sources.formats.sheets.rows import read_film
from filmkin_core.sources.parsing.tables import SourceTable

RATINGS = SheetLayout("MovieLens ratings", ("movieid", "rating", "averagerating"), scale=5)
WISHLIST = SheetLayout(
    "a MovieLens wishlist",
    ("movieid", "imdbid", "tmdbid", "averagerating", "title"),
    scale=5,
    read_row=lambda row, _: (read_film(row), Record(watchlist=True)),
)


def is_wishlist(table: SourceTable) -> bool:
    """With other columns it could be a catalogue, so then its name has to say what it is."""
    others = set(table.headings) - {*WISHLIST.headings, ""}
    return table.has(*WISHLIST.headings) and "rating" not in others and (not others or "wish" in table.file.stem)
