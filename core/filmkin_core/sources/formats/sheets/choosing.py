"""Which column of the user's own sheet holds what: as they say, else by its heading, else by its cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from filmkin_core.errors import FilmkinError
from filmkin_core.sources.formats.sheets import inference
from filmkin_core.sources.formats.sheets.fields import COLUMNS, RATING_HEADING
from filmkin_core.sources.formats.sheets.inference import SheetColumn
from filmkin_core.sources.parsing.tables import SourceTable, heading
from filmkin_core.sources.questions import ImportAnswer, ImportQuestion
from filmkin_core.text.phrases import format_list, quoted

OWN_COLUMNS = {name: headings for name, headings in COLUMNS.items() if not name.startswith("entry")} | {
    "status": ("status", "watchstatus", "watchedstatus", "state"),
    "section": ("section",),
}
_LABELS = {"watched": "date", "rated_on": "rated", "listed_on": "added", "kind": "type", "directors": "director"}
_IGNORE = "ignore"


def label(name: str) -> str:
    """A field as --column names it."""
    return _LABELS.get(name, name.replace("_", "-"))


def column_option(name: str, column: SheetColumn) -> str:
    return f"--column {label(name)}={quoted(column.reference)}"


@dataclass
class ColumnChoice:
    columns: list[SheetColumn]
    chosen: dict[str, SheetColumn] = field(default_factory=dict)  # by field
    stated: set[str] = field(default_factory=set)  # the fields that the user named
    ignored: list[SheetColumn] = field(default_factory=list)
    inferred: list[str] = field(default_factory=list)  # the fields that only their cells show
    guessed: list[str] = field(default_factory=list)  # those of them that need a yes
    question: ImportQuestion | None = None

    @property
    def unread(self) -> list[SheetColumn]:
        taken = [*self.chosen.values(), *self.ignored]
        return [column for column in self.columns if column.cells and column not in taken]

    def is_open(self, name: str) -> bool:
        return name not in self.chosen and name not in self.stated

    def infer(self, name: str, column: SheetColumn | None, sure: bool = True) -> None:
        if column and self.is_open(name):
            self.chosen[name] = column
            self.inferred.append(name)
            if not sure:
                self.guessed.append(name)


def choose_columns(table: SourceTable, columns: list[SheetColumn]) -> ColumnChoice:
    choice = ColumnChoice(columns)
    _take_stated(table, choice)
    _take_by_heading(table, choice)
    if not table.is_list:
        _infer_film(table, choice)
        _choose_rating(table, choice)
        _infer_viewing(choice)
    return choice


def _take_stated(table: SourceTable, choice: ColumnChoice) -> None:
    """A later option overrides an earlier one. One that names no column here may be meant for another table."""
    for option in table.context.columns:
        name, reference = _parsed(option)
        column = _referred_to(reference, choice.columns)
        if reference and column is None:
            continue
        table.context.used.add(option)
        choice.chosen = {each: held for each, held in choice.chosen.items() if each != name and held is not column}
        choice.stated.add(name)
        if column and name == _IGNORE:
            choice.ignored.append(column)
        elif column:
            choice.chosen[name] = column


def _parsed(option: str) -> tuple[str, str]:
    written, equals, reference = option.partition("=")
    names = {each: name for name, headings in OWN_COLUMNS.items() for each in headings}
    names |= {heading(label(name)): name for name in (*OWN_COLUMNS, _IGNORE)}
    if not equals or heading(written) not in names:
        fields = ", ".join(sorted(map(label, OWN_COLUMNS)))
        raise FilmkinError(f"--column takes FIELD=HEADING, where FIELD is {_IGNORE} or one of {fields}.")
    return names[heading(written)], reference.strip()


def _referred_to(reference: str, columns: list[SheetColumn]) -> SheetColumn | None:
    def candidates() -> Iterator[SheetColumn]:
        yield from (column for column in columns if column.reference == reference)
        yield from (column for column in columns if str(column.index + 1) == reference)
        yield from (column for column in columns if column.heading and column.heading == heading(reference))

    return next(candidates(), None)


def _take_by_heading(table: SourceTable, choice: ColumnChoice) -> None:
    for name, headings in OWN_COLUMNS.items():
        if not choice.is_open(name) or (name == "rating" and not table.is_list):
            continue
        taken = [*choice.chosen.values(), *choice.ignored]
        free = [column for column in choice.columns if column not in taken]
        if named := next(filter(None, ([each for each in free if each.heading == one] for one in headings)), None):
            choice.chosen[name] = named[0]
            if len(named) > 1:
                choice.question = _which(table, name, named, f"has two columns called {named[0].name}")


def _infer_film(table: SourceTable, choice: ColumnChoice) -> None:
    """What the library confirms needs no yes."""
    choice.infer("imdb", inference.imdb_ids(choice.unread))
    choice.infer("kind", inference.kinds(choice.unread))
    if choice.is_open("title") and (choice.unread or "imdb" not in choice.chosen):
        column, sure = inference.titles(choice.unread, table.context.library_titles())
        if sure or "imdb" not in choice.chosen:
            choice.infer("title", column, sure)
    if choice.is_open("year") and "title" in choice.chosen:
        choice.infer("year", *inference.years(choice.unread, choice.chosen["title"], table.context.library_titles))


def _choose_rating(table: SourceTable, choice: ColumnChoice) -> None:
    """A column called rating may be a site's average, so a rival stops the import unless one is called the user's."""
    if not choice.is_open("rating"):
        return
    named = [
        each for each in choice.unread if each.heading in COLUMNS["rating"] or RATING_HEADING.fullmatch(each.heading)
    ]
    named = [each for each in named if re.match("my|you", each.heading)] or named
    candidates = [each for each in named if inference.has_scores(each)] or list(named)
    if not named or all(map(inference.looks_averaged, candidates)):
        candidates += [each for each in inference.scores(choice.unread) if each not in candidates]
    if len(candidates) > 1:
        choice.question = _which(table, "rating", candidates, "has several columns that could hold your ratings")
    elif named:
        choice.chosen["rating"] = candidates[0]
    elif candidates:
        choice.infer("rating", candidates[0], sure=False)


def _infer_viewing(choice: ColumnChoice) -> None:
    """Beside headings that are all known, one more column of dates is likely to be something else."""
    foreign = bool({"title", "rating"} & {*choice.inferred, *choice.stated})
    if foreign and not {"watched", "rated_on"} & choice.chosen.keys():
        column = inference.dates(choice.unread, choice.chosen.get("year"))
        choice.infer("watched", column, sure="rating" in choice.chosen)
    if all(map(choice.is_open, ("seen", "status", "watchlist"))):
        signs = [choice.chosen[name] for name in ("rating", "watched", "rated_on") if name in choice.chosen]
        choice.infer("status", inference.statuses(choice.unread, signs, foreign), sure=False)


def _which(table: SourceTable, name: str, columns: list[SheetColumn], problem: str) -> ImportQuestion:
    answers = [ImportAnswer(column_option(name, column), column.examples) for column in columns]
    options = format_list([f"{answer.options} ({answer.hint})" for answer in answers], "or")
    none = ImportAnswer(f"--column {label(name)}=", "none of them")
    return ImportQuestion(f"{table.file.name} {problem}; say which to read, with {options}.", *answers, none)
