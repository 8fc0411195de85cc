"""Showing how a person's imports were matched, correcting a match, and merging two films for one account."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Record
from filmkin_core.sources.merging.moves import Move, carry_out, record_before
from filmkin_core.sources.merging.placing import RowAliases, add_own_films, described_by
from filmkin_core.store import imports
from filmkin_core.store.database import Database
from filmkin_core.store.films import films, personal_among
from filmkin_core.store.matches import rows as stored
from filmkin_core.store.matches.rows import MatchedRow
from filmkin_core.store.matches.steps import before_correction, steps_of
from filmkin_core.store.shelf import Shelf
from filmkin_core.text.words import fold


@dataclass(frozen=True)
class ShownMatch:
    number: int
    written: Film
    film: Film
    is_own: bool  # whether the film is a personal one that was made for this row
    candidates: tuple[Film, ...]  # what else it could be

    def __str__(self) -> str:
        outcome = "was kept as a new film" if self.is_own else f"was taken as {_described(self.film)}"
        others = f"; it may be {' or '.join(map(_described, self.candidates))}" if self.candidates else ""
        return f"{self.written.label} {outcome}{others}"


def _described(film: Film) -> str:
    return f"{film.label} by {film.directors.partition('|')[0]}" if film.directors else film.label


def doubtful_matches(db: Database, person: int) -> list[ShownMatch]:
    """Those that the user has not yet confirmed or corrected."""
    with db.snapshot():
        return shown_matches(db, list(stored.matched_rows(db, person, doubtful=True).values()))


def shown_matches(db: Database, rows: Collection[MatchedRow]) -> list[ShownMatch]:
    known = films(db, {film for row in rows for film in (row.film, *row.candidates)})
    personal = personal_among(db, known)
    return [
        ShownMatch(
            number=row.number,
            written=row.written,
            film=known[row.film],
            is_own=row.film in personal and _is_named_after(known[row.film], row),
            candidates=tuple(known[film] for film in row.candidates if film != row.film and film in known),
        )
        for row in rows
    ]


def _is_named_after(film: Film, row: MatchedRow) -> bool:
    """IMDb's facts may since have retitled it, and then the row has its id."""
    same_name = (fold(film.title), film.year) == (fold(row.written.title), row.written.year)
    return row.film not in row.candidates and (same_name or (bool(row.ids) and not row.settled))


def correct_match(db: Database, person: int, number: int, film: int | None) -> None:
    """Moves what a row brought to this film, or with None to a film of its own. The present film confirms it.

    Other rows on that film that name it in the same way go too.
    """
    shelf = Shelf(db, person)
    with db.write():
        rows, _ = stored.import_history(db, person)
        if (row := rows.get(number)) is None:
            raise FilmkinError(f"Your imports have no match {number}; /matches lists them.")
        if film is not None and not films(db, [film]):
            raise FilmkinError("The library has no such film.")
        on_film = [each for each in rows.values() if each.film == row.film]
        moving = list(dict.fromkeys([row, *RowAliases(on_film).rows(described_by(row))]))
        whole = len(moving) == len(on_film) and _came_with(shelf, moving)
        if film is None:
            film = row.film if shown_matches(db, [row])[0].is_own else _own_film(shelf, row)
        merges = {each: target for each, target in stored.merges(db, person).items() if each != film}
        label = f"Corrected the match of {row.written.label}"
        _correct(shelf, label, Move(row.film, film, moving, whole), rows.values(), merges)


def merge_films(db: Database, person: int, film: int, target: int) -> None:
    """Moves all that the account has of one film to another. For this account, the first is the second from now on."""
    shelf = Shelf(db, person)
    with db.write():
        known, merges = films(db, [film, target]), stored.merges(db, person)
        if film not in known or target not in known:
            raise FilmkinError("The library has no such film.")
        if film == target or merges.get(film) == target:
            raise FilmkinError("Those are one film already.")
        if {film, target} <= set(shelf.drafted_films()):
            raise FilmkinError("Both films have a draft; save or discard one of them first. /drafts lists them.")
        rows, _ = stored.import_history(db, person)
        move = Move(film, target, [row for row in rows.values() if row.film == film], whole=True)
        merges = {each: into for each, into in merges.items() if each != target} | {film: target}
        _correct(shelf, f"Merged {known[film].label} into {known[target].label}", move, rows.values(), merges)


def _came_with(shelf: Shelf, rows: Sequence[MatchedRow]) -> bool:
    """Whether their film is a personal one that the account has only through them."""
    film = rows[0].film
    if not personal_among(shelf.db, [film]):
        return False
    steps = steps_of(shelf.db, shelf.person, [film])[film]
    return not any(row.versions for row in rows) or record_before(rows, shelf.record(film), steps) == Record()


def _own_film(shelf: Shelf, row: MatchedRow) -> int:
    source = imports.personal_source(shelf.db, "kept as new")
    return add_own_films(shelf.db, shelf.person, [described_by(row)], source)[0].id


def _correct(shelf: Shelf, label: str, move: Move, rows: Collection[MatchedRow], merges: dict[int, int]) -> None:
    """Settles the rows and makes the move, as one change that can be undone."""
    correction = before_correction(shelf.db, shelf.person, move.film, move.target)
    for row in move.rows:
        row.candidates, row.settled = (), True
    stored.save_rows(shelf.db, shelf.person, move.rows)
    stored.save_merges(shelf.db, shelf.person, merges)
    records = carry_out(shelf, [move], rows) if move.film != move.target else {}
    shelf.change(label, records, lambda film, _: records[film], correction=correction)
