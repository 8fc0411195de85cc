"""Putting a person's history on their shelf."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import NamedTuple

from filmkin_core.records import Entry, ListHeading, ListItems, Record
from filmkin_core.sources.imported import HistoryItem, ImportedHistory, SourceFilm
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.merging.edits import edited, file_edits, is_new_version
from filmkin_core.sources.merging.lists import ListImport, merged_items
from filmkin_core.sources.merging.moves import by_film
from filmkin_core.sources.merging.placing import (
    Placement,
    RowAliases,
    add_own_films,
    chosen_or_sure,
    described_by,
    identity,
    placements,
)
from filmkin_core.sources.merging.records import accumulated, applied, combined, gathered, offered_by, without
from filmkin_core.sources.merging.rematching import follow_aliases
from filmkin_core.sources.report import ReportBuilder
from filmkin_core.store import imports
from filmkin_core.store.lists.origins import save_origins
from filmkin_core.store.matches import rows as stored
from filmkin_core.store.matches.rows import ImportedFile, MatchedRow
from filmkin_core.store.people.stances import StanceChanges
from filmkin_core.store.reference import personal_reference
from filmkin_core.store.shelf import Shelf
from filmkin_core.text.phrases import sampled

_BLANK = Record()


@dataclass(frozen=True)
class MatchedHistory:
    """All that an import read in one format, and what each item is among the shared films."""

    format: str
    items: list[HistoryItem]
    shared: list[Placement]
    lists: list[ListHeading]


class _Line(NamedTuple):
    """What this import says in a row."""

    row: MatchedRow
    record: Record
    format: str
    new_version: bool  # whether its file is a new version of one that had the film


def match_histories(histories: Sequence[ImportedHistory], index: FilmIndex) -> list[MatchedHistory]:
    """The slow part, which needs no transaction."""
    by_format = defaultdict[str, list[HistoryItem]](list)
    lists = defaultdict[str, dict[str, ListHeading]](dict)
    for history in histories:
        by_format[history.format] += history.items
        lists[history.format] |= history.lists
    distinct = {format: gathered(items, combined) for format, items in by_format.items()}
    return [
        MatchedHistory(format, items, placements(index, items), list(lists[format].values()))
        for format, items in distinct.items()
    ]


class HistoryImport:
    """One step that can be undone. If it would change nothing, nothing is written. For use inside a transaction."""

    def __init__(self, shelf: Shelf, histories: Sequence[MatchedHistory], name: str, force: bool = False) -> None:
        """`name` is that of the files, which helps to tell a corrected file from another.

        `force` brings back the lists that the user has deleted.
        """
        shelf.revision()  # fails if the account has been deleted meanwhile
        self._shelf, self._name = shelf, name
        self._lists = ListImport(shelf, restore_deleted=force)
        self._histories = [
            replace(each, items=self._lists.keyed(each.format, each.lists, each.items)) for each in histories
        ]
        self._db, self._person = shelf.db, shelf.person
        self._label = " and ".join(history.format for history in histories)
        self._rows, self._files = stored.import_history(self._db, self._person)
        self._merges = stored.merges(self._db, self._person)
        self._new_rows: list[MatchedRow] = []
        self._new_films: set[int] = set()
        self._versions = defaultdict[str, dict[int, Record]](dict)  # for each format, those of the rows that change

    def save(self, report: ReportBuilder, publish: bool, stances: StanceChanges) -> None:
        lines = [line for history in self._histories for line in self._lines(history)]
        if self._new_rows:
            follow_aliases(self._shelf, self._rows, self._new_rows)
        before, after = self._shelf.records(), {}
        rows_on, lines_on = by_film(self._rows.values()), defaultdict(list)
        for line in lines:
            lines_on[line.row.film].append(line)
        list_items = _list_items(before, lines, rows_on)
        for film, its_lines in lines_on.items():
            kept, new = before.get(film, _BLANK), reduce(combined, (line.record for line in its_lines))
            record = self._imported(kept, new, its_lines, rows_on[film])
            if new.lists:
                record = replace(record, lists=list_items[film])
            if film in self._new_films:
                record = replace(record, added=True)
            after[film] = _with_published(record, new) if publish else record
            report.counts["private_reviews"] += len(_private_reviews(after[film], new))
            _count(report, new, "unchanged" if after[film] == kept else "updated" if film in before else "added")
        report.counts["unknown_films"] = len(after.keys() & imports.user_described_films(self._db))
        for film, items in list_items.items():  # films that the file lacks may have moved down
            if Record(lists=items).lists != (record := after.get(film) or before[film]).lists:
                after[film] = replace(record, lists=items)
        self._report_lists(report)
        changes_records = any(record != before.get(film, _BLANK) for film, record in after.items())
        if changes_records or self._lists.changed_headings or stances:
            self._write(after, lines, stances)

    def _report_lists(self, report: ReportBuilder) -> None:
        report.counts["lists"] = sum(len(history.lists) for history in self._histories) - len(self._lists.left_deleted)
        report.counts["changed_lists"] = len(self._lists.changed_headings)
        if names := sampled(self._lists.left_deleted):
            report.notes.append(f"Lists that you deleted here were left out: {names}. --force brings them back.")

    @cached_property
    def _source(self) -> int:
        return imports.personal_source(self._db, self._label)

    def _write(self, records: dict[int, Record], lines: Sequence[_Line], stances: StanceChanges) -> None:
        label, lists = f"the import of {self._label}", self._lists.changed_headings
        self._shelf.change(label, records, lambda film, _: records[film], self._source, lists=lists, stances=stances)
        change = self._shelf.latest_change_id()
        save_origins(self._db, change, self._lists.origins)
        stored.save_rows(self._db, self._person, self._new_rows)
        for history in self._histories:
            numbers = [line.row.number for line in lines if line.format == history.format]
            file = ImportedFile(change, history.format, self._name, numbers)
            stored.save_file(self._db, file, self._versions[history.format])

    # Which film

    def _lines(self, history: MatchedHistory) -> list[_Line]:
        """A row that an earlier import had stays where it went, or where the user has put it since."""
        known = {identity(described_by(row)): row for row in self._rows.values()}
        new = [n for n, (described, _) in enumerate(history.items) if identity(described) not in known]
        added = self._add_rows([history.items[n][0] for n in new], self._placed(history, new)) if new else []
        known |= {identity(described_by(row)): row for row in added}
        rows = [(known[identity(described)], record) for described, record in history.items]
        revised = self._revised_films(history.format, {row.film: record for row, record in rows})
        return [_Line(row, record, history.format, row.film in revised) for row, record in rows]

    def _placed(self, history: MatchedHistory, wanted: Sequence[int]) -> list[Placement]:
        settled = RowAliases(row for row in self._rows.values() if row.settled)
        undoubted = RowAliases(row for row in self._rows.values() if row.film not in row.candidates)
        shared = {n: history.shared[n].following(self._merges) for n in wanted}
        placed = {}
        for n in wanted:
            described = history.items[n][0]
            if film := chosen_or_sure(described, shared[n], settled) or undoubted.film(described):
                placed[n] = Placement(film)
        if rest := [n for n in wanted if n not in placed]:
            index = FilmIndex(personal_reference(self._db, self._person))
            for n, personal in zip(rest, placements(index, [history.items[n] for n in rest]), strict=True):
                is_better = personal.is_sure or (personal.film and not shared[n].film)
                placed[n] = _with_candidates(personal.following(self._merges), shared[n]) if is_better else shared[n]
        return [placed[n] for n in wanted]

    def _add_rows(self, described: Sequence[SourceFilm], placed: Sequence[Placement]) -> list[MatchedRow]:
        """Numbers the doubtful ones first, since those are the numbers that the user types."""
        lacking = [each for each, placement in zip(described, placed, strict=True) if placement.film is None]
        added = [film.id for film in add_own_films(self._db, self._person, lacking, self._source)] if lacking else []
        self._new_films.update(added)
        new_films = iter(added)
        rows = [
            MatchedRow(number=0, written=each.film, ids=each.ids, film=film or next(new_films), candidates=candidates)
            for each, (film, candidates) in zip(described, placed, strict=True)
        ]
        for number, row in enumerate(sorted(rows, key=lambda row: not row.candidates), max(self._rows, default=0) + 1):
            row.number, self._rows[number] = number, row
        self._new_rows += rows
        return rows

    # Which record

    def _revised_films(self, format: str, records: dict[int, Record]) -> set[int]:
        """The films of the earlier files of which this is a new version."""
        revised: set[int] = set()
        for file in reversed(self._files):
            rows_on = by_film(self._rows[number] for number in file.rows if file.format == format)
            if not revised.issuperset(rows_on):
                earlier = {film: offered_by(rows, format=format) for film, rows in rows_on.items()}
                if is_new_version(earlier, records, same_name=file.name == self._name):
                    revised.update(earlier)
        return revised

    def _imported(self, kept: Record, new: Record, lines: Sequence[_Line], rows: Sequence[MatchedRow]) -> Record:
        """A film's record with the file's corrections, and then with what no earlier import has offered."""
        offered = offered_by(rows)
        for line in lines:
            earlier = offered_by([line.row], format=line.format)
            version = line.record
            if offered != _BLANK:
                if earlier == _BLANK:  # perhaps the file has respelt the row
                    gone = [row for row in rows if all(row is not each.row for each in lines)]
                    edits = file_edits(offered_by(gone, format=line.format), line.record, line.new_version)
                else:
                    edits = file_edits(earlier, line.record, line.new_version)
                    version = accumulated(edited(earlier, edits), line.record)
                kept, offered = edited(kept, edits), edited(offered, edits)
            if version != earlier or _keys(version) != _keys(earlier):
                self._versions[line.format][line.row.number] = version
        return applied(kept, new if offered == _BLANK else without(new, offered, kept))


def _list_items(
    kept: dict[int, Record], lines: Sequence[_Line], rows_on: dict[int, list[MatchedRow]]
) -> dict[int, ListItems]:
    by_format = defaultdict[str, dict[int, Record]](dict)
    for line in lines:
        if line.record.lists:
            records = by_format[line.format]
            records[line.row.film] = applied(records.get(line.row.film, _BLANK), Record(lists=line.record.lists))
    return merged_items(kept, by_format, rows_on) if by_format else {}


def _keys(record: Record) -> list[str]:
    return [entry.key for entry in record.entries]


def _with_candidates(personal: Placement, shared: Placement) -> Placement:
    """A doubtful match with a personal film offers the shared films that it could be, too."""
    return personal if personal.is_sure else Placement(personal.film, personal.candidates + shared.candidates)


def _private_reviews(record: Record, imported: Record) -> list[Entry]:
    texts = {entry.text for entry in imported.reviews}
    return [entry for entry in record.reviews if entry.text in texts and not entry.published]


def _with_published(record: Record, imported: Record) -> Record:
    private = _private_reviews(record, imported)
    entries = (replace(entry, published=True) if entry in private else entry for entry in record.entries)
    return replace(record, entries=tuple(entries))


def _count(report: ReportBuilder, record: Record, outcome: str) -> None:
    report.counts.update(
        {f"history {outcome}": 1},
        seen=record.seen,
        rated=bool(record.rating),
        reviewed=bool(record.reviews),
        watchlist=record.watchlist,
    )
