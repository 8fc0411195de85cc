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
    """With any other column it would be ratings, tags or a catalogue."""
    return set(filter(None, table.headings)) == set(WISHLIST.headings)
