"""Putting a person's history on their shelf."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain

from filmkin_core.records import Record
from filmkin_core.sources.histories import TWIN, History, accumulated, applied, combined, gathered, without
from filmkin_core.sources.matching.matcher import Match, Matcher, Wanted
from filmkin_core.sources.report import Tally
from filmkin_core.store import imports
from filmkin_core.store.database import Database
from filmkin_core.store.films import add_film
from filmkin_core.store.imports import Decision, written_as
from filmkin_core.store.shelf import Shelf


@dataclass(frozen=True)
class Placed:
    """One film of a history, and where it goes."""

    wanted: Wanted
    record: Record
    film: int | None  # None for a film that is new
    known: bool  # whether a data set describes it
    candidates: tuple[int, ...]  # none unless the match is doubtful
    ids: tuple[tuple[str, str], ...]  # to give the film
    earlier: Decision | None = None


def place(db: Database, person: int, histories: Sequence[History], matcher: Matcher) -> list[Placed]:
    """Matches the films. What was decided at an earlier import, or corrected since, holds."""
    items = gathered(chain.from_iterable(history.items for history in histories), combined)
    decided = {each.written: each for each in imports.decisions(db, person) if each.film in matcher.place_of}
    trusted = {wanted for history in histories if history.own for wanted, _ in history.items}
    matches = matcher.match([wanted for wanted, _ in items], personal=True)
    placed = []
    for (wanted, record), match in zip(items, matches, strict=True):
        if earlier := decided.get(written_as(*wanted)) if decided else None:
            match = Match(matcher.place_of[earlier.film])
        candidates = tuple(matcher.films[each].id for each in match.candidates)
        if match.place is None:
            placed.append(Placed(wanted, record, None, False, candidates, wanted.ids))
        else:
            news = wanted.ids if wanted in trusted and not candidates else ()
            ids = tuple(id for id in news if id[0] != TWIN and id not in matcher.by_id)
            film, known = matcher.films[match.place].id, not matcher.is_stub(match.place)
            placed.append(Placed(wanted, record, film, known, candidates, ids, earlier))
    return placed


def shelve(db: Database, person: int, label: str, placed: Sequence[Placed], tally: Tally) -> None:
    """One step that can be undone. If it would change nothing, nothing is written."""
    shelf = Shelf(db, person)
    with db.write():
        shelf.revision()
        before, offered, blank = shelf.records(), shelf.offered(), Record()
        brought: dict[int, list[Record]] = {}
        for n, each in enumerate(placed, 1):
            brought.setdefault(each.film or -n, []).append(each.record)
        records = {film: reduce(combined, listed) for film, listed in brought.items()}
        after, offers, changed = {}, {}, set()
        for film, record in records.items():
            kept, earlier = before.get(film, blank), offered.get(film)
            after[film] = applied(kept, without(record, earlier, kept) if earlier else record)
            offers[film] = accumulated(earlier, record) if earlier else record
            if after[film] != kept:
                changed.add(film)
            outcome = "unchanged" if film not in changed else "updated" if film in before else "added"
            tally.counts.update(
                {f"history {outcome}": 1},
                seen=record.seen,
                rated=bool(record.rating),
                reviewed=bool(record.reviews),
                watchlist=record.watchlist,
            )
        tally.counts["unknown_films"] = len({each.film or -n for n, each in enumerate(placed, 1) if not each.known})
        if not changed:
            return
        source = imports.personal_source(db, label)
        films = [each.film or add_film(db, each.wanted.film, source) for each in placed]
        keys = {film: each.film or -n for n, (film, each) in enumerate(zip(films, placed, strict=True), 1)}
        news = {film: offers[key] for film, key in keys.items() if offers[key] != offered.get(key)}
        shelf.change(f"the import of {label}", keys, lambda film, _: after[keys[film]], source, news)
        pairs = list(zip(films, placed, strict=True))
        imports.add_ids(db, [(film, *id, source) for film, each in pairs for id in each.ids])
        doubted = [(film, each) for film, each in pairs if each.candidates or (each.earlier and film in changed)]
        imports.keep_decisions(db, person, [_decision(each, film, before.get(film, blank)) for film, each in doubted])


def _decision(placed: Placed, film: int, before: Record) -> Decision:
    """What a correction needs: all that imports have brought for this film, and what they alone made of its record."""
    so_far = placed.earlier or Decision(written_as(*placed.wanted), film, placed.candidates, Record(), before, before)
    return replace(so_far, brought=combined(so_far.brought, placed.record), after=applied(so_far.after, placed.record))
