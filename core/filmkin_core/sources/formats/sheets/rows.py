"""Reading one row of a history, whose cells are named by the fields in fields.py."""

import re
from typing import NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.records import Entry, Record
from filmkin_core.sources.imported import HistoryItem, SourceFilm
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.dates import IsoDateReader
from filmkin_core.sources.parsing.formulas import unguarded
from filmkin_core.sources.parsing.tables import Row, SourceTable
from filmkin_core.sources.parsing.titles import dated

NOT_A_FILM = re.compile(
    r"s[eé]ri[ea]|[eé]pis[oó]d|folge|aflevering|season|^(tv ?)?show$|^tv$|tv ?(special|short)|special[e]? tv|podcast"
    r"|odcinek|v[ií]deo ?(game|gioco|juego|jogo|spiel)|jeu vidéo|सीरीज़|एपिसोड"
    r"|^(e-?|audio|comic ?)?books?$|^(board ?)?games?$|^(novel|album|manga|comic|music|documentary series)s?$",
    re.I,
)


class SheetConventions(NamedTuple):
    """What the whole table settles about reading each row."""

    date: IsoDateReader
    scale: float
    unseen_by_default: bool  # how to take a row that shows no sign of a viewing
    html_reviews: bool = False


def read_row(row: Row, conventions: SheetConventions) -> HistoryItem:
    record = read_record(row, conventions)
    return read_film(row), record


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
        runtime=values.read_or_none(values.minutes, row["runtime"]),
    )
    return SourceFilm(film, tuple(id for id in (("imdb", imdb), ("tmdb", tmdb if tmdb.isdecimal() else "")) if id[1]))


def read_record(row: Row, conventions: SheetConventions) -> Record:
    rating = scores.stars(row["rating"], conventions.scale)
    watched, rated_on = conventions.date(row["watched"]), conventions.date(row["rated_on"])
    review = values.without_html(row["review"]) if conventions.html_reviews else unguarded(row["review"]).strip()
    text = values.review(review)
    flags = read_flags(row, "liked", "watchlist", "hidden", "rewatch", "spoiler")
    seen = values.flag(row["seen"])
    if seen is None:
        set_aside = flags["watchlist"] or flags["hidden"] or (conventions.unseen_by_default and not watched)
        seen = flags["liked"] or flags["rewatch"] or not set_aside
    tags = values.tags(unguarded(row["tags"]))
    if not seen and not rating:
        notes = (Entry(text=text, tags=tags, spoiler=flags["spoiler"]),) if text or tags else ()
        if flags["hidden"]:
            return Record(hidden=True, entries=notes)
        return Record(watchlist=True, listed_on=conventions.date(row["listed_on"]) or watched, entries=notes)
    entry = Entry(
        date=watched or rated_on,
        rating=rating,
        text=text,
        tags=tags,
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


def is_escaped(table: SourceTable) -> bool:
    return table.has("imdbid", "tmdbid", "title") and (table.has("directors") or "\\" in table.file.head)


def is_tv(table: SourceTable, row: Row) -> bool:
    found = bool(NOT_A_FILM.search(row["kind"].strip())) or "/tv/" in row["url"].lower()
    table.context.report.counts["tv_left_out"] += found
    return found
