"""Importing against pandas with SQLite's full-text index, and matching against rapidfuzz.

python -m tests.benchmarks.importing DATA, where DATA holds the plain tables catalogue/ and audience/.
"""

import gc
import multiprocessing
import resource
import sqlite3
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
from rapidfuzz import fuzz, process

from filmkin_core.catalogue import Film
from filmkin_core.sources.imported import SourceFilm
from filmkin_core.sources.importing import import_paths
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.matcher import FilmMatcher
from filmkin_core.store.accounts import Accounts
from filmkin_core.store.database import Database
from filmkin_core.store.reference import reference_films
from tests.benchmarks.timing import timed


def timed_with_peak(work, *arguments):
    return timed(work, *arguments), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def alone(work, *arguments):
    """Seconds, and the peak memory in GB, in a process of its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        return pool.submit(timed_with_peak, work, *arguments).result()


def with_filmkin(database, *paths):
    import_paths(Database(database), paths)


def with_pandas(database, data):
    connection = sqlite3.connect(database)
    for name, file, text in (
        ("catalogue", "catalogue/movies", "overview"),
        ("movies", "audience/movies", "overview"),
        ("reviews", "audience/reviews", "text"),
    ):
        pd.read_csv(data / f"{file}.csv.gz").to_sql(name, connection, index=False)
        connection.execute(f"CREATE VIRTUAL TABLE {name}_text USING fts5({text}, content={name})")
        connection.execute(f"INSERT INTO {name}_text({name}_text) VALUES ('rebuild')")
    connection.commit()


def data_sets(data, scratch):
    peer, _ = alone(with_pandas, scratch / "peer.db", data)
    for attempt in ("first", "second"):
        ours, memory = alone(with_filmkin, scratch / "library.db", data / "catalogue", data / "audience")
        print(f"catalogue and audience, {attempt} import: {ours / peer:.2f}x the time of pandas and FTS5", end=" ")
        print(f"({ours:.1f} s), in {memory:.2f} GB")


def history(scratch):
    """3,000 films: a tenth with the year off by one, and a fifth that the library lacks."""
    db = Database(scratch / "library.db")
    known, random = reference_films(db), np.random.default_rng(0)
    titles = [film.title for film in known.films]
    chosen = [known.films[n] for n in random.choice(min(20_000, len(titles)), 3000, replace=False)]
    films = [
        Film(0, film.title[::-1] if n % 5 == 0 else film.title, year=(film.year or 2000) + (n % 10 == 1))
        for n, film in enumerate(chosen)
    ]
    table = pd.DataFrame({"Date": "2024-03-02", "Name": [f.title for f in films], "Year": [f.year for f in films]})
    table.assign(**{"Letterboxd URI": table.index.map("https://boxd.it/{}".format), "Rating": 3.5}).to_csv(
        scratch / "ratings.csv", index=False
    )
    gc.disable()  # as it is during an import
    matching = timed(lambda: FilmMatcher(FilmIndex(known), personal=True).match(list(map(SourceFilm, films))))
    gc.enable()
    whole = timed(import_paths, db, [scratch / "ratings.csv"], Accounts(db).register("benchmark", "benchmark").id)
    for name, scorer in (("its default scorer", fuzz.WRatio), ("its quickest scorer", fuzz.ratio)):
        scans = sum(
            timed(lambda f=film, s=scorer: process.extractOne(f.title, titles, scorer=s)) for film in films[:100]
        )
        print(
            f"3,000 Letterboxd films against 100 rapidfuzz scans with {name}:"
            f" matching takes {matching / scans:.2f}x as long, the whole import {whole / scans:.2f}x ({whole:.2f} s)"
        )


def run(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        data_sets(data, Path(folder))
        history(Path(folder))


if __name__ == "__main__":
    run(Path(sys.argv[1]))
