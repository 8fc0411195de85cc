from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.errors import FilmkinError
from filmkin_core.records import MAX_REVIEW, Draft, Entry, Record
from filmkin_core.store.editions import publications
from filmkin_core.store.shelf import Shelf
from tests.store.libraries import publish

stars = st.none() | st.sampled_from([0.5, 3.0, 3.65, 5.0])
dates = st.none() | st.sampled_from(["1999-12-31", "2024-05-06"])
texts = st.text(max_size=8) | st.sampled_from(["", "Same.", "'); DELETE FROM marks; --", "007"])
flags = st.booleans()
entries = st.builds(Entry, dates, stars, texts, st.lists(texts, max_size=2).map(tuple), flags, flags)
records = st.builds(Record, stars, dates, flags, flags, flags, dates, flags, st.lists(entries, max_size=3).map(tuple))
records = records.map(lambda record: replace(record, seen=record.seen or bool(record.rating or record.entries)))
changes = st.dictionaries(st.integers(1, 3), records | st.just(Record()), min_size=1)


@pytest.fixture
def shelf(db, ana):
    return Shelf(db, ana.id)


def setting(**values):
    return lambda _, record: replace(record, **values)


@settings(max_examples=60)
@given(st.lists(changes | st.just("undo"), max_size=8))
def test_a_shelf_holds_what_was_saved_and_undo_retraces_every_step(shelf, steps):
    states = [{}]
    for step in [*steps, *["undo"] * len(steps)]:
        revision, before = shelf.revision(), states[-1]
        if step == "undo":
            assert shelf.undo() == (None if len(states) == 1 else f"step {len(states) - 1}")
            states = states[:-1] or states
        else:
            shelf.change(f"step {len(states)}", step, lambda film, _, step=step: step[film])
            after = {film: record for film, record in (before | step).items() if record != Record()}
            states += [after] * (after != before)
        assert shelf.records() == states[-1]
        assert shelf.revision() == revision + (states[-1] != before)


@given(records, records, entries)
def test_taking_back_an_older_change_keeps_a_later_review_and_rating(before, after, entry):
    later = replace(entry, text="Written later.")
    now = replace(after, seen=True, rating=1.5, rated_on="2025-01-01", entries=(*after.entries, later))
    reverted = now.reverted(before, after)
    assert (reverted.rating, reverted.rated_on, reverted.seen) == (1.5, "2025-01-01", True)
    assert sorted(reverted.entries, key=repr) == sorted([*before.entries, later], key=repr)
    assert (reverted.watchlist, reverted.hidden, reverted.liked) == (before.watchlist, before.hidden, before.liked)


@pytest.mark.parametrize(
    ("film", "text", "cause"),
    [(2, "x" * (MAX_REVIEW + 1), "at most 100,000"), (99, "x", "has left the library")],
    ids=["too long", "no such film"],
)
def test_a_change_that_fails_half_way_changes_nothing(shelf, db, ana, film, text, cause):
    publish(db, ana, 2, "Kept.")
    before = shelf.records()
    written = {1: Record(seen=True), film: Record(entries=(Entry(text=text),))}
    with pytest.raises(FilmkinError, match=cause):
        shelf.change("both", written, lambda film, _: written[film])
    assert shelf.records() == before
    assert shelf.undo() == "a review"


def test_the_latest_fifty_changes_can_be_undone(shelf, db, ana):
    for number in range(52):
        publish(db, ana, 1, f"Review {number}")
    assert len(list(iter(shelf.undo, None))) == 50
    assert [entry.text for entry in shelf.record(1).entries] == ["Review 0", "Review 1"]


def test_nothing_of_one_account_reaches_another(shelf, db, ana, ben):
    publish(db, ana, 1, "Ana's.")
    shelf.keep_draft(Draft(1, Entry(text="Unfinished")))
    shelf.keep_prompt("something tense")
    shelf.keep_theme("light")
    other = Shelf(db, ben.id)
    assert (other.records(), other.prompts(), other.drafted_films()) == ({}, [], [])
    assert other.undo() is other.theme() is other.draft(1) is None
    publish(db, ben, 1, "Ben's.")
    other.change("clear", [1], lambda *_: Record())
    other.drop_draft(1)
    assert shelf.record(1).reviews[0].text == "Ana's."
    assert shelf.drafted_films() == [1]


def test_only_reviews_count_as_published(shelf, db, ana):
    shelf.change("private", [1], setting(rating=2.0, liked=True, hidden=True, entries=(Entry(rating=2.0),)))
    assert publications(db) == {}
    publish(db, ana, 1, "Public.")
    shelf.undo()
    assert publications(db) == {ana.id: 2}


@settings(max_examples=25)
@given(entries, st.none() | entries)
def test_a_draft_comes_back_as_it_was_left(shelf, entry, replaces):
    shelf.keep_draft(Draft(1, entry, replaces))
    assert shelf.draft(1) == Draft(1, entry, replaces)


def test_the_latest_five_hundred_prompts_are_kept_in_order(shelf):
    for number in range(503):
        shelf.keep_prompt(str(number))
    assert shelf.prompts() == [str(number) for number in range(3, 503)]
