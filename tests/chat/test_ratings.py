"""What deleting a review does to the film's rating."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from filmkin_core.chat.viewings.ratings import rated, with_review, without_review
from filmkin_core.records import Entry, Record
from filmkin_core.sources.exporting import export
from filmkin_core.sources.importing import import_paths
from filmkin_core.text.phrases import today

OLD = (3, "2019-05-06")


@pytest.fixture
def ana(ana):
    film = ana("heat").films[0].id
    ana.context.shelf.change("Rated", [film], lambda *_: Record(*OLD, seen=True))
    return ana


@pytest.mark.parametrize(
    ("messages", "stars"),
    [
        (["/review heat 5 A."], None),
        (["/review heat 3 A."], None),
        (["/review heat 1995 A.", "/edit heat 5"], None),
        (["/review heat 5 A.", "/edit heat 4 B.", "/edit heat 1995 C.", "/unpublish heat", "/edit heat 1"], None),
        (["/review heat 5 A.", "/delete heat", "/undo"], None),
        (["/review heat 5 A.", "/rate heat 5", "/undo"], None),
        (["/review heat 4 A.", "/review heat 5 B.", "/delete heat @1"], None),
        (["/review heat 4 A.", "/review heat 4 B.", "/delete heat @2"], None),
        (["/review heat 4 A.", "/review heat 5 B."], 4),
        (["/review heat 5 A.", "/rate heat 2"], 2),
        (["/review heat 5 A.", "/rate heat 5"], 5),
        (["/review heat 5 A.", "/rate heat 2", "/edit heat 4"], 2),
    ],
)
def test_delete_brings_back_the_rating_that_was_replaced(ana, talk_as, messages, stars):
    for message in messages:
        ana(message)
    talk_as("ana")("/delete heat")
    assert ana.record("heat").dated_rating == ((stars, today()) if stars else OLD)


def test_a_new_date_or_no_stars_does_not_lose_it(ana):
    ana("/review heat 5 A.")
    draft = ana("/edit heat").view.draft
    assert not ana.save_review(replace(draft, entry=replace(draft.entry, date="2021-01-01"))).error
    assert "brought back your ★ 3" in ana("/delete heat").message
    ana("/undo")
    ana("/edit heat 1995 - B.")
    assert ana.record("heat").dated_rating == OLD


def test_stars_that_were_removed_stay_removed(ana):
    for message in ("/review heat 5 A.", "/unrate heat", "/review heat 4 B.", "/delete heat", "/delete heat"):
        ana(message)
    assert ana.record("heat").rating is None


def test_an_export_does_not_hold_the_replaced_rating(ana, tmp_path):
    ana("/review heat 5 A.")
    export(ana.context.db, ana.context.person, path := tmp_path / "out.json", "json", False)
    assert json.loads(path.read_text("utf-8"))["films"][0]["rating"] == 5
    assert OLD[1] not in path.read_text("utf-8")


@given(st.lists(st.sampled_from([2, 3, 4]), min_size=1, max_size=5), st.booleans(), st.data())
def test_deleting_all_reviews_in_any_order_leaves_the_first_rating(stars, rated_today, data):
    first = record = rated(Record(), 3) if rated_today else Record(*OLD)
    reviews = [Entry(today(), each, f"Review {number}.") for number, each in enumerate(stars)]
    for review in reviews:
        record = with_review(record, review, None)
    for review in data.draw(st.permutations(reviews)):
        record = without_review(record, review)
        assert record.rating == (record.entries[-1].rating if record.entries else 3)
    assert record == first


def import_sheet(talk, path, rows):
    path.write_text("Title,Year,Rating (1-5),Date,Review\n" + rows, "utf-8")
    import_paths(talk.context.db, [path], talk.context.person)


@pytest.mark.parametrize("versions", [["5,2024-03-01"], ["5,2024-03-01", "4,2024-03-02"]])
def test_an_imported_review_brings_it_back_too(ana, tmp_path, versions):
    for version in versions:
        import_sheet(ana, tmp_path / "mine.csv", f"Heat,1995,{version},A.\n")
    assert "brought back your ★ 3" in ana("/delete heat").message
    assert ana.record("heat").dated_rating == OLD


def test_a_corrected_match_does_not_take_the_other_films_rating_along(ana, tmp_path):
    import_sheet(ana, tmp_path / "mine.csv", "Heat,1995,5,2024-03-01,A.\n")
    ana("/matches 1 jaws")
    ana("/delete jaws")
    assert (ana.record("heat").dated_rating, ana.record("jaws").rating) == (OLD, None)


def test_a_note_on_an_unseen_film_is_no_viewing(ana, tmp_path):
    (path := tmp_path / "mine.csv").write_text("Title,Seen,Comment\nJaws,no,Sam says so\n", "utf-8")
    import_paths(ana.context.db, [path], ana.context.person)
    assert "not seen yet" in str(ana("/diary").films[0])
    ana("/review jaws 4 Good.")
    assert not ana.record("jaws").entries[-1].rewatch
