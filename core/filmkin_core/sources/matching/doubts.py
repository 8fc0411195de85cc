"""Showing the doubtful matches of a person's imports, and correcting them."""

from collections import defaultdict
from dataclasses import dataclass, replace

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Record
from filmkin_core.sources.merging.records import accumulated, applied, without
from filmkin_core.store import imports
from filmkin_core.store.database import Database
from filmkin_core.store.films import add_personal_films, films
from filmkin_core.store.shelf import Shelf


@dataclass(frozen=True)
class Doubt:
    id: int
    title: str  # as written, as is the year
    year: int | None
    film: Film | None  # what it was matched to; None if it was kept as a new film
    candidates: tuple[Film, ...]  # what else it could be

    def __str__(self) -> str:
        outcome = f"was taken as {_described(self.film)}" if self.film else "was kept as a new film"
        others = f"; it may be {' or '.join(map(_described, self.candidates))}" if self.candidates else ""
        return f"{Film(0, self.title, year=self.year).label} {outcome}{others}"


def _described(film: Film) -> str:
    return f"{film.label} by {film.directors.partition('|')[0]}" if film.directors else film.label


def doubtful_matches(db: Database, person: int) -> list[Doubt]:
    """Those that the user has not yet confirmed or corrected."""
    with db.snapshot():
        unsettled = [each for each in imports.decisions(db, person) if not each.settled]
        known = films(db, {film for each in unsettled for film in (each.film, *each.candidates)})
        user_described = imports.user_described_films(db)
    return [
        Doubt(
            each.id,
            each.described[0].title,
            each.described[0].year,
            known[each.film] if each.film in each.candidates else None,
            tuple(known[film] for film in each.candidates if film != each.film and film in known),
        )
        for each in unsettled
        if each.film in each.candidates
        or each.film in user_described  # or else a data set has since brought the new film
    ]


def correct_match(db: Database, person: int, doubt_id: int, film: int | None) -> None:
    """Moves what the import brought to this film, or with None to a film of its own. The present film confirms it."""
    shelf = Shelf(db, person)
    with db.write():
        doubt = next((each for each in imports.decisions(db, person) if each.id == doubt_id), None)
        if doubt is None:
            raise FilmkinError("There is no such doubtful match.")
        if film is not None and not films(db, [film]):
            raise FilmkinError("The library has no such film.")
        own_film = doubt.film not in doubt.candidates and doubt.film in imports.user_described_films(db)
        if film == doubt.film or (film is None and own_film):
            imports.settle(db, doubt.id)
            return
        described, ids = doubt.described
        if film is None:
            film = add_personal_films(db, [described], doubt.source, person)[0].id
            imports.add_ids(db, [imports.FilmIdRow(film, scheme, value, doubt.source) for scheme, value in ids])
        wrong, before = shelf.record(doubt.film), shelf.record(film)
        imported = wrong if own_film else doubt.imported
        records = {
            doubt.film: Record() if own_film else wrong.reverted(doubt.before, doubt.after),
            film: applied(before, imported),
        }
        if film in imports.user_described_films(db):
            records[film] = replace(records[film], added=True)
        offered = defaultdict(Record, shelf.offered())
        misplaced = offered[doubt.film] if own_film else doubt.imported
        offers = {
            doubt.film: without(offered[doubt.film], misplaced, Record()),
            film: accumulated(offered[film], misplaced),
        }
        label = f"the correction of {described.label}"
        if shelf.change(label, records, lambda each, _: records[each], doubt.source, offers):
            moved = replace(doubt, film=film, imported=imported, before=before, after=records[film], settled=True)
            imports.keep_decisions(db, person, [moved])
        else:
            imports.settle(db, doubt.id, film)
