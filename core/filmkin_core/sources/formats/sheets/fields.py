"""What a column of a history can hold, and the headings that it usually has."""

import re

from filmkin_core.sources.formats.datasets import plain
from filmkin_core.sources.parsing.tables import SourceTable

OPINIONS = {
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
COLUMNS = OPINIONS | {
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
DATES = ("rated_on", "watched", "listed_on")
RATING_HEADING = re.compile(
    r"(?:my|your)?(?:rating|score|stars?)+(?:outof|of|[01]to|[01]|05)??(?P<scale>4|5|10|20|100)?(?:stars)?"
)


def usual_columns(table: SourceTable) -> dict[str, tuple[str, ...]]:
    """With this table's spellings of a rating, such as `Rating (1-10)`."""
    return COLUMNS | {"rating": (*COLUMNS["rating"], *filter(RATING_HEADING.fullmatch, table.headings))}
