"""Writing Filmkin's own CSV, for spreadsheets."""

import csv
import io
from collections.abc import Iterator, Sequence

from filmkin_core.sources.exporting.films import ExportedFilm
from filmkin_core.sources.parsing.formulas import guarded

_COLUMNS = (
    *("title", "year", "imdb_id", "rating", "rated_on", "seen", "liked", "watchlist", "listed_on", "hidden"),
    *("entry", "date", "entry_rating", "review", "tags", "spoiler", "rewatch"),
)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return guarded("" if value is None else ", ".join(value) if isinstance(value, tuple) else str(value))


def csv_text(items: Sequence[ExportedFilm]) -> str:
    text = io.StringIO()
    text.write(f"\ufeff{','.join(_COLUMNS)}\r\n")  # without the mark, Excel misreads UTF-8
    rows = (row for item in items if not item.only_in_lists for row in _rows(item))
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([_cell(row.get(name)) for name in _COLUMNS] for row in rows)
    return text.getvalue()


def _rows(item: ExportedFilm) -> Iterator[dict[str, object]]:
    """A row for each entry, or one for a film without any."""
    film = {"title": item.film.title, "year": item.film.year, "imdb_id": item.ids.get("imdb")} | vars(item.record)
    if not item.record.entries:
        yield film
    for number, entry in enumerate(item.record.entries, 1):
        yield film | {
            "entry": number,
            "date": entry.date,
            "entry_rating": entry.rating,
            "review": entry.text,
            "tags": entry.tags,
            "spoiler": entry.spoiler,
            "rewatch": entry.rewatch,
        }
