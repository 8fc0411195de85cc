"""Moving what imported rows brought to another film, as if they had gone there in the first place."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from filmkin_core.records import Record
from filmkin_core.sources.merging.entries import SAME_OR_REWRITTEN, paired
from filmkin_core.sources.merging.records import applied, combined, offered_by
from filmkin_core.store.films import personal_among
from filmkin_core.store.matches import steps as undo_list
from filmkin_core.store.matches.rows import MatchedRow, merges, save_merges, save_rows
from filmkin_core.store.matches.steps import FilmSteps
from filmkin_core.store.shelf import Shelf

_BLANK = Record()


class Move(NamedTuple):
    film: int
    target: int
    rows: Sequence[MatchedRow]
    whole: bool  # whether the film's whole record goes, or only what these rows brought


def by_film(rows: Iterable[MatchedRow]) -> defaultdict[int, list[MatchedRow]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.film].append(row)
    return grouped


def carry_out(shelf: Shelf, moves: Sequence[Move], rows: Iterable[MatchedRow]) -> dict[int, Record]:
    """Moves the rows, drafts and undo steps, and returns the records for the caller to save. `rows` are all rows."""
    db, person = shelf.db, shelf.person
    films = {film for move in moves for film in (move.film, move.target)}
    records = dict.fromkeys(films, _BLANK) | shelf.records(films)
    steps, personal = undo_list.steps_of(db, person, films), personal_among(db, films)
    rows_on, merged, drafted = by_film(rows), merges(db, person), set(shelf.drafted_films())
    for move in moves:
        rows_on[move.film] = [row for row in rows_on[move.film] if row not in move.rows]
        before = record_before(move.rows, records[move.film], steps[move.film])
        _Transfer(move, rows_on[move.film], before, move.target in personal).run(records, steps)
        rows_on[move.target] += move.rows
        for row in move.rows:
            row.film = move.target
        if move.whole and move.film in merged.values():
            merged = {film: move.target if target == move.film else target for film, target in merged.items()}
        draft = shelf.draft(move.film) if move.film in drafted else None
        if draft and (move.whole or draft.replaces in records[move.target].entries):
            undo_list.move_draft(db, person, move.film, move.target)
    undo_list.replace_steps(db, person, steps)
    save_rows(db, person, (row for move in moves for row in move.rows))
    save_merges(db, person, {film: target for film, target in merged.items() if film != target})
    return records


def record_before(rows: Iterable[MatchedRow], now: Record, steps: FilmSteps) -> Record:
    """A film's record as it was before the first import of any of these rows."""
    first = min((version.change for row in rows for version in row.versions), default=inf)
    since = [change for change in steps if change >= first]
    return steps[min(since)][0] if since else now


class _Transfer(NamedTuple):
    """One move, applied to the two films' records as they are and as they were around each change."""

    move: Move
    staying: Sequence[MatchedRow]
    before: Record  # the film's, before the moving rows came
    to_personal: bool

    def run(self, records: dict[int, Record], steps: Mapping[int, FilmSteps]) -> None:
        film, target = self.move.film, self.move.target
        left, right = records[film], records[target]
        records[film], records[target] = self._shifted(left, right, inf)
        imports = {version.change for row in self.move.rows for version in row.versions}
        for change in sorted(imports.union(steps[film], steps[target]), reverse=True):
            left, left_after = steps[film].pop(change, (left, left))
            right, right_after = steps[target].pop(change, (right, right))
            befores, afters = self._shifted(left, right, change - 1), self._shifted(left_after, right_after, change)
            for each, before, after in zip((film, target), befores, afters, strict=True):
                if before != after:
                    steps[each][change] = before, after

    def _shifted(self, record: Record, target: Record, as_of: float) -> tuple[Record, Record]:
        if self.move.whole:
            stays, goes = _BLANK, record
        else:
            others = combined(self.before, offered_by(self.staying, as_of))
            stays, goes = _split(record, offered_by(self.move.rows, as_of), others)
        if goes == _BLANK:
            return stays, target
        joined = goes if target == _BLANK else applied(target, goes)
        return stays, joined if joined.added == self.to_personal else replace(joined, added=self.to_personal)


def _split(record: Record, brought: Record, others: Record) -> tuple[Record, Record]:
    """What stays of a record, and what goes because rows `brought` it, as the user has since left it.

    What `others` gave the film too is in both.
    """
    if brought == _BLANK:
        return record, _BLANK
    going = paired(brought.entries, record.entries, SAME_OR_REWRITTEN)
    also_staying = paired(others.entries, record.entries, SAME_OR_REWRITTEN)
    brought_lists, other_lists = ({item.key for item in each.lists} for each in (brought, others))

    def stays_set(flag: str) -> bool:
        return getattr(record, flag) and (getattr(others, flag) or not getattr(brought, flag))

    stays = replace(
        record,
        liked=stays_set("liked"),
        hidden=stays_set("hidden"),
        watchlist=stays_set("watchlist"),
        listed_on=record.listed_on if stays_set("watchlist") else None,
        entries=tuple(entry for n, entry in enumerate(record.entries) if n in also_staying or n not in going),
        lists=tuple(item for item in record.lists if item.key in other_lists or item.key not in brought_lists),
    )
    goes = Record(
        seen=record.seen and brought.seen,
        liked=record.liked and brought.liked,
        hidden=record.hidden and brought.hidden,
        watchlist=record.watchlist and brought.watchlist,
        listed_on=record.listed_on if brought.watchlist else None,
        entries=tuple(replace(record.entries[n], rating_change=None) for n in sorted(going)),
        lists=tuple(item for item in record.lists if item.key in brought_lists),
    )
    staying_rating, going_rating = _split_rating(record, brought, others, has_own_entries=bool(stays.entries))
    stays = replace(stays, rating=staying_rating.rating, rated_on=staying_rating.rated_on)
    seen = stays_set("seen") or (record.seen and bool(stays.rating or stays.entries or stays.liked))
    return replace(stays, seen=seen), replace(goes, rating=going_rating.rating, rated_on=going_rating.rated_on)


def _split_rating(record: Record, brought: Record, others: Record, has_own_entries: bool) -> tuple[Record, Record]:
    """The records whose ratings the two films get. One that the user changed goes, unless they know the film anyway."""
    if not brought.rating or not record.rating:
        return record, _BLANK
    if (record.rating, record.rated_on) == (brought.rating, brought.rated_on):
        return others, record
    return (record, brought) if others.seen or has_own_entries else (_BLANK, record)
