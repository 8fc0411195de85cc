"""Reading the whole library into arrays, for a build."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.library import NO_DAY, Library, Opinions
from filmkin_core.progress import Progress, silent
from filmkin_core.store.database import Database
from filmkin_core.store.editions import publications
from filmkin_core.store.films import public_films
from filmkin_core.store.reviews import ENTRY_DAY, ENTRY_ORDER, sample_source
from filmkin_core.text.corpus import Corpus

_ROW = np.dtype([("person", np.int32), ("film", np.int32), ("rating", np.float32), ("day", np.int32)])
_BATCH = 5000


def load_library(db: Database, progress: Progress = silent, known_words: str = "") -> Library:
    """Sample reviews count only until real ones come in; after that they only tell which films are well known.

    `known_words` join the vocabulary even if nobody has used them yet.
    """
    with db.snapshot() as connection:
        films = public_films(db)
        samples, outdone = sample_source(db)
        retired = samples if outdone else 0
        accounts = np.array(list(publications(db)), np.int32)
        total = max(1, db.value("SELECT total(reviews) FROM sources WHERE done"))
        columns = f"person, film, rating, coalesce(day, {NO_DAY})"
        parts = [np.empty(0, _ROW)]

        def batches(sql: str, *parameters: int) -> Iterator[list[tuple]]:
            with closing(connection.execute(sql, parameters)) as cursor:  # left open, it would pin the snapshot
                while batch := cursor.fetchmany(_BATCH):
                    progress("Reading reviews", min(1, len(parts) * _BATCH / total))
                    yield batch

        def texts() -> Iterator[str]:
            # An account's reviews of one film count as one text, with the stars and date of the latest that has
            # stars: SQLite takes bare columns from the row that holds the max().
            published = (
                f"SELECT person, film, rating, coalesce({ENTRY_DAY}, {NO_DAY}), group_concat(text, char(10)),"
                " max(printf('%d %10s %20d', rating IS NOT NULL, date, id))"
                f" FROM (SELECT * FROM published_entries ORDER BY film, {ENTRY_ORDER}) GROUP BY person, film"
            )
            imported = f"SELECT {columns}, text FROM reviews WHERE length(CAST(text AS BLOB)) AND source != ?"
            for batch in chain(batches(imported, retired), batches(published)):
                parts.append(np.array([row[:4] for row in batch], _ROW))
                yield from (row[4] for row in batch)

        corpus = Corpus.of(chain(texts(), (film.overview for film in films), [known_words]))
        written = len(corpus) - len(films) - 1
        for batch in batches(f"SELECT {columns} FROM reviews WHERE text = '' AND source != ?", retired):
            parts.append(np.array(batch, _ROW))
        sampled = db.rows("SELECT film FROM reviews WHERE text != '' AND source = ?", [retired]) if retired else []

    rows = np.concatenate(parts)
    parts.clear()
    ids = np.array([film.id for film in films], np.int32)
    rows["film"] = np.searchsorted(ids, rows["film"])
    mentions = np.bincount(rows["film"][~np.isin(rows["person"], accounts)], minlength=len(films))
    mentions += np.bincount(np.searchsorted(ids, [film for (film,) in sampled]), minlength=len(films))
    opinions = _latest_opinions(rows, written)
    overviews = corpus.part(written, written + len(films))
    return Library(Catalogue.of(films, mentions), opinions, corpus.part(0, written), overviews, accounts)


def _latest_opinions(rows: np.ndarray, written: int) -> Opinions:
    """One row for each person and film: their latest stars, and their latest text. The first rows have the texts."""
    pair = rows["person"].astype(np.int64) << 32 | rows["film"]
    order = np.argsort(pair, kind="stable")
    first = np.diff(pair[order], prepend=-1) != 0
    chosen = order[first]
    text = np.where(chosen < written, chosen, -1).astype(np.int32)
    repeated = np.flatnonzero(~first | ~np.roll(first, -1))
    group, candidates = (np.cumsum(first) - 1)[repeated], order[repeated]
    by_day = np.argsort(rows["day"][candidates], kind="stable")
    group, candidates = group[by_day], candidates[by_day]
    rated, has_text = ~np.isnan(rows["rating"][candidates]), candidates < written
    chosen[group[rated]] = candidates[rated]  # of repeated indices, the last wins
    text[group[has_text]] = candidates[has_text]
    rows = rows[chosen]
    starts = np.diff(rows["person"], prepend=-1) != 0
    person = np.cumsum(starts, dtype=np.int32) - 1
    film, rating, day = (np.ascontiguousarray(rows[name]) for name in ("film", "rating", "day"))
    return Opinions(rows["person"][starts].astype(np.int64), person, film, rating, day, text)
