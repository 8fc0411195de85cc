"""A person's history in one table: from IMDb, Criticker, MovieLens, Filmkin, or a spreadsheet of their own."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.records import Entry, Record
from filmkin_core.sources.formats import plain
from filmkin_core.sources.histories import History, Item, appended, gathered
from filmkin_core.sources.matching.matcher import Wanted
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.dates import iso_date_reader
from filmkin_core.sources.parsing.formulas import unguarded
from filmkin_core.sources.parsing.tables import TITLES, Row, T, Table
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


class _Layout(NamedTuple):
    name: str
    headings: tuple[str, ...]
    scale: float | None


_IMDB_LIST = _Layout("an IMDb watchlist", ("const", "position", "yourrating"), 10)
_OLD_IMDB = _Layout("an IMDb export", ("const", "position", "titletype"), 10)
_FILMKIN = _Layout("a Filmkin export", ("title", "entry", "entryrating"), 5)
_FOR_LETTERBOXD = _Layout("a file for Letterboxd", ("imdbid", "tmdbid", "title", "watcheddate", "rating"), 5)
_OWN = _Layout("a spreadsheet", (), None)
_LAYOUTS = (
    _IMDB_LIST,
    _OLD_IMDB,
    _Layout("IMDb ratings", ("const", "yourrating"), 10),
    _Layout("Criticker scores", ("score", "filmname", "minireview"), 100),
    _Layout("MovieLens ratings", ("movieid", "rating", "averagerating"), 5),
    _FILMKIN,
    _FOR_LETTERBOXD,
    _OWN,
)


def _layout(table: Table) -> _Layout:
    return next(layout for layout in _LAYOUTS if table.has(*layout.headings))


def names_films(table: Table) -> bool:
    return table.place((*TITLES, *plain.FILMS["imdb"])) is not None


def holds_opinions(table: Table) -> bool:
    return _layout(table) != _OWN or any(table.place(_columns(table)[name]) is not None for name in _OPINIONS)


def _columns(table: Table) -> dict[str, tuple[str, ...]]:
    return _COLUMNS | {"rating": (*_COLUMNS["rating"], *filter(_OUT_OF.fullmatch, table.headings))}


def read(table: Table) -> History:
    layout, columns = _layout(table), _columns(table)
    for_letterboxd = table.has("imdbid", "tmdbid", "title") and layout in (_FOR_LETTERBOXD, _OWN)
    backslashed = for_letterboxd and (table.has("directors") or "\\" in table.file.head)
    table = replace(table, typed=layout == _OWN, escape="\\" if backslashed else None)
    rows = [(line, row) for line, row in table.personal_rows(columns) if not _is_tv(table, row)]
    for _, row in rows:
        if _read_or_none(values.flag, row["seen"]) is None and not values.is_blank(row["seen"]):
            row["watched"], row["seen"] = row["watched"] or row["seen"], "yes"  # a column called Watched may hold dates
    iso = iso_date_reader(table, rows, _DATES)
    if layout == _OWN:
        _drop_vague_dates(table, rows, iso)
    scale = layout.scale or _scale(table, [row["rating"] for _, row in rows])
    listing = layout == _IMDB_LIST or bool(re.search("watch.?list|to.?(watch|see)", table.file.stem))
    ticked = table.place(columns["seen"]) is not None

    def read_row(row: Row) -> Item:
        if layout == _FILMKIN:
            return _film(row), _exported_record(row, iso)
        if row["title"].strip(" :").lower() in ("total", "sum", "average", "mean") and not row["year"].strip():
            raise ValueError("it is a total, not a film")
        if layout == _OLD_IMDB and row["rating"].strip():
            row["rated_on"] = row["listed_on"]
        record = _record(row, iso, scale, listing or ticked or layout == _OLD_IMDB, layout == _FOR_LETTERBOXD)
        if layout == _IMDB_LIST:
            record = replace(record, watchlist=True, listed_on=iso(row["listed_on"]))
        return _film(row), record

    if layout == _OWN:
        read_places = set(map(table.place, columns.values()))
        if unread := [
            values.line(name) for n, name in enumerate(table.header) if n not in read_places and name.strip()
        ]:
            hint = " To publish one as your reviews, call it review and import again." * (
                table.place(columns["review"]) is None
            )
            table.job.tally.notes.append(
                f"Columns of {table.file.name} that were not read: {', '.join(unread[:20])}.{hint}"
            )
    return History(layout.name, gathered(table.parse_rows(rows, read_row), appended))


def _is_tv(table: Table, row: Row) -> bool:
    found = bool(_NOT_A_FILM.search(row["kind"].strip())) or "/tv/" in row["url"].lower()
    table.job.tally.counts["tv_left_out"] += found
    return found


def _scale(table: Table, cells: list[str]) -> float:
    place = table.place(_columns(table)["rating"])
    if place is None or table.job.scale:
        return table.job.scale or 5
    if (stated := _OUT_OF.fullmatch(table.headings[place])) and stated[1]:
        return float(stated[1])
    if "star" in table.headings[place] and all(re.fullmatch(r"[0-5]?", cell.strip()) for cell in cells):
        return 5
    return 100 if "%" in table.header[place] else scores.evident_scale(table, cells)


def _film(row: Row) -> Wanted:
    imdb = values.imdb_id(row["imdb"]) or (values.imdb_id(row["url"]) if "imdb." in row["url"].lower() else "")
    tmdb = values.key(row["tmdb"])
    written = values.without_html(unguarded(row["title"])).strip() or imdb
    title, year = dated(values.title(written), values.year(row["year"]))
    original = values.line(row["original_title"])
    film = Film(
        0,
        title,
        original if original != title else "",
        year,
        values.genres(row["genres"], only_known=True),
        values.people(re.sub(" & | and |;", ",", unguarded(row["directors"]))),
        runtime=_read_or_none(values.minutes, row["runtime"]),
    )
    return Wanted(film, tuple(id for id in (("imdb", imdb), ("tmdb", tmdb if tmdb.isdecimal() else "")) if id[1]))


def _read_or_none(read: Callable[[str], T], cell: str) -> T | None:
    """For a cell that is not worth the loss of its row."""
    try:
        return read(cell)
    except ValueError:
        return None


def _drop_vague_dates(table: Table, rows: list[tuple[int, Row]], iso: Callable[[str], str | None]) -> None:
    """Such as `2019` or `last summer`."""
    dropped = []
    for (line, row), name in product(rows, _DATES):
        if not values.is_blank(row[name]) and not _read_or_none(iso, row[name]):
            dropped.append(f"line {line} ({values.shown(row[name])})")
            row[name] = ""
    if dropped:
        listed = ", ".join(dropped[:5]) + f" and {len(dropped) - 5:,} more" * (len(dropped) > 5)
        table.job.tally.notes.append(f"Kept without a date, as {table.file.name} gives no day: {listed}.")


def _record(row: Row, iso: Callable[[str], str | None], scale: float, unseen: bool, html: bool) -> Record:
    """`unseen` says how to take a row that shows no sign of a viewing."""
    rating, watched, rated_on = scores.stars(row["rating"], scale), iso(row["watched"]), iso(row["rated_on"])
    text = values.review(values.without_html(row["review"]) if html else unguarded(row["review"]).strip())
    liked, listed, hidden, rewatch, spoiler = (
        bool(values.flag(row[name])) for name in ("liked", "watchlist", "hidden", "rewatch", "spoiler")
    )
    seen = values.flag(row["seen"])
    if seen is None:
        seen = bool(rating or liked or rewatch) or not (listed or hidden or (unseen and not watched))
    if not seen and not rating:
        return Record(watchlist=not hidden, listed_on=None if hidden else iso(row["listed_on"]), hidden=hidden)
    entry = Entry(watched or rated_on, rating, text, values.tags(unguarded(row["tags"])), spoiler, rewatch)
    entries = (entry,) if watched or text or entry.tags else ()
    return Record(rating, (rated_on or watched) if rating else None, True, liked, listed, None, hidden, entries)


def _exported_record(row: Row, iso: Callable[[str], str | None]) -> Record:
    seen, liked, listed, hidden, spoiler, rewatch = (
        bool(values.flag(row[name])) for name in ("seen", "liked", "watchlist", "hidden", "spoiler", "rewatch")
    )
    text, tags = values.review(unguarded(row["review"])), values.tags(unguarded(row["tags"]))
    entry = Entry(iso(row["watched"]), scores.stars(row["entry_rating"], 5), text, tags, spoiler, rewatch)
    entries = (entry,) if row["entry"].strip() or entry != Entry() else ()
    rating = scores.stars(row["rating"], 5)
    return Record(rating, iso(row["rated_on"]), seen, liked, listed, iso(row["listed_on"]), hidden, entries)
