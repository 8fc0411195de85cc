"""Two conversations of one account, on one draft or review."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry


@pytest.fixture
def other(ana, talk_as):
    return talk_as("ana")


def opened(talk, message, **changes):
    draft = talk(message).view.draft
    return replace(draft, entry=replace(draft.entry, **changes))


def saved_after_a_notice(talk, draft, notice):
    before = talk.record("heat")
    reply = talk.save_review(draft)
    assert reply.error
    assert notice in reply.message
    assert talk.record("heat") == before
    assert not talk.save_review(reply.view.draft).error
    [review] = talk.record("heat").entries
    assert not talk.context.shelf.drafted_films()
    return review


def test_a_draft_takes_in_the_other_windows_text(ana, other):
    mine, theirs = opened(ana, "/review heat", text="Mine."), opened(other, "/review heat", text="Theirs.", rating=4)
    assert other.keep_draft(theirs)[1] == ""
    mine, notice = ana.keep_draft(mine)
    assert "Another window" in notice
    assert (mine.entry.text, mine.entry.rating) == ("Mine.\n\nTheirs.", 4)
    assert other("/review heat").view.draft == mine
    assert ana.keep_draft(replace(mine, entry=replace(mine.entry, text="Cut.")))[1] == ""


def test_saving_or_discarding_does_not_drop_the_other_windows_draft(ana, other):
    mine = opened(ana, "/review heat", text="Mine.")
    other.keep_draft(opened(other, "/review heat", text="Theirs."))
    ana.discard_draft(mine)
    assert saved_after_a_notice(ana, mine, "Another window").text == "Mine.\n\nTheirs."


@pytest.mark.parametrize("changes", [{}, {"date": "2020-01-01"}])
@pytest.mark.parametrize("command", ["/review heat", "/edit heat"])
def test_two_saves_make_one_review(ana, other, command, changes):
    if command == "/edit heat":
        ana("/review heat 3 First.")
    mine = opened(ana, command, text="Mine.")
    assert not other.save_review(opened(other, command, text="Theirs.", **changes)).error
    assert saved_after_a_notice(ana, mine, "saved elsewhere").text == "Mine.\n\nTheirs."


def test_one_draft_saved_twice_is_one_review(ana, other):
    ana.keep_draft(opened(ana, "/review heat", text="Once."))
    mine = opened(ana, "/review heat")
    other.save_review(opened(other, "/review heat"))
    assert saved_after_a_notice(ana, mine, "saved elsewhere").text == "Once."


@pytest.mark.parametrize(
    ("message", "notice", "published"), [("/unpublish heat", "made private", False), ("/delete heat", "deleted", True)]
)
def test_a_review_changed_under_the_editor(ana, other, message, notice, published):
    ana("/review heat 3 First.")
    mine = opened(ana, "/edit heat", text="Mine.")
    other(message)
    review = saved_after_a_notice(ana, mine, notice)
    assert (review.text, review.published) == ("Mine.", published)


@pytest.mark.parametrize("command", ["/review heat", "/edit heat"])
def test_a_stored_draft_follows_its_review(ana, other, command):
    ana("/review heat 3 First.")
    ana.keep_draft(opened(ana, "/edit heat", text="Mine."))
    other("/unpublish heat")
    other("/edit heat 5 Theirs.")
    view = ana(command).view
    assert "saved elsewhere" in view.notice
    assert not ana.save_review(view.draft).error
    assert [(each.text, each.rating, each.published) for each in ana.record("heat").entries] == [
        ("Mine.\n\nTheirs.", 5, False)
    ]
    assert not ana.context.shelf.drafted_films()


def test_drafts_of_two_reviews_are_not_mixed(ana, other):
    ana("/review heat 3 First.")
    ana("/review heat 4 Second.")
    mine = opened(ana, "/edit heat @1", text="Mine.")
    theirs, _ = other.keep_draft(opened(other, "/edit heat @2", text="Theirs."))
    with pytest.raises(FilmkinError, match="another review"):
        ana.keep_draft(mine)
    assert not ana.save_review(mine).error
    assert other("/edit heat @2").view.draft == theirs
    assert not other.save_review(theirs).error
    assert [each.text for each in ana.record("heat").entries] == ["Mine.", "Theirs."]


def test_a_rating_or_a_viewing_elsewhere_is_no_conflict(ana, other):
    mine = opened(ana, "/review heat", text="Mine.")
    other("/log heat")
    other("/rate heat 2")
    assert not ana.save_review(mine).error
    assert [(each.rating, each.text) for each in ana.record("heat").entries] == [(2, "Mine.")]


@given(*[st.text("ab \n", max_size=12)] * 3)
def test_joining_loses_no_new_line(mine, theirs, start):
    joined = Entry(text=mine).joined(Entry(text=theirs), Entry(text=start)).text
    assert all(line.strip() in joined for line in {*mine.splitlines(), *theirs.splitlines()} - {*start.splitlines()})
