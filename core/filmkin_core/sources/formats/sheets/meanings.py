"""What the cells of the user's own sheet say of each film. One that is not understood never means that it was seen."""

import re
from collections import defaultdict
from collections.abc import Iterable

from filmkin_core.errors import FilmkinError
from filmkin_core.sources.formats.sheets.choosing import ColumnChoice
from filmkin_core.sources.formats.sheets.fields import DATES
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.dates import IsoDateReader, is_date
from filmkin_core.sources.parsing.statuses import status_named, status_of
from filmkin_core.sources.parsing.tables import Row, SourceTable
from filmkin_core.sources.questions import ImportAnswer, ImportQuestion
from filmkin_core.text.phrases import quoted, sampled

NumberedRows = list[tuple[int, Row]]

_MEANINGS = ("seen", "watchlist", "skip")
_VAGUE_DATE = re.compile(r"(\d\d?\.? (\w+ ){0,2})?(\w+[ /.-])?(19|20)\d\d([/.-]\d\d?)?")  # 2019, or 3 août 2019
_NO_STATUS = "--column status= --column seen="
_OFFERED_VALUES = 3
_UNRATED_ZEROS = 0.2  # the share of ratings from which 0 stands for none


def with_stated_values(table: SourceTable, rows: NumberedRows) -> NumberedRows:
    """Applies --value."""
    stated = {}
    for option in table.context.values:
        text, equals, meaning = option.rpartition("=")
        meaning = meaning.strip().lower()
        rating = values.read_or_none(scores.score, meaning)
        if not (equals and text.strip()) or not (meaning in _MEANINGS or rating):
            raise FilmkinError("--value takes TEXT=MEANING, where MEANING is seen, watchlist, skip or a rating.")
        stated[values.line(text).casefold()] = option, meaning
    for _, row in rows if stated else ():
        for name in ("section", "kind", "watched", "seen", "status", "rating"):
            if found := stated.get(values.line(row[name]).casefold()):
                option, meaning = found
                table.context.used.add(option)
                row[name] = ""
                if meaning == "skip":
                    row["skip"] = option
                else:
                    row["status" if meaning in _MEANINGS else "rating"] = meaning
    for line, row in rows:
        if "skip" in row:
            table.leave_out(line, f"you said {values.shown(row['skip'])}")
    return [(line, row) for line, row in rows if "skip" not in row]


def settle_ratings(table: SourceTable, rows: NumberedRows, choice: ColumnChoice) -> None:
    """Asks about a column that holds no ratings, and takes a 0 that many rows have for none."""
    cells = [row["rating"] for _, row in rows if not values.is_blank(row["rating"])]
    written = {cell: values.read_or_none(scores.score, cell) for cell in set(cells)}
    if 2 * len(odd := [cell for cell in cells if not written[cell] and not status_of(cell)]) > len(cells):
        name = choice.chosen["rating"].reference
        raise ImportQuestion(
            f"The column {name} of {table.file.name} holds {values.shown(odd[0])}, which is not a rating; say what"
            f" each value is, as with {_value_option(odd[0], '4/5')}, or add --column rating= to read no ratings.",
            ImportAnswer("--column rating=", "read no ratings"),
            ImportAnswer("--value ", "then TEXT=RATING"),
        )
    zeros = {cell for cell, score in written.items() if score and not score.value}
    many = sum(cell in zeros for cell in cells) >= max(2, _UNRATED_ZEROS * len(cells))
    for _, row in rows:
        cell = row["rating"]
        if cell in zeros and (many or "watchlist" in (status_of(row["status"]), status_of(row["seen"]))):
            row["rating"] = ""
        elif cell in written and not written[cell] and status_of(cell):
            row["status"], row["rating"] = row["status"] or cell, ""
    if many:
        table.context.report.notes.append(f"In {table.file.name}, a rating of 0 was read as no rating.")


def with_statuses(table: SourceTable, rows: NumberedRows) -> NumberedRows:
    """Puts yes, no or a blank in each row's `seen`. A row that has only words which are not understood is left out."""
    unknown = defaultdict[str, NumberedRows](list)
    contradicted, understood = [], False
    for line, row in rows:
        cells = _status_cells(row)
        statuses = {status_of(cell) for cell in cells}
        understood |= bool(statuses - {None})
        if "watchlist" in statuses and _is_rated(row):
            contradicted.append(f"line {line}")
            row["rating"] = ""
        if None in statuses and "watchlist" not in statuses:
            unknown[next(cell for cell in cells if not status_of(cell))].append((line, row))
        if not statuses and not _is_rated(row) and not row["watched"]:
            statuses = {status_named(row["section"])} - {None}
        row["seen"] = "no" if "watchlist" in statuses else "yes" if statuses else ""
    if contradicted:
        table.context.report.notes.append(
            f"Put on the watchlist without their ratings, as {table.file.name} says that they were not seen:"
            f" {sampled(contradicted)}."
        )
    unsigned = {line: cell for cell, its in unknown.items() for line, row in its if not _shows_viewing(row)}
    if unsigned and not understood and sum(map(len, unknown.values())) > len(rows) / 2:
        raise _what_do_they_mean(table, unknown)
    for line, cell in unsigned.items():
        table.leave_out(
            line, f"{values.shown(cell)} is not understood; {_value_option(cell, 'seen')} or =watchlist says"
        )
    if kept := [
        f"line {line} ({values.shown(cell)})"
        for cell, its in unknown.items()
        for line, _ in its
        if line not in unsigned
    ]:
        table.context.report.notes.append(f"Kept as seen by their ratings, though not understood: {sampled(kept)}.")
    return [(line, row) for line, row in rows if line not in unsigned]


def drop_vague_dates(table: SourceTable, rows: NumberedRows, date: IsoDateReader) -> None:
    """Such as `2019` or `last summer`."""
    dropped = []
    for line, row in rows:
        for name in DATES:
            if row[name] and not values.is_blank(row[name]) and not values.read_or_none(date, row[name]):
                dropped.append(f"line {line} ({values.shown(row[name])})")
                row[name] = ""
    if dropped:
        table.context.report.notes.append(
            f"Kept without a date, as {table.file.name} gives no day: {sampled(dropped)}."
        )


def _status_cells(row: Row) -> list[str]:
    """A column called Watched may hold dates instead of yes and no, and a column of dates may hold `not yet`."""
    if _is_day(row["seen"]):
        row["watched"], row["seen"] = row["watched"] or row["seen"], "yes"
    cells = [row["status"], row["seen"]]
    if row["watched"] and not _is_day(row["watched"]):
        stated = not all(map(values.is_blank, cells))
        if status_of(row["watched"]) or not (stated or _is_rated(row)):
            cells.append(row["watched"])
            row["watched"] = ""
    return [cell.strip() for cell in cells if cell and not values.is_blank(cell)]


def _is_day(cell: str) -> bool:
    return bool(cell) and (is_date(cell, serial=True) or bool(_VAGUE_DATE.fullmatch(cell.strip())))


def _is_rated(row: Row) -> bool:
    return not values.is_blank(row["rating"])


def _shows_viewing(row: Row) -> bool:
    """A date does not: it may be the day that the film was listed or given up."""
    return _is_rated(row) and bool((score := values.read_or_none(scores.score, row["rating"])) and score.value)


def _what_do_they_mean(table: SourceTable, unknown: dict[str, NumberedRows]) -> ImportQuestion:
    """Proposes that the values of rated rows mean seen."""
    commonest = sorted(unknown, key=lambda cell: -len(unknown[cell]))[:_OFFERED_VALUES]
    rated = [cell for cell in commonest if any(_shows_viewing(row) for _, row in unknown[cell])]

    def answer(seen: Iterable[str]) -> ImportAnswer:
        return ImportAnswer(
            " ".join(_value_option(cell, "seen" if cell in seen else "watchlist") for cell in commonest)
        )

    answers = [answer(rated)] if rated else [answer([cell]) for cell in commonest]
    return ImportQuestion(
        f"Filmkin does not know whether {sampled(list(map(values.shown, unknown)))} in {table.file.name} means seen;"
        f" say so, as with {answers[0].options}, or add {_NO_STATUS} to take every row as seen.",
        *answers,
        ImportAnswer(_NO_STATUS, "every row was seen"),
    )


def _value_option(cell: str, meaning: str) -> str:
    return f"--value {quoted(f'{values.line(cell)[:100]}={meaning}')}"
