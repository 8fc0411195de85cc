"""Matching each account's films again when a data set has come in, so that the order of imports does not matter.

A data set is merged with the shared films alone. All of this is private, and none of it is reported to its importer.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from filmkin_core.records import Record
from filmkin_core.sources.imported import ImportedDataSet, SourceFilm
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.merging.films import merged
from filmkin_core.sources.merging.moves import Move, by_film, carry_out
from filmkin_core.sources.merging.placing import (
    Placement,
    RowAliases,
    add_own_films,
    chosen_or_sure,
    described_by,
    placements,
)
from filmkin_core.sources.merging.records import offered_by
from filmkin_core.store import imports, reference
from filmkin_core.store.database import Database
from filmkin_core.store.films import films, personal_among
from filmkin_core.store.matches import rows as stored
from filmkin_core.store.matches.rows import MatchedRow
from filmkin_core.store.matches.steps import make_corrections_final
from filmkin_core.store.shelf import Shelf
from filmkin_core.store.staging import Staging


@dataclass
class _Findings:
    """What the shared films now say of one account's films, wherever a film that has changed is involved."""

    rows: dict[int, Placement] = field(default_factory=dict)  # by number
    contradicted: set[int] = field(default_factory=set)  # rows whose film has turned out to have another IMDb id
    added_by_hand: dict[int, Placement] = field(default_factory=dict)  # by film


class Rematching:
    """Matches first, which is slow, and then moves inside the transaction that finishes the staging."""

    def __init__(self, staging: Staging, index: FilmIndex, data_sets: Sequence[ImportedDataSet]) -> None:
        self._db, self._staging, self._index, self._data_sets = staging.db, staging, index, data_sets
        people = stored.importers(self._db) if staging.changed_films else []
        self._findings = {person: self._match(person) for person in people}

    def finish(self) -> None:
        """All of it or none, with the data sets themselves."""
        with self._db.write():
            self._staging.finish()
            for person in stored.importers(self._db) if self._staging.changed_films else ():
                shelf = Shelf(self._db, person)
                if self._staging.duplicates:
                    _join_duplicates(shelf, self._staging.duplicates)
                _rematch(shelf, self._findings.get(person, _Findings()), self._staging.added_films)
            _fill_in_personal_films(self._db, (film for each in self._data_sets for film in each.obscure_films))

    def _match(self, person: int) -> _Findings:
        """Each row is matched along with the file that first had it, as it was then."""
        index, changed, findings = self._index, self._staging.changed_films, _Findings()
        rows, files = stored.import_history(self._db, person)
        found: dict[int, Placement] = {}
        for file in files:
            if not found.keys() >= set(file.rows):
                items = [(described_by(rows[n]), offered_by([rows[n]], file.change)) for n in file.rows]
                found = dict(zip(file.rows, placements(index, items), strict=True)) | found
        for number, placement in found.items():
            row = rows[number]
            if not changed.isdisjoint([row.film, placement.film, *placement.candidates]):
                findings.rows[number] = placement
            if row.film in changed and index.has_other_imdb_id(index.position_of[row.film], row.ids):
                findings.contradicted.add(number)
        by_hand = reference.marked_personal_films(self._db, person) - {
            row.film for row in rows.values() if row.versions
        }
        items = [(SourceFilm(film), Record()) for film in films(self._db, by_hand).values()]
        for (described, _), placement in zip(items, placements(index, items), strict=True):
            if not changed.isdisjoint([placement.film, *placement.candidates]):
                findings.added_by_hand[described.film.id] = placement
        return findings


def _rematch(shelf: Shelf, findings: _Findings, added_films: Collection[int]) -> None:
    db, person = shelf.db, shelf.person
    if not findings.rows and not findings.added_by_hand:
        return
    rows, _ = stored.import_history(db, person)
    merges = stored.merges(db, person)
    found = {rows[n]: placement.following(merges) for n, placement in findings.rows.items() if n in rows}
    old_films = {row: row.film for row in rows.values()}
    personal = personal_among(db, set(old_films.values()))
    settled, unmatched = RowAliases(row for row in rows.values() if row.settled), []
    for row, placement in found.items():
        if row.settled:
            _offer(row, placement, added_films)
        elif film := chosen_or_sure(described_by(row), placement, settled):
            row.film, row.candidates = film, ()
        elif placement.film:
            row.film, row.candidates = placement.film, placement.candidates
        else:
            unmatched.append(row)
    left = {film for row, film in old_films.items() if row.film != film and film in personal}
    deserted = left - {row.film for row in rows.values() if row.film not in row.candidates}  # but for doubtful rows
    homeless = []
    for row in unmatched:
        candidates = found[row].candidates
        if row.film in deserted or row.film in candidates or row.number in findings.contradicted:
            row.candidates = candidates
            homeless.append(row)
        elif row.film in personal:
            row.candidates = (row.film, *candidates) if row.film in row.candidates else candidates
    _give_own_films(shelf, homeless)
    _follow(rows.values(), [row for row in found if not row.candidates and row.film not in personal], personal)
    moves = _moves(old_films, personal) + _moves_of_added_films(shelf, rows, findings.added_by_hand, merges)
    stored.save_rows(db, person, found)
    _move_silently(shelf, moves, rows.values())


def follow_aliases(shelf: Shelf, rows: Mapping[int, MatchedRow], new: Collection[MatchedRow]) -> None:
    """Moves older rows that were kept as new to the shared film that a new row with the same title has found by id."""
    older = set(rows.values()).difference(new)
    if older and (identified := [row for row in new if row.ids and not row.candidates]):
        old_films = {row: row.film for row in rows.values() if row in older}
        personal = personal_among(shelf.db, {row.film for row in rows.values()})
        _follow(old_films, [row for row in identified if row.film not in personal], personal)
        if moves := _moves(old_films, personal):
            _move_silently(shelf, moves, old_films)


def _offer(row: MatchedRow, placement: Placement, added_films: Collection[int]) -> None:
    """The user chose before this film was there, so they are asked again."""
    if placement.film in added_films and placement.film != row.film:
        row.candidates = tuple(dict.fromkeys([*row.candidates, placement.film or row.film]))


def _give_own_films(shelf: Shelf, rows: Sequence[MatchedRow]) -> None:
    """One for all the rows that name a film alike."""
    aliases = RowAliases(rows)
    firsts = {row: min([row, *aliases.rows(described_by(row))], key=lambda each: each.number) for row in rows}
    if distinct := list(dict.fromkeys(firsts.values())):
        source = imports.personal_source(shelf.db, "kept as new")
        added = add_own_films(shelf.db, shelf.person, list(map(described_by, distinct)), source)
        own = dict(zip(distinct, added, strict=True))
        for row, first in firsts.items():
            row.film = own[first].id


def _follow(rows: Iterable[MatchedRow], sure: Sequence[MatchedRow], personal: Collection[int]) -> None:
    """Sends unsettled rows on personal films after the sure rows that name the same film."""
    aliases = RowAliases(sure)
    for row in rows:
        if row.film in personal and not row.settled and not row.ids and (film := aliases.film(described_by(row))):
            row.film, row.candidates = film, ()


def _moves(old_films: Mapping[MatchedRow, int], personal: Collection[int]) -> list[Move]:
    """From the films that the rows had to those that they have been given, which leaves them with the former.

    A personal film that all its unsettled rows leave goes with the first of them, and takes the settled ones along.
    """
    groups = defaultdict[int, defaultdict[int, list[MatchedRow]]](lambda: defaultdict(list))
    for row, film in old_films.items():
        groups[film][row.film].append(row)
        row.film = film
    moves = []
    for film, by_target in groups.items():
        staying = by_target.pop(film, [])
        leaving = [Move(film, target, rows, whole=False) for target, rows in reversed(by_target.items())]
        if leaving and film in personal and all(row.settled for row in staying):
            leaving[-1] = leaving[-1]._replace(rows=[*leaving[-1].rows, *staying], whole=True)
        moves += leaving
    return moves


def _moves_of_added_films(
    shelf: Shelf, rows: dict[int, MatchedRow], found: Mapping[int, Placement], merges: Mapping[int, int]
) -> list[Move]:
    """A film from /add moves only if the match is sure. Otherwise it gets a row, so that /matches can ask."""
    moves, rows_on = [], by_film(rows.values())
    for id, film in films(shelf.db, found).items():
        placement = found[id].following(merges)
        if placement.film and placement.is_sure:
            moves.append(Move(id, placement.film, rows_on[id], whole=True))
        elif not rows_on[id]:
            number = max(rows, default=0) + 1
            rows[number] = MatchedRow(
                number=number, written=film, film=id, candidates=placement.candidates, settled=True
            )
            stored.save_rows(shelf.db, shelf.person, [rows[number]])
    return moves


def _join_duplicates(shelf: Shelf, duplicates: Mapping[int, int]) -> None:
    """Follows shared films that a data set has shown to be another."""
    rows, _ = stored.import_history(shelf.db, shelf.person)
    rows_on = by_film(rows.values())
    doubtful = [row for row in rows.values() if row.candidates]
    for row in doubtful:
        row.candidates = Placement(None, row.candidates).following(duplicates).candidates
    stored.save_rows(shelf.db, shelf.person, doubtful)
    moves = [Move(film, target, rows_on[film], whole=True) for film, target in duplicates.items()]
    _move_silently(shelf, moves, rows.values())


def _move_silently(shelf: Shelf, moves: Sequence[Move], rows: Iterable[MatchedRow]) -> None:
    """Not as a change of its own: the undo list becomes what it would have been with the data set there all along."""
    records = {}
    if moves:
        for row in (row for move in moves for row in move.rows if row.settled):
            row.candidates = ()
        make_corrections_final(shelf.db, shelf.person, {film for move in moves for film in (move.film, move.target)})
        records = carry_out(shelf, moves, rows)
    shelf.rewrite(records)
    imports.forget_films(shelf.db, [move.film for move in moves if move.whole])


def _fill_in_personal_films(db: Database, obscure: Iterable[SourceFilm]) -> None:
    """Facts that a data set has only because some account's film has that id go to that film, and to no shared one."""
    facts = {id: each.film for each in obscure for id in each.ids}
    if not facts:
        return
    wanted = {film: facts["imdb", id] for film, id in reference.personal_imdb_ids(db) if ("imdb", id) in facts}
    filled = [merged(old, wanted[id], old, authoritative=True) for id, old in films(db, wanted).items()]
    imports.update_personal_films(db, filled)
