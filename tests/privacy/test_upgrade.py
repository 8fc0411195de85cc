"""format_1_imported.db was written by the first release, from model-written rows.

Ana imported a note on each of six films, one of which the library lacks. Then she typed reviews of Brazil and Alien,
changed the stars of Heat's note, deleted Jaws's and undid that, reworded Fargo's, added a film by hand, deleted
Vertigo's note, and left drafts for Jaws and Brazil.
"""

import shutil
from pathlib import Path

import pytest

from filmkin_core.engine import Engine
from tests.chat.conftest import Talk

TITLES = ["alien", "heat", "jaws", "fargo", "vertigo", "brazil"]
JAWS, BRAZIL = 3, 6


@pytest.fixture
def engine(tmp_path):
    return Engine(shutil.copy(Path(__file__).with_name("format_1_imported.db"), tmp_path / "filmkin.db"))


@pytest.fixture
def ben(engine):
    return Talk(engine, engine.accounts.named("ben"))


def readable(reader):
    return sorted(review.text for title in TITLES for review in reader.reviews_of(title))


def test_imported_text_is_private_however_it_was_touched_and_typed_text_stays_published(ana, ben):
    assert readable(ben) == ["Typed in Filmkin.", "Typed later."]
    assert readable(ana) == [
        *("Imported note on Alien.", "Imported note on Fargo, reworded.", "Imported note on Heat."),
        *("Imported note on Jaws.", "Typed in Filmkin.", "Typed later."),
    ]


def test_an_imported_film_is_personal_and_one_added_by_hand_stays_shared(ana, ben):
    ben.refused("/film harbour lights at noon")
    assert ana.record("harbour lights at noon").reviews[0].text == "Imported note on Harbour Lights at Noon."
    assert ben.titles("/film garden party tape") == ["Garden Party Tape"]


def test_undoing_what_was_done_before_the_upgrade_publishes_nothing_and_doubles_nothing(ana, ben):
    for _ in range(3):
        ana("/undo")
    assert readable(ben) == ["Typed in Filmkin.", "Typed later."]
    assert [text for text in readable(ana) if "Imported" in text] == [
        f"Imported note on {title}." for title in ("Alien", "Fargo", "Heat", "Jaws", "Vertigo")
    ]
    ana("/undo import yes")
    assert readable(ana) == ["Typed in Filmkin.", "Typed later."]


def test_a_draft_keeps_the_readers_of_the_review_that_it_replaces(ana, ben):
    for film in JAWS, BRAZIL:
        assert not ana.save_review(ana.context.shelf.draft(film)).error
    assert readable(ben) == ["A new draft", "Typed in Filmkin.", "Typed later."]
    assert [review.text for review in ana.reviews_of("jaws")] == ["Imported note on Jaws, and"]


def test_the_import_can_be_published_again(ana, ben):
    ana("/publish import")
    assert "Imported note on Alien." in readable(ben)
