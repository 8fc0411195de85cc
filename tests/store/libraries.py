"""Small generated libraries, and ways to look at one."""

import csv
import random
from contextlib import closing
from dataclasses import replace

import sqlite_utils

from filmkin_core.records import Entry
from filmkin_core.store import database, migrations
from filmkin_core.store.driver import sqlite3
from filmkin_core.store.shelf import Shelf

WORDS = ["tense", "slow", "funny", "bleak", "warm", "loud", "score", "acting", "plot", "ending", "lovely", "dull"]
GENRES = ["Drama", "Comedy", "Horror", "Western"]


def write_table(path, header, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return path


def data_set(folder, films=30, reviewers=8, each=10, seed=0):
    """A larger one with another seed adds to a smaller one, and also changes some of its films and reviews."""
    chance = random.Random(seed)
    facts = [
        (f"m{n}", f"Picture {n}", 1950 + n % 70, GENRES[n % 4], f"Director {n % 7}", chance.randrange(80, 180))
        for n in range(1, films + 1)
    ]
    write_table(folder / "movies.csv", "movie_id,title,year,genres,directors,runtime", facts)
    reviews = [
        (f"r{reviewer}", film[0], chance.randrange(1, 11) / 2, "2020-01-02", " ".join(chance.sample(WORDS, 4)))
        for reviewer in range(reviewers)
        for film in chance.sample(facts, each)
    ]
    write_table(folder / "reviews.csv", "user,movie_id,rating,date,text", reviews)
    return folder


def history(path, titles):
    rows = [("2024-03-04", title, 1999, "", 4) for title in titles]
    return write_table(path / "ratings.csv", "Date,Name,Year,Letterboxd URI,Rating", rows)


def publish(db, user, film, text, rating=4.0, date="2024-05-06"):
    def written(_, record):
        return replace(record, seen=True, entries=(*record.entries, Entry(date, rating, text, published=True)))

    Shelf(db, user.id).change("a review", [film], written)


def query(path, sql):
    """Asks the file directly, as another program would."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def is_sound(path):
    return query(path, "PRAGMA integrity_check") == [("ok",)] and not query(path, "PRAGMA foreign_key_check")


def contents(path):
    """What users can see, without the ids, which depend on how often an import was tried."""
    titled = "LEFT JOIN films ON films.id = film"
    named = "LEFT JOIN people ON people.id = person"
    return [
        sorted(query(path, sql), key=repr)
        for sql in (
            "SELECT title, year, runtime FROM films",
            f"SELECT title, scheme, value FROM film_ids {titled}",
            f"SELECT name, title, rating, day, text FROM reviews {titled} {named}",
            f"SELECT name, title, rating, seen, watchlist FROM marks {titled} {named}",
            f"SELECT name, title, rating, text FROM entries {titled} {named}",
        )
    ]


def files_holding(folder, text):
    return [path.name for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


def format_next(db):
    """Rebuilds marks. Dropping the old table must not take its entries along."""
    [(definition,)] = db.execute("SELECT sql FROM sqlite_master WHERE name = 'marks'").fetchall()
    db.executescript(
        f"CREATE TABLE moved AS SELECT * FROM marks; DROP TABLE marks; {definition};"
        " INSERT INTO marks SELECT * FROM moved; DROP TABLE moved;"
        " CREATE TABLE posters AS SELECT id, text FROM review_rows;"
    )


def become_the_next_release(patch=setattr, step=format_next):
    later, earlier = sqlite_utils.Migrations("next"), migrations.migrate
    later()(step)

    def migrate(connection):
        earlier(connection)
        later.apply(sqlite_utils.Database(connection))

    patch(migrations, "migrate", migrate)
    patch(database, "FORMAT", database.FORMAT + 1)
