"""The library's films and their ids: the reference set that an import is matched against."""

import json
from collections.abc import Collection, Container
from dataclasses import dataclass

from filmkin_core.catalogue import Film
from filmkin_core.store.database import AMONG, Database
from filmkin_core.store.films import films, visible_personal_films

_FACTS = ", ".join(f'film_rows."{name}"' for name in Film._fields)
_SHARED_FACTS = "film_rows JOIN sources ON sources.id = source WHERE done AND kind != 'personal'"
_SHARED_IDS = "SELECT film, scheme, value FROM film_ids WHERE film NOT IN (SELECT id FROM personal_films)"
# The ids that an account's rows were written with, unless it is in doubt that the film is the one meant.
_OWN_IDS = (
    "SELECT film, json_extract(id.value, '$[0]') AS scheme, json_extract(id.value, '$[1]') AS value"
    " FROM matches, json_each(written, '$.ids') AS id"
    " WHERE person = ? AND film NOT IN (SELECT value FROM json_each(candidates))"
)

FilmId = tuple[int, str, str]  # film, scheme, value


@dataclass(frozen=True)
class ReferenceFilms:
    """The shared films. No personal film is among them, so a data set never meets one."""

    films: list[Film]  # in order of id
    kinds: list[str]  # of the source of each film's facts
    ids: list[FilmId]
    provisional: dict[int, Film]  # what the starter or a user said of a film, before a data set did


def reference_films(db: Database) -> ReferenceFilms:
    current = "(replaced_by IS NULL OR replaced_by NOT IN done_sources)"
    with db.snapshot():
        rows = db.rows(f"SELECT {_FACTS}, kind FROM {_SHARED_FACTS} AND {current} ORDER BY film_rows.id")
        provisional = db.rows(f"SELECT {_FACTS} FROM {_SHARED_FACTS} AND kind != 'data' ORDER BY source")
        ids = db.rows(_SHARED_IDS)
    return ReferenceFilms(
        films=[Film._make(row[:-1]) for row in rows],
        kinds=[row[-1] for row in rows],
        ids=ids,
        provisional={row[0]: Film._make(row) for row in provisional},
    )


def personal_reference(db: Database, person: int) -> ReferenceFilms:
    """The personal films that one account can see."""
    with db.snapshot():
        visible = films(db, visible_personal_films(db, person))
        ids = [id for id in _known_ids(db, person, visible) if id[0] in visible]
    return ReferenceFilms(films=list(visible.values()), kinds=["personal"] * len(visible), ids=ids, provisional={})


def _known_ids(db: Database, person: int, wanted: Collection[int]) -> list[FilmId]:
    """The library's ids of these films, and then all that the account has given."""
    # Not sqlite-utils: loading it for these queries would make an export take 1.4 times as long.
    sql = f"SELECT film, scheme, value FROM film_ids WHERE film {AMONG} ORDER BY scheme, value"
    return db.rows(sql, [json.dumps(list(wanted))]) + db.rows(f"{_OWN_IDS} ORDER BY 2, 3", [person])


def marked_personal_films(db: Database, person: int) -> set[int]:
    sql = "SELECT film FROM marks JOIN personal_films ON id = film WHERE person = ?"
    return {film for (film,) in db.rows(sql, [person])}


def personal_imdb_ids(db: Database) -> list[tuple[int, str]]:
    """Those of every account's personal films. No reply may depend on them."""
    return db.rows("SELECT film, value FROM film_ids JOIN personal_films ON id = film WHERE scheme = 'imdb'")


def imdb_ids(db: Database) -> set[str]:
    """Those of the shared films."""
    return {value for _, _, value in db.rows(f"{_SHARED_IDS} AND scheme = 'imdb'")}


def unvoted_films(db: Database) -> set[tuple[str, str]]:
    """The title, case-folded, and year of each shared film that has neither votes nor an IMDb id."""
    rows = db.rows(
        "SELECT title, year FROM films WHERE year AND NOT coalesce(votes, 0)"
        " AND id NOT IN (SELECT id FROM personal_films) AND id NOT IN (SELECT film FROM film_ids WHERE scheme = 'imdb')"
    )
    return {(title.casefold(), str(year)) for title, year in rows}


def shared_titles(db: Database) -> list[tuple[str, int | None]]:
    """With their years. An original title counts as another."""
    rows = db.rows("SELECT title, original_title, year FROM films WHERE id NOT IN (SELECT id FROM personal_films)")
    return [(title, year) for *titles, year in rows for title in titles if title]


def outside_ids(
    db: Database, person: int, wanted: Collection[int], apart_from: Container[str]
) -> dict[int, dict[str, str]]:
    """Each film's id in each scheme but these, as far as the account knows them."""
    ids: dict[int, dict[str, str]] = {film: {} for film in wanted}
    for film, scheme, value in _known_ids(db, person, wanted):
        if film in ids and scheme not in apart_from:
            ids[film].setdefault(scheme, value)
    return {film: dict(sorted(its_ids.items())) for film, its_ids in ids.items()}
