from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.errors import Cancelled
from filmkin_core.library import NO_DAY
from filmkin_core.model import arrays
from filmkin_core.progress import silent
from filmkin_core.records import Draft, Entry, Record
from filmkin_core.sources.importing import import_paths
from filmkin_core.store.database import TYPED, Database
from filmkin_core.store.loading import load_library
from filmkin_core.store.shelf import Shelf
from filmkin_core.store.staging import staged
from tests.store.libraries import data_set, publish, write_table


def opinions(db):
    """(person, film) to (stars, day, text)."""
    library = load_library(db)
    found, spellings = library.opinions, library.reviews.vocabulary.spellings
    pairs = zip(found.people[found.person].tolist(), library.catalogue.ids[found.film].tolist(), strict=True)
    stars = [None if np.isnan(rating) else rating for rating in found.rating.tolist()]
    texts = [" ".join(spellings[word] for word in library.reviews[text]) if text >= 0 else "" for text in found.text]
    by_pair = dict(zip(pairs, zip(stars, found.day.tolist(), texts, strict=True), strict=True))
    assert len(by_pair) == len(found)
    return by_pair


rows = st.tuples(st.integers(1, 2), st.sampled_from([1, 30]), st.none() | st.sampled_from([1.0, 4.5]), st.booleans())


@settings(max_examples=60)
@given(st.dictionaries(st.none() | st.integers(-9, 9), rows, max_size=8))
def test_each_person_has_their_latest_stars_and_latest_words_on_a_film(db, by_day):
    stored = [(*row[:3], day, f"text{n}" * row[3]) for n, (day, row) in enumerate(by_day.items())]
    with db.write(durable=False) as connection:
        connection.execute("DELETE FROM review_rows")
        connection.executemany(f"INSERT INTO review_rows VALUES (NULL, ?, ?, ?, ?, {TYPED}, NULL, ?)", stored)
    expected = {}
    for person, film, rating, _, text in sorted(stored, key=lambda row: NO_DAY if row[3] is None else row[3]):
        earlier_rating, earlier_text = expected.get((person, film), (None, ""))
        expected[person, film] = rating or earlier_rating, text or earlier_text
    assert {pair: (rating, text) for pair, (rating, _, text) in opinions(db).items()} == expected


def test_an_accounts_reviews_of_a_film_count_once_with_its_latest_stars(db, ana):
    publish(db, ana, 1, "undated", 1.0, None)
    publish(db, ana, 1, "morning", 2.0, "1970-01-11")
    publish(db, ana, 1, "evening", 5.0, "1970-01-11")
    publish(db, ana, 1, "starless", None, "1970-02-01")
    rating, day, text = opinions(db)[ana.id, 1]
    assert (rating, day) == (5.0, 10)
    assert set(text.split()) == {"undated", "morning", "evening", "starless"}


def test_private_rows_change_nothing_that_is_loaded(db, ana, tmp_path):
    def loaded():
        arrays.save(load_library(db), tmp_path / "loaded")
        return (tmp_path / "loaded").read_bytes()[arrays._HEADER.size :]  # the header holds the time

    publish(db, ana, 1, "Published.", 4.0)
    before, shelf = loaded(), Shelf(db, ana.id)
    viewing = Entry("2025-01-01", 1.0, tags=("secret",))
    shelf.change("rerate", [1], lambda _, record: replace(record, rating=1.0, entries=(*record.entries, viewing)))
    shelf.change("mark", [2], lambda *_: Record(5.0, "2025-01-01", True, True, True, "2025-01-01", True, (viewing,)))
    shelf.keep_draft(Draft(3, Entry(rating=2.0, text="A secret draft")))
    shelf.keep_prompt("a secret wish")
    assert loaded() == before


def test_an_unfinished_import_is_not_loaded(db):
    before = opinions(db)
    with staged(db, "data", "unfinished", silent) as staging:
        staging.add_reviews([(1, 1, 50, 20_000, "unseen")], 1)
        staging.replace_reviews([1, 2, 3])
        assert opinions(db) == before


def test_samples_retire_once_real_reviews_are_in(starter_path, tmp_path):
    db = Database(starter_path)
    samples = load_library(db)
    import_paths(db, [write_table(tmp_path / "films" / "movies.csv", "title,year", [("A Film Alone", 2001)])])
    assert len(load_library(db).opinions) == len(samples.opinions) > 1000
    import_paths(db, [data_set(tmp_path / "data")])
    real = load_library(db)
    assert len(real.opinions) == len(real.reviews) == 80
    assert np.array_equal(real.catalogue.popularity[: len(samples.catalogue)], samples.catalogue.popularity)


def test_an_empty_library_loads(tmp_path):
    library = load_library(Database(tmp_path / "empty.db"), known_words="tense")
    assert (len(library.catalogue), len(library.opinions), len(library.reviews)) == (0, 0, 0)
    assert library.reviews.vocabulary.spellings == ["tense"]


def test_a_cancelled_load_lets_go_of_its_snapshot(db, tmp_path, monkeypatch):
    def cancel(step, done):
        raise Cancelled

    monkeypatch.setattr("filmkin_core.store.loading._BATCH", 10)
    with pytest.raises(Cancelled) as _kept_alive:
        load_library(db, cancel)
    Database(db.path).rows("UPDATE library SET edition = 'later'")
    assert db.value("SELECT edition FROM library") == "later"
