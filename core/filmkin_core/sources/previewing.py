"""What a dry run shows beside the counts."""

from collections.abc import Sequence

from filmkin_core.records import Record
from filmkin_core.sources.imported import ImportedDataSet, SourceFilm
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.matcher import FilmMatcher
from filmkin_core.sources.merging.personal import MatchedHistory
from filmkin_core.sources.parsing import values
from filmkin_core.sources.report import FilmReading
from filmkin_core.text.phrases import count

_SHOWN = 4  # films
_REVIEW_LENGTH = 40  # characters


def film_readings(histories: Sequence[MatchedHistory], index: FilmIndex) -> list[FilmReading]:
    """The first film of each status, so that none is overlooked, and then the first films."""
    items = [(*item, placed.film) for each in histories for item, placed in zip(each.items, each.shared, strict=True)]
    first_of_status = {_status(record): n for n, (_, record, _) in reversed(list(enumerate(items)))}
    shown = list(dict.fromkeys([*first_of_status.values(), *range(min(len(items), _SHOWN))]))[:_SHOWN]
    return [_reading(*items[n], index) for n in sorted(shown)]


def effect_of_data_sets(data_sets: Sequence[ImportedDataSet], index: FilmIndex) -> str:
    films = [film for data_set in data_sets for film in data_set.films]
    known = sum(match.position is not None for match in FilmMatcher(index, personal=False).match(films))
    reviews = sum(len(table.line) for data_set in data_sets for table in data_set.reviews)
    return (
        f"A data set changes the library for everyone, and /undo does not take it back. This one would add"
        f" {count(len(films) - known, 'film')}, may change the facts of {known:,}, and holds"
        f" {count(reviews, 'review')} by other people."
    )


def _reading(described: SourceFilm, record: Record, shared: int | None, index: FilmIndex) -> FilmReading:
    film = described.film if shared is None else index.films[index.position_of[shared]]
    review = values.line(record.reviews[0].text[: 2 * _REVIEW_LENGTH]) if record.reviews else ""
    return FilmReading(
        film=film.label,
        new=shared is None,
        status=_status(record),
        rating=record.rating,
        date=max((entry.date or "" for entry in record.entries), default="") or record.rated_on or record.listed_on,
        review=review if len(review) <= _REVIEW_LENGTH else f"{review[:_REVIEW_LENGTH]}…",
    )


def _status(record: Record) -> str:
    marks = {"seen": record.seen, "watchlist": record.watchlist, "hidden": record.hidden, "listed": bool(record.lists)}
    return next((name for name, marked in marks.items() if marked), "unseen")
