"""Rewriting the undo list when records move to another film, so that older changes are undone where they now are."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from filmkin_core.records import Record, to_json
from filmkin_core.store.database import AMONG, Database
from filmkin_core.store.matches import rows as stored

FilmSteps = dict[int, tuple[Record, Record]]  # by change, a film's record before and after it


def steps_of(db: Database, person: int, films: Collection[int]) -> dict[int, FilmSteps]:
    steps: dict[int, FilmSteps] = {film: {} for film in films}
    for change, listed in _changes(db, person):
        for film, before, after in listed:
            if film in steps:
                steps[film][change] = Record.from_dict(before), Record.from_dict(after)
    return steps


def replace_steps(db: Database, person: int, steps: Mapping[int, Mapping[int, Iterable[Any]]]) -> None:
    """Gives these films these steps and no others."""
    by_change = defaultdict(list)
    for film, its_steps in steps.items():
        for change, step in its_steps.items():
            by_change[change].append([film, *step])
    for change, listed in _changes(db, person):
        others = [step for step in listed if step[0] not in steps]
        if len(others) < len(listed) or change in by_change:
            db.rows("UPDATE changes SET records = ? WHERE id = ?", [to_json(others + by_change[change]), change])


def _changes(db: Database, person: int) -> Iterable[tuple[int, list]]:
    rows = db.rows("SELECT id, records FROM changes WHERE person = ?", [person])
    return ((change, json.loads(records)) for change, records in rows)


def move_draft(db: Database, person: int, film: int, target: int) -> None:
    """It stays where it is if the target has a draft too."""
    db.rows("UPDATE OR IGNORE drafts SET film = ? WHERE person = ? AND film = ?", [target, person, film])


def before_correction(db: Database, person: int, film: int, target: int) -> str:
    """What a /matches or /merge between two films will alter beside their records, for `take_back`."""
    places = db.rows(
        "SELECT number, film, candidates, settled FROM matches WHERE person = ? AND film IN (?, ?)",
        [person, film, target],
    )
    drafted = db.rows("SELECT film FROM drafts WHERE person = ? AND film IN (?, ?)", [person, film, target])
    steps = steps_of(db, person, [film, target])
    return to_json(
        {
            "films": [film, target],
            "steps": [[each, list(its_steps.items())] for each, its_steps in steps.items()],
            "places": places,
            "merges": list(stored.merges(db, person).items()),
            "only_draft": drafted == [(film,)],
        }
    )


def take_back(db: Database, person: int, correction: str) -> None:
    saved, rows = json.loads(correction), stored.matched_rows(db, person)
    replace_steps(db, person, {film: dict(steps) for film, steps in saved["steps"]})
    restored = [
        replace(rows[number], film=film, candidates=tuple(json.loads(candidates)), settled=settled)
        for number, film, candidates, settled in saved["places"]
        if number in rows
    ]
    stored.save_rows(db, person, restored)
    stored.save_merges(db, person, dict(saved["merges"]))
    if saved["only_draft"]:
        film, target = saved["films"]
        move_draft(db, person, target, film)


def make_corrections_final(db: Database, person: int, films: Collection[int]) -> None:
    """Takes those that involve these films off the undo list, as what they would restore no longer fits."""
    involved = f"SELECT 1 FROM json_each(correction, '$.films') AS films WHERE films.value {AMONG}"
    db.rows(f"DELETE FROM changes WHERE person = ? AND EXISTS ({involved})", [person, json.dumps(list(films))])
