"""The films that an account has probably seen under another name, which stay out of its picks and lists."""

import json
from collections import defaultdict
from collections.abc import Collection

from filmkin_core.store.database import AMONG, Database
from filmkin_core.store.films import visible_personal_films
from filmkin_core.text.words import fold

_UNMARKED = "NOT EXISTS (SELECT 1 FROM marks WHERE person = ?1 AND film = {})"


def lookalikes(db: Database, person: int) -> list[int]:
    """Those that it has merged away, the candidates of films kept as new, and the twins of its personal films."""
    rows = db.rows(
        "SELECT film FROM merges WHERE person = ?1 UNION"
        " SELECT value FROM matches JOIN marks USING (person, film), json_each(candidates)"
        f" WHERE person = ?1 AND candidates != '[]' AND {_UNMARKED.format('value')}"
        " AND matches.film NOT IN (SELECT value FROM json_each(candidates))",
        [person],
    )
    return [film for (film,) in rows] + _twins(db, person)


def _twins(db: Database, person: int) -> list[int]:
    """Personal films that others have published, with the IMDb id, or the title and year, of one of the account's."""
    sql = f"SELECT id FROM personal_films WHERE id {AMONG.replace('?', '?2')} AND {_UNMARKED.format('id')}"
    theirs = [film for (film,) in db.rows(sql, [person, json.dumps(visible_personal_films(db, None))])]
    if not theirs:
        return []
    sql = "SELECT film FROM marks JOIN personal_films ON id = film WHERE person = ? AND (seen OR hidden)"
    own = [film for (film,) in db.rows(sql, [person])]
    own_ids, their_ids = _imdb_ids(db, own), _imdb_ids(db, theirs)
    known_ids, namesakes = set(own_ids.values()), defaultdict(list)
    for film, title, year in _titles(db, own):
        namesakes[title].append((year, own_ids.get(film)))

    def is_twin(title: str, year: int | None, imdb_id: str | None) -> bool:
        return imdb_id in known_ids or any(
            (year == own_year or not (year and own_year)) and not (imdb_id and own_id)
            for own_year, own_id in namesakes.get(title, ())
        )

    return [film for film, title, year in _titles(db, theirs) if is_twin(title, year, their_ids.get(film))]


def _titles(db: Database, films: Collection[int]) -> list[tuple[int, str, int | None]]:
    rows = db.rows(f"SELECT id, title, original_title, year FROM films WHERE id {AMONG}", [json.dumps(list(films))])
    return [(film, fold(title) or title, year) for film, *titles, year in rows for title in titles if title]


def _imdb_ids(db: Database, films: Collection[int]) -> dict[int, str]:
    sql = f"SELECT film, value FROM film_ids WHERE film {AMONG} AND scheme = 'imdb'"
    return dict(db.rows(sql, [json.dumps(list(films))]))
