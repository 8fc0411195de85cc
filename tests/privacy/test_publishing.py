import pytest

from filmkin_core.records import Draft, Entry

HISTORY = """Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date
2024-01-02,Alien,1979,https://boxd.it/a,5,,Gorgeous imagery and quokkas.,,2024-01-01
2024-02-02,Harbour Lights at Noon,1901,https://boxd.it/b,5,,Our own wedding.,,2024-02-01
"""


@pytest.fixture
def bring(ana, engine, tmp_path):
    (tmp_path / "reviews.csv").write_text(HISTORY)
    return lambda options="": ana(f"/import {tmp_path / 'reviews.csv'} {options}").job.run(engine)


@pytest.fixture
def ben(talk_as):
    return talk_as("ben")


def readable(reader, film="alien"):
    return [review.text for review in reader.reviews_of(f"{film} newest") if review.author == "ana"]


def test_imported_text_is_private_until_the_import_is_published(ana, ben, bring):
    result = bring()
    assert any("private" in line for line in result.lines) and result.offers[0][0] == "/publish import"
    assert readable(ben) == [] and ana.reviews_of("alien")[0].private
    assert ana("/publish import").message.startswith("Published 2 reviews")
    assert readable(ben) == ["Gorgeous imagery and quokkas."] and not ana.reviews_of("alien")[0].private
    ana("/undo")
    assert readable(ben) == []
    ana("/publish import")
    ana("/unpublish import")
    assert readable(ben) == []


@pytest.mark.parametrize("imported_before", [False, True])
def test_the_option_publishes_at_once(ben, bring, imported_before):
    if imported_before:
        bring()
    assert not any("private" in line for line in bring("--publish").lines)
    assert readable(ben) == ["Gorgeous imagery and quokkas."]


def test_one_review_is_published_and_taken_back_and_an_edit_changes_neither(ana, ben, bring):
    bring()
    assert "Only you can read it." in ana("/edit alien 1979 4 Second thoughts.").notes
    assert readable(ben) == []
    ana("/publish alien")
    ana("/edit alien 1979 4 Third thoughts.")
    assert readable(ben) == ["Third thoughts."]
    ana("/unpublish alien @1")
    assert readable(ben) == []
    assert "no review" in ana.refused("/publish jaws")


def test_importing_again_leaves_a_published_review_as_it_is(ana, ben, bring):
    bring()
    ana("/publish alien")
    assert "Nothing has changed" in bring().lines[0]
    assert len(readable(ben)) == 1


def test_undoing_an_import_takes_its_published_reviews_for_good(ana, ben, bring):
    bring()
    ana("/publish import")
    ana("/undo import yes")
    assert readable(ben) == [] and not ana.context.shelf.records()
    ana("/undo")
    assert not ana.context.shelf.records()


def test_a_private_review_shapes_its_owners_kin_and_picks_as_a_published_one_does(ana, talk_as):
    film, bo = ana("alien").films[0].id, talk_as("bo")
    for writer, published in (ana, False), (bo, True):
        writer.save_review(Draft(film, Entry("2020-01-01", 5, "Gorgeous imagery.", published=published)))
    assert ana.panel().kin == bo.panel().kin != ()
    assert ana.titles("/foryou") == bo.titles("/foryou")


@pytest.mark.parametrize("built", [False, True])
def test_a_personal_film_is_public_only_while_it_has_a_published_review(ana, ben, bring, engine, built):
    bring()
    ana("/publish harbour lights at noon")
    if built:
        engine.build()
    assert readable(ben, "harbour lights at noon") == ["Our own wedding."]
    ana("/unpublish harbour lights at noon")
    assert "no film" in ben.refused("/film harbour lights at noon")
    assert ana.record("harbour lights at noon").rating == 5


def test_whoever_marked_a_published_film_keeps_it(ana, ben, talk_as, bring):
    bring("--publish")
    ben("/watchlist harbour lights at noon")
    ana("/unpublish import")
    assert ben.titles("/watchlist") == ["Harbour Lights at Noon"]
    talk_as("cy").refused("/film harbour lights at noon")


def test_a_personal_film_is_found_by_its_own_credits_and_stays_when_unmarked(ana, engine):
    ana("/add Garden Party Tape 1999 by Quill Marsupial")
    engine.build()
    assert ana.titles("directed by quill marsupial") == ["Garden Party Tape"]
    ana("/watchlist garden party tape")
    ana("/unlist garden party tape")
    assert ana.titles("garden party tape")[0] == "Garden Party Tape"


def test_adding_a_film_is_undone_and_redone(ana):
    ana("/rate heat 1995 4")
    ana("/add Garden Party Tape 1999")
    assert ana("/undo").message == "Undone: Added Garden Party Tape (1999)."
    ana.refused("/film garden party tape")
    assert ana.record("heat 1995").rating == 4
    ana("/redo")
    assert ana.titles("/film garden party tape") == ["Garden Party Tape"]


def test_deleting_or_rewriting_a_review_takes_it_from_the_prompt_history(ana):
    long = "Cold, patient and far too long."
    kept = ["something good", "/review jaws 4 Not good at all"]
    for message in ["/review heat 1995 4 good", *kept, f"/review alien 1979 3 {long}", f"alien is: {long} Really."]:
        ana.send(message)
        ana.remember(message)
    assert ana("/delete heat 1995").forgotten_prompts == ("/review heat 1995 4 good",)
    ana("/edit alien 1979 3 Better now.")
    assert ana.context.shelf.prompts() == kept
