"""Netflix's two files: the viewing history of one profile, and the viewing activity of a whole account.

Neither gives years or ids, or says which titles are series.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from filmkin_core.records import Entry, Record
from filmkin_core.sources.imported import HistoryItem, ImportedHistory
from filmkin_core.sources.merging.records import appended, gathered
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.dates import iso_date_reader, local_date_reader
from filmkin_core.sources.parsing.documents import source_film
from filmkin_core.sources.parsing.files import File
from filmkin_core.sources.parsing.tables import Row, SourceTable, heading
from filmkin_core.sources.parsing.titles import title_keys
from filmkin_core.sources.questions import ImportAnswer, ImportQuestion
from filmkin_core.text.phrases import format_list, quoted

_ACTIVITY_COLUMNS = {
    "profile": ("profilename",),
    "watched": ("starttime",),
    "extra": ("supplementalvideotype",),
    **{name: (name,) for name in ("title", "duration", "bookmark")},
}
_NOT_NETFLIXS = ("year", "rating", "score", "stars", "review")  # columns that make a history its owner's spreadsheet
_ACTIVITY_FILE = Path("CONTENT_INTERACTION", "ViewingActivity.csv")  # in the export of an account

_SHORTEST_VIEWING = timedelta(minutes=40)  # the least length of a feature film
_SHORTEST_SITTING = timedelta(minutes=2)  # less is a preview or a slip, and dates no viewing
_LONGEST_PAUSE = timedelta(days=2)  # within a viewing, unless the film was resumed
_RESUMED_FROM = timedelta(minutes=10)  # into the film

_BREAK = re.compile(r"(?<!\s): ")  # French puts a space before a title's own colon, but not before Netflix's
_EPISODE = r"(?:[eé]pis[oó]d\w*|folge|aflevering|afl\.|avsnitt|afsnit|jakso|odcinek|cap[ií]tulo|bölüm|エピソード)"
_MARKED_EPISODE = re.compile(
    r"^\s*: "  # of a series that Netflix no longer has
    rf"|: {_EPISODE} ?\d+\b|\({_EPISODE} ?\d+\)\s*$|: (?:season|series) \d+\s*$"
    r"|\S: (?:[^:]*\d[^:]{0,12}|limited series|mini-?s[eé]+ri\w*|serie limitada|minidizi|specials?|collection): ",
    re.I,
)
_FEWEST_EPISODES = 3  # unmarked titles with one beginning that show a series
_NAMED = 20  # series or profiles in one message


def is_history(table: SourceTable) -> bool:
    """A spreadsheet may have these two columns too, so its name or an episode has to show that it is Netflix's."""
    if not table.has("title", "date") or any(map(table.has, _NOT_NETFLIXS)):
        return False
    if re.search("netflix.?viewing", table.file.stem):
        return True
    only_these = set(filter(None, table.headings)) == {"title", "date"}
    return only_these and any(_MARKED_EPISODE.search(values.line(title)) for title in table.peek(("title",)))


def is_activity(table: SourceTable) -> bool:
    return table.has("profilename", "starttime", "duration", "title")


def is_set_aside(file: File, beside: set[Path]) -> bool:
    """The rest of an account's export, such as its bills and addresses, is never opened."""
    activity = file.path.parent.parent / _ACTIVITY_FILE
    return activity in beside and file.path != activity and file.path.parent.name.isupper()


def read_history(table: SourceTable) -> ImportedHistory:
    rows = table.personal_rows({"title": ("title",), "watched": ("date",)})
    day = iso_date_reader(table, rows, ("watched",))  # episodes too may show the order of day and month
    items = table.parse_rows(_films(table, rows), lambda row: _viewing(row["title"], day(row["watched"])))
    if unread := [values.line(name) for name in table.header if heading(name) not in ("title", "date", "")]:
        table.context.report.notes.append(f"Columns of {table.file.name} that were not read: {format_list(unread)}.")
    return ImportedHistory("a Netflix viewing history", gathered(items, appended))


@dataclass(frozen=True)
class _Sitting:
    line: int
    day: date
    duration: timedelta
    resumed: bool


def read_activity(table: SourceTable) -> ImportedHistory:
    rows = _of_one_profile(table)
    day = local_date_reader(table, rows, ("watched",), assume_utc=True)
    features = [(line, row) for line, row in rows if values.is_blank(row["extra"])]
    table.context.report.counts["tv_left_out"] += len(rows) - len(features)
    sittings = defaultdict(list)
    for line, row in _films(table, features):
        try:
            sittings[values.title(row["title"])].append(_sitting(line, row, day(row["watched"])))
        except ValueError as reason:
            table.leave_out(line, reason)
    items = []
    for title, each in sittings.items():
        for viewing in _viewings(each):
            played = sum((sitting.duration for sitting in viewing), timedelta())
            if played < _SHORTEST_VIEWING:
                table.leave_out(viewing[0].line, f"{values.shown(title)} played for only {played}")
            else:
                last = [sitting for sitting in viewing if sitting.duration >= _SHORTEST_SITTING] or viewing
                items.append(_viewing(title, last[-1].day.isoformat()))
    return ImportedHistory("Netflix viewing activity", gathered(items, appended))


def _viewing(title: str, day: str | None) -> HistoryItem:
    return source_film(title), Record(seen=True, entries=(Entry(date=day),) if day else ())


def _of_one_profile(table: SourceTable) -> list[tuple[int, Row]]:
    profiles = defaultdict(list)
    for line, row in table.personal_rows(_ACTIVITY_COLUMNS):
        profiles[values.line(row["profile"]).casefold()].append((line, row))
    wanted = table.context.profile
    if not wanted and len(profiles) <= 1:
        return next(iter(profiles.values()), [])
    if wanted and (chosen := profiles.get(values.line(wanted).casefold())):
        if len(profiles) > 1:
            table.context.report.notes.append(f"Only the profile {values.shown(wanted)} was read.")
        return chosen
    problem = f"has no profile called {values.shown(wanted)}" if wanted else "holds several profiles"
    names = [values.line(row["profile"]) for (_, row), *_ in profiles.values()][:_NAMED]
    raise ImportQuestion(
        f"{table.file.name} {problem}; say which is yours with --profile NAME."
        f" It has {format_list(list(map(values.shown, names))) or 'none'}.",
        *(ImportAnswer(f"--profile {quoted(name)}") for name in names),
    )


def _sitting(line: int, row: Row, day: str | None) -> _Sitting:
    if day is None or (duration := _duration(row["duration"])) is None:
        raise ValueError("it needs a start time, and a duration such as 01:30:00")
    resumed = (_duration(row["bookmark"]) or duration) - duration >= _RESUMED_FROM
    return _Sitting(line, date.fromisoformat(day), duration, resumed)


def _duration(cell: str) -> timedelta | None:
    parts = re.fullmatch(r"(\d{1,3}):(\d\d):(\d\d)", cell.strip())
    return parts and timedelta(hours=int(parts[1]), minutes=int(parts[2]), seconds=int(parts[3]))


def _viewings(sittings: Sequence[_Sitting]) -> Iterator[list[_Sitting]]:
    """A film that was watched in several sittings was seen once."""
    first, *later = sorted(sittings, key=lambda sitting: (sitting.day, -sitting.line))  # the file has the latest first
    viewing = [first]
    for sitting in later:
        if sitting.day - viewing[-1].day > _LONGEST_PAUSE and not sitting.resumed:
            yield viewing
            viewing = []
        viewing.append(sitting)
    yield viewing


def _films(table: SourceTable, rows: list[tuple[int, Row]]) -> list[tuple[int, Row]]:
    """The rows that are not episodes. A title that the library has is a film, whatever it looks like."""
    for _, row in rows:
        row["title"] = values.line(row["title"])
    parted = list({row["title"]: None for _, row in rows if ": " in row["title"]})
    library = table.context.library_titles() if parted else {}
    known = {title for title, key in zip(parted, title_keys(parted), strict=True) if key in library}
    marked = {title for title in parted if title not in known and _MARKED_EPISODE.search(title)}
    series = _unmarked_series([title for title in parted if title not in marked], known)
    if series:
        more = ", …" if len(series) > _NAMED else ""
        names = ", ".join(list(series)[:_NAMED])
        table.context.report.notes.append(f"Taken for series, as several titles begin alike: {names}{more}.")
    episodes = marked.union(*series.values())
    films = [(line, row) for line, row in rows if row["title"] not in episodes]
    table.context.report.counts["tv_left_out"] += len(rows) - len(films)
    return films


def _unmarked_series(titles: Sequence[str], known: set[str]) -> dict[str, set[str]]:
    """A series of one season reads `Show: Episode`. So does a run of films, but then the library has one of them."""
    alike = defaultdict(set)
    for title in titles:
        alike[_BREAK.split(title)[0]].add(title)
    return {
        name: each - known
        for name, each in alike.items()
        if len(each) >= _FEWEST_EPISODES and len(each - known) > _FEWEST_EPISODES * len(each & known)
    }
