"""A person's history in one table. A `SheetLayout` says what is particular to one service's file."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.records import Entry, Record
from filmkin_core.sources.formats.datasets import plain
from filmkin_core.sources.imported import HistoryItem, ImportedHistory, SourceFilm
from filmkin_core.sources.merging.records import appended, gathered
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.dates import IsoDateReader, iso_date_reader
from filmkin_core.sources.parsing.formulas import unguarded
from filmkin_core.sources.parsing.tables import TITLES, Columns, Row, SourceTable, T
from filmkin_core.sources.parsing.titles import dated

_OPINIONS = {
    "rating": ("yourrating", "yourated", "myrating", "myscore", "mystars", "rating", "rating10", "score", "stars"),
    "rated_on": ("daterated", "ratedon", "ratedat", "ratingdate"),
    "watched": (
        *("watcheddate", "datewatched", "watchedon", "watchedat", "watchdate", "dateseen", "seenon", "dateviewed"),
        *("viewed", "lastwatched", "date", "when"),
    ),
    "review": ("review", "myreview", "minireview", "reviewtext", "text", "comment", "comments", "thoughts"),
    "seen": ("seen", "watched"),
    "liked": ("liked", "like", "favourite", "favorite"),
    **{name: (name,) for name in ("watchlist", "hidden", "rewatch", "spoiler")},
}
_COLUMNS = _OPINIONS | {
    **{
        name: plain.FILMS[name]
        for name in ("imdb", "title", "original_title", "year", "directors", "runtime", "genres")
    },
    "tmdb": ("tmdbid",),
    "kind": ("titletype", "type"),
    "url": ("url", "link", "imdburl", "imdblink"),
    "listed_on": ("listedon", "created", "dateadded", "added"),
    "entry": ("entry",),
    "entry_rating": ("entryrating",),
    "tags": ("tags",),
}
_OUT_OF = re.compile(r"(?:my|your)?(?:rating|score|stars?)+(?:outof|of|[01]to|[01]|05)??(4|5|10|20|100)?(?:stars)?")
_NOT_A_FILM = re.compile(
    r"s[eé]ri[ea]|[eé]pis[oó]d|folge|aflevering|season|^(tv ?)?show$|^tv$|tv ?(special|short)|special[e]? tv|podcast"
    r"|odcinek|v[ií]deo ?(game|gioco|juego|jogo|spiel)|jeu vidéo|सीरीज़|एपिसोड",
    re.I,
)
_DATES = ("rated_on", "watched", "listed_on")
_TOTALS = ("total", "sum", "average", "mean")
_WATCHLIST_NAME = re.compile("watch.?list|to.?(watch|see)")
_CATALOGUE_FACTS = ("cast", "keywords", "overview", "votes", "average", "writers")
_NAMED_COLUMNS = 20  # in the note on those that were not read
_NAMED_DATES = 5  # in the note on those that were dropped


class SheetConventions(NamedTuple):
    """What the whole table settles about reading each row."""

    date: IsoDateReader
    scale: float
    unseen_by_default: bool  # how to take a row that shows no sign of a viewing
    html_reviews: bool = False


def read_row(row: Row, conventions: SheetConventions) -> HistoryItem:
    record = read_record(row, conventions)
    return read_film(row), record


@dataclass(frozen=True)
class SheetLayout:
    name: str  # as the report names it
    headings: tuple[str, ...]  # by which it is recognised
    scale: float | None  # of its bare ratings; None if the table must tell
    read_row: Callable[[Row, SheetConventions], HistoryItem] = read_row
    hand_made: bool = False  # so that rows may be short, dates vague and columns unknown
    may_escape: bool = False  # quotes by a backslash, as Letterboxd's import format does
    # Its own headings for a field, in place of the usual ones; () leaves the field unread. A row has new fields too.
    columns: Columns = field(default_factory=dict, compare=False)

    def recognises(self, table: SourceTable) -> bool:
        if self.columns:
            return table.has(*self.headings)
        if not table.has(*self.headings) or not _may_be_history(table):
            return False
        return not (is_catalogue(table) if self.hand_made else _has_catalogue_columns(table))

    def read(self, table: SourceTable) -> ImportedHistory:
        columns = {**_columns(table), **self.columns}
        table = replace(table, typed=self.hand_made, escape="\\" if self.may_escape and _is_escaped(table) else None)
        rows = [(line, row) for line, row in table.personal_rows(columns) if not _is_tv(table, row)]
        _move_dates_out_of_seen(rows)
        date = iso_date_reader(table, rows, _DATES)
        if self.hand_made:
            _drop_vague_dates(table, rows, date)
        conventions = SheetConventions(
            date=date,
            scale=self.scale or _scale(table, columns, [row["rating"] for _, row in rows]),
            unseen_by_default=table.column(columns["seen"]) is not None
            or bool(_WATCHLIST_NAME.search(table.file.stem)),
        )
        if self.hand_made:
            _note_unread_columns(table, columns)
        items = table.parse_rows(rows, lambda row: self.read_row(row, conventions))
        return ImportedHistory(self.name, gathered(items, appended))


HAND_MADE = SheetLayout("a spreadsheet", (), scale=None, hand_made=True, may_escape=True)


def read_film(row: Row) -> SourceFilm:
    imdb = values.imdb_id(row["imdb"]) or (values.imdb_id(row["url"]) if "imdb." in row["url"].lower() else "")
    tmdb = values.key(row["tmdb"])
    written = values.without_html(unguarded(row["title"])).strip() or imdb
    title, year = dated(values.title(written), values.year(row["year"]))
    original = values.line(row["original_title"])
    film = Film(
        id=0,
        title=title,
        original_title=original if original != title else "",
        year=year,
        genres=values.genres(row["genres"], only_known=True),
        directors=values.people(re.sub(" & | and |;", ",", unguarded(row["directors"]))),
        runtime=_read_or_none(values.minutes, row["runtime"]),
    )
    return SourceFilm(film, tuple(id for id in (("imdb", imdb), ("tmdb", tmdb if tmdb.isdecimal() else "")) if id[1]))


def read_record(row: Row, conventions: SheetConventions) -> Record:
    if row["title"].strip(" :").lower() in _TOTALS and not row["year"].strip():
        raise ValueError("it is a total, not a film")
    rating = scores.stars(row["rating"], conventions.scale)
    watched, rated_on = conventions.date(row["watched"]), conventions.date(row["rated_on"])
    review = values.without_html(row["review"]) if conventions.html_reviews else unguarded(row["review"]).strip()
    text = values.review(review)
    flags = read_flags(row, "liked", "watchlist", "hidden", "rewatch", "spoiler")
    seen = values.flag(row["seen"])
    if seen is None:
        set_aside = flags["watchlist"] or flags["hidden"] or (conventions.unseen_by_default and not watched)
        seen = flags["liked"] or flags["rewatch"] or not set_aside
    if not seen and not rating:
        return (
            Record(hidden=True)
            if flags["hidden"]
            else Record(watchlist=True, listed_on=conventions.date(row["listed_on"]))
        )
    entry = Entry(
        date=watched or rated_on,
        rating=rating,
        text=text,
        tags=values.tags(unguarded(row["tags"])),
        spoiler=flags["spoiler"],
        rewatch=flags["rewatch"],
    )
    return Record(
        rating=rating,
        rated_on=(rated_on or watched) if rating else None,
        seen=True,
        liked=flags["liked"],
        watchlist=flags["watchlist"],
        hidden=flags["hidden"],
        entries=(entry,) if watched or text or entry.tags else (),
    )


def read_flags(row: Row, *names: str) -> dict[str, bool]:
    return {name: bool(values.flag(row[name])) for name in names}


def is_catalogue(table: SourceTable) -> bool:
    """Whether a table of films in no service's layout describes them for the library, and is nobody's history."""
    if not _may_be_history(table):
        return False
    if _holds_opinions(table) or table.column(TITLES) is None:
        return _has_catalogue_columns(table)
    if re.search("watch|seen", table.file.stem):
        return False
    return not table.context.has_account or table.has("movieid") or _has_catalogue_facts(table)


def _may_be_history(table: SourceTable) -> bool:
    """Whether it names films, and no users."""
    return table.column(plain.REVIEWS["user"]) is None and table.column((*TITLES, *plain.FILMS["imdb"])) is not None


def _holds_opinions(table: SourceTable) -> bool:
    columns = _columns(table)
    return any(table.column(columns[name]) is not None for name in _OPINIONS)


def _has_catalogue_columns(table: SourceTable) -> bool:
    """Ids, titles and facts make a catalogue even beside ratings, unless it is a MovieLens user's export."""
    titled = table.column(TITLES) is not None
    return titled and table.has("movieid") and _has_catalogue_facts(table) and not table.has("averagerating")


def _has_catalogue_facts(table: SourceTable) -> bool:
    return table.file.stem == "movies" or any(map(table.has, _CATALOGUE_FACTS))


def _columns(table: SourceTable) -> dict[str, tuple[str, ...]]:
    return _COLUMNS | {"rating": (*_COLUMNS["rating"], *filter(_OUT_OF.fullmatch, table.headings))}


def _is_escaped(table: SourceTable) -> bool:
    return table.has("imdbid", "tmdbid", "title") and (table.has("directors") or "\\" in table.file.head)


def _is_tv(table: SourceTable, row: Row) -> bool:
    found = bool(_NOT_A_FILM.search(row["kind"].strip())) or "/tv/" in row["url"].lower()
    table.context.report.counts["tv_left_out"] += found
    return found


def _move_dates_out_of_seen(rows: list[tuple[int, Row]]) -> None:
    """A column called Watched may hold dates instead of yes and no."""
    for _, row in rows:
        if _read_or_none(values.flag, row["seen"]) is None and not values.is_blank(row["seen"]):
            row["watched"], row["seen"] = row["watched"] or row["seen"], "yes"


def _scale(table: SourceTable, columns: Columns, cells: list[str]) -> float:
    """From the user, else from the heading, else from the values."""
    column = table.column(columns["rating"])
    if column is None or table.context.scale:
        return table.context.scale or 5
    if (stated := _OUT_OF.fullmatch(table.headings[column])) and stated[1]:
        return float(stated[1])
    if "star" in table.headings[column] and all(re.fullmatch(r"[0-5]?", cell.strip()) for cell in cells):
        return 5
    return 100 if "%" in table.header[column] else scores.evident_scale(table, cells)


def _note_unread_columns(table: SourceTable, columns: Columns) -> None:
    read = set(map(table.column, columns.values()))
    if unread := [values.line(name) for n, name in enumerate(table.header) if n not in read and name.strip()]:
        note = f"Columns of {table.file.name} that were not read: {', '.join(unread[:_NAMED_COLUMNS])}."
        if table.column(columns["review"]) is None:
            note += " To publish one as your reviews, call it review and import again."
        table.context.report.notes.append(note)


def _read_or_none(read: Callable[[str], T], cell: str) -> T | None:
    """For a cell that is not worth the loss of its row."""
    try:
        return read(cell)
    except ValueError:
        return None


def _drop_vague_dates(table: SourceTable, rows: list[tuple[int, Row]], date: IsoDateReader) -> None:
    """Such as `2019` or `last summer`."""
    dropped = []
    for (line, row), name in product(rows, _DATES):
        if not values.is_blank(row[name]) and not _read_or_none(date, row[name]):
            dropped.append(f"line {line} ({values.shown(row[name])})")
            row[name] = ""
    if dropped:
        listed = ", ".join(dropped[:_NAMED_DATES])
        if len(dropped) > _NAMED_DATES:
            listed += f" and {len(dropped) - _NAMED_DATES:,} more"
        table.context.report.notes.append(f"Kept without a date, as {table.file.name} gives no day: {listed}.")
