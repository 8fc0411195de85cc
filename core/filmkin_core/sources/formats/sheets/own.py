"""A history in the user's own spreadsheet or list, or in the layout of a site that Filmkin has no reader for."""

import re
from dataclasses import replace

from filmkin_core.errors import FilmkinError
from filmkin_core.sources.formats.datasets import plain
from filmkin_core.sources.formats.sheets import meanings, plausibility
from filmkin_core.sources.formats.sheets.catalogues import may_be_catalogue
from filmkin_core.sources.formats.sheets.choosing import OWN_COLUMNS, ColumnChoice, choose_columns, column_option, label
from filmkin_core.sources.formats.sheets.fields import DATES, RATING_HEADING
from filmkin_core.sources.formats.sheets.inference import sheet_columns
from filmkin_core.sources.formats.sheets.meanings import NumberedRows
from filmkin_core.sources.formats.sheets.rows import SheetConventions, is_escaped, is_tv, read_row
from filmkin_core.sources.imported import HistoryItem, ImportedHistory
from filmkin_core.sources.merging.records import appended, gathered
from filmkin_core.sources.parsing import scores, values
from filmkin_core.sources.parsing.dates import iso_date_reader
from filmkin_core.sources.parsing.statuses import status_named, status_of
from filmkin_core.sources.parsing.tables import TITLES, NumberedCells, Row, SourceTable
from filmkin_core.sources.questions import ImportAnswer, ImportQuestion, NotFilms
from filmkin_core.sources.report import ColumnReading, SheetReading
from filmkin_core.text.phrases import format_list, sampled

_NAMED_COLUMNS = 20  # in the note on those that were not read
_TOTALS = ("total", "sum", "average", "mean")
_WORD_OR_YEAR = re.compile(r"[^\W\d]|^(19\d|20[0-2])\d$")
_NOTES = re.compile(r"notes?|remarks?")
_RATED_BY_CHANCE = 0.1  # the share of the lines of any text that may end in a number
_SENTENCE = 3  # spaces in a cell that may be a review


def recognises(table: SourceTable) -> bool:
    """By a heading. Other tables are read too, where nothing else is there to import."""
    return not table.is_list and any(map(table.has, (*TITLES, *plain.FILMS["imdb"])))


def read(table: SourceTable) -> ImportedHistory:
    table = replace(table, typed=True, escape="\\" if is_escaped(table) else None)
    cells = _without_totals(table, table.personal_cells())
    choice = choose_columns(table, sheet_columns(table, cells))
    rows = _film_rows(table, cells, choice)
    table.context.report.sheets.append(_reading(table, choice))
    if choice.question:
        raise choice.question
    rows = meanings.with_stated_values(table, rows)
    meanings.settle_ratings(table, rows, choice)
    rows = meanings.with_statuses(table, rows)
    _ask_about_guesses(table, choice)
    date = iso_date_reader(table, rows, DATES)
    meanings.drop_vague_dates(table, rows, date)
    conventions = SheetConventions(date, _scale(table, choice, rows), _is_unseen_by_default(table, choice))
    _note_columns(table, choice)

    def read_item(row: Row) -> HistoryItem:
        if table.is_list and plausibility.is_no_title(row["title"]) and not table.context.force:
            raise ValueError(f"{values.shown(row['title'])} does not look like a title")
        return read_row(row, conventions)

    items = gathered(table.parse_rows(rows, read_item), appended)
    return ImportedHistory("a list" if table.is_list else "a spreadsheet", items)


def _without_totals(table: SourceTable, rows: list[NumberedCells]) -> list[NumberedCells]:
    """Such a row would spoil the evidence of the scale and of the columns."""

    def is_total(cells: list[str]) -> bool:
        filled = filter(str.strip, cells)
        return next(filled, "").strip(" :").lower() in _TOTALS and all(
            not _WORD_OR_YEAR.search(cell) for cell in filled
        )

    totals = {line for line, cells in rows if is_total(cells)}
    for line in totals:
        table.leave_out(line, "it is a total, not a film")
    return [(line, cells) for line, cells in rows if line not in totals]


def _film_rows(table: SourceTable, cells: list[NumberedCells], choice: ColumnChoice) -> NumberedRows:
    """The rows by field, without those that are something else. Refuses a table that is no history of films."""
    if not {"title", "imdb"} & choice.chosen.keys():
        raise NotFilms(
            f"{table.file.name} is in no layout that Filmkin knows, and no column of it looks like titles; name one"
            " with --column title=HEADING.",
            ImportAnswer("--column ", "then title=HEADING"),
        )
    _refuse_several_people(table, choice)
    blank, indices = dict.fromkeys(OWN_COLUMNS, ""), {name: column.index for name, column in choice.chosen.items()}
    rows = [(line, blank | {name: row[index] for name, index in indices.items()}) for line, row in cells]
    rows = [(line, row) for line, row in rows if not is_tv(table, row)]
    films = [(line, row) for line, row in rows if not plausibility.names_other_things(row["section"])]
    plausibility.refuse_other_things(table, [row for _, row in films])
    films = [(line, row) for line, row in films if table.context.force or not plausibility.is_series(table, row)]
    table.context.report.counts["tv_left_out"] += len(rows) - len(films)
    titled = "title" in choice.stated or (not table.is_list and table.has("title"))
    ratings = sum(bool(row["rating"]) for _, row in films)
    rated = "rating" not in choice.guessed and ratings > (_RATED_BY_CHANCE * len(films) if table.is_list else 0)
    plausibility.refuse_unknown_titles(table, [row for _, row in films], vouched_for=titled or rated)
    return films


def _refuse_several_people(table: SourceTable, choice: ColumnChoice) -> None:
    for column in choice.unread:
        if column.heading in plain.REVIEWS["user"] and len(set(column.cells)) > 1:
            raise FilmkinError(
                f"{table.file.name} holds the rows of several people ({column.examples}). As a data set, it needs a"
                f" movie_id column; if all the rows are yours, add {column_option('ignore', column)}."
            )


def _reading(table: SourceTable, choice: ColumnChoice) -> SheetReading:
    fields = {column: name for name, column in choice.chosen.items()}
    columns = tuple(
        ColumnReading(
            number=column.index + 1,
            heading=column.name,
            field=label(fields[column]) if column in fields else None,
            guessed=fields.get(column) in choice.guessed,
            examples=column.examples,
        )
        for column in choice.columns
        if column.cells
    )
    answers = []
    if (
        not {"rating", "watched", "seen", "status"} & {column.field for column in columns}
        and not table.context.watchlist
    ):
        answers.append(ImportAnswer("--watchlist", "these are films to see"))
    for column in choice.unread if choice.is_open("review") else ():
        if _NOTES.fullmatch(column.heading) or column.share(lambda cell: cell.count(" ") >= _SENTENCE) > 0.5:
            answers.append(ImportAnswer(column_option("review", column), "read it as your reviews"))
    return SheetReading(table.file.name, columns, may_be_catalogue(table) and not choice.stated, tuple(answers))


def _ask_about_guesses(table: SourceTable, choice: ColumnChoice) -> None:
    """Where even the heading of the titles is not known, a column that is not read may say anything."""
    context = table.context
    unsure = choice.guessed or ("title" in choice.inferred and choice.unread and not context.columns)
    if context.yes or context.confirming or not unsure:
        return
    proposal = " ".join(column_option(name, choice.chosen[name]) for name in choice.inferred)
    message = (
        f"Filmkin does not know the headings of {table.file.name}, and would read it as {proposal}."
        " Add --yes if that is right, or correct it with --column FIELD=HEADING."
    )
    if not context.dry_run:
        raise ImportQuestion(f"{message} --dry-run shows the result.")
    context.report.notes.append(message)


def _is_unseen_by_default(table: SourceTable, choice: ColumnChoice) -> bool:
    marks_seen = any(
        name in choice.chosen and (choice.chosen[name].cells or not table.is_list) for name in ("seen", "status")
    )
    if table.is_list and marks_seen:  # a list may mark only the films to see
        marks_seen = bool(choice.chosen["status"].share(lambda cell: status_of(cell) == "seen"))
    return table.context.watchlist or marks_seen or status_named(table.file.stem) == "watchlist"


def _scale(table: SourceTable, choice: ColumnChoice, rows: NumberedRows) -> float:
    """From the user, else from the heading, else from the values."""
    column, cells = choice.chosen.get("rating"), [row["rating"] for _, row in rows]
    if column is None or table.context.scale:
        return table.context.scale or 5
    if (stated := RATING_HEADING.fullmatch(column.heading)) and stated["scale"]:
        return float(stated["scale"])
    if stated := re.search(r"(?:/|\b[01] ?[-–] ?) ?(5|10|20|100)\b", column.name):
        return float(stated[1])
    if "star" in column.heading and all(re.fullmatch(r"[0-5]?", cell.strip()) for cell in cells):
        return 5
    return 100 if "%" in column.name else scores.evident_scale(table, cells)


def _note_columns(table: SourceTable, choice: ColumnChoice) -> None:
    """A dry run shows all this as a table."""
    context = table.context
    if context.previews:
        return
    if inferred := [
        f"{choice.chosen[name].name or 'column ' + choice.chosen[name].reference} as {label(name)}"
        for name in choice.inferred
    ]:
        context.report.notes.append(f"In {table.file.name}, read {format_list(inferred)}.")
    if unread := [column.name or f"column {column.reference}" for column in choice.unread]:
        context.report.notes.append(
            f"Columns of {table.file.name} that were not read: {sampled(unread, _NAMED_COLUMNS)}."
            " --column FIELD=HEADING reads one."
        )
