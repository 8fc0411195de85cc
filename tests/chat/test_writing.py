from dataclasses import replace
from datetime import date, timedelta

import pytest

from filmkin_core.records import Draft, Entry, Record
from filmkin_core.text.phrases import today


def test_a_rating_moves_for_you_and_says_so(ana):
    before = ana.titles("/foryou")
    reply = ana("/rate alien 1979 5")
    after = ana.titles("/foryou")
    assert "Rated Alien (1979) ★ 5" in reply.message
    assert next(title for title in after if title not in before) in reply.notes[0]
    assert any(film.moved is None for film in ana.panel().picks)


@pytest.mark.parametrize("stars", ["4.5", "4,5", "4½", "9/10", "4.5/5", "★★★★½", "4.5 stars"])
def test_stars_as_people_type_them(ana, stars):
    ana(f"/rate heat 1995 {stars}")
    assert ana.record("heat").rating == 4.5


@pytest.mark.parametrize("stars", ["11", "0", "-1", "4.3", "5.5"])
def test_an_impossible_rating_is_named_and_nothing_is_saved(ana, stars):
    assert f"0.5 to 5 stars in half steps, and {stars} is not" in ana.refused(f"/rate heat {stars}")
    assert not ana.record("heat").seen


def test_numbers_keep_their_films_from_one_rating_to_the_next(ana):
    first, second, *_ = ana("nolan").films
    ana("/rate 1 2")
    ana("/rate 2 4.5")
    assert [ana.record(f"#{film.id}").rating for film in (first, second)] == [2, 4.5]
    assert "There is no film 42" in ana.refused("/rate 42 3")


def test_a_title_that_is_a_number_can_be_rated(ana):
    assert "1917" in ana("/rate 1917 4").message


def test_a_slip_writes_nothing_and_offers_the_film(ana):
    reply = ana.send("/rate inceptoin 4")
    assert reply.error
    assert not ana.context.records
    ana(reply.offers[0].message)
    assert ana.record("inception").rating == 4


def test_a_slip_in_a_long_title_does_not_review_a_short_one(ana):
    ana.refused("/review up in the ar 4 Smooth.")
    assert not ana.context.records


def test_a_review_without_stars_or_quotes_is_offered_with_them(ana):
    reply = ana.send("/review Alien Terrifying and beautiful.")
    ana(reply.offers[0].message)
    assert len(reply.offers) == 1
    assert ana.record("alien").reviews[0].text == "Terrifying and beautiful."


@pytest.mark.parametrize("text", ["toy story 3 made me cry", "terminator 2 is better"])
def test_a_sequels_number_is_not_taken_for_stars(ana, text):
    assert "quotes" in ana.refused(f"/review {text}")
    assert not ana.context.records


def test_a_draft_never_lands_on_another_review(ana):
    film = ana("heat").films[0].id
    ana.save_review(Draft(film, Entry("2020-01-01", 3, "Then.")))
    draft = ana("/edit heat").view.draft
    ana.context.shelf.keep_draft(draft)
    ana("/log heat")
    reply = ana.send("/review heat")
    assert reply.error
    assert ana(reply.offers[0].message).view.draft == draft


def test_going_back_in_the_quiz_keeps_what_was_written_since(ana):
    film = ana("/quiz").view.film.id
    for message in ("/quiz skip", f"/review #{film} 5 Kept.", "/quiz", "/quiz back"):
        ana(message)
    assert ana.record(f"#{film}").reviews[0].text == "Kept."


def test_redo_and_an_undo_that_names_its_film(ana):
    ana("/review heat 4 Mine.")
    assert "not to Alien" in ana.refused("/undo alien")
    ana("/undo heat")
    ana("/redo")
    assert ana.record("heat").reviews[0].text == "Mine."
    assert ana("/redo").message == "There is nothing to redo."


def test_unsee_warns_of_the_viewings_that_it_would_remove(ana):
    ana("/log heat")
    assert "which removes 1 viewing" in ana("/unsee heat").message
    assert "check the year" in ana.refused("/log heat 2204-03-01")


@pytest.mark.parametrize("sentence", ["give me 5", "not interested in war", "i've seen enough"])
def test_a_word_that_happens_to_be_a_title_writes_nothing(ana, sentence):
    for title in ("Me", "War", "Enough"):
        ana(f"/add {title} 2007")
    ana("/clear")
    ana(sentence)
    assert set(ana.context.records.values()) == {Record(added=True)}


def test_a_command_that_writes_never_guesses_its_film(ana):
    ana("/review heat 4 Mine.")
    assert all("Say which film" in ana.refused(command) for command in ("/delete", "/unrate", "/like", "/log"))


def test_a_viewing_can_be_logged_for_another_day(ana):
    ana("/log heat 1995 2020-02-29")
    ana("/log heat yesterday")
    assert [entry.date for entry in ana.record("heat").entries] == ["2020-02-29", str(date.today() - timedelta(1))]


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ("I watched Memento, 4 stars", "Rated Memento (2000) ★ 4"),
        ("saw toy story 3", "Marked Toy Story 3"),
        ("give heat 9/10", "Rated Heat (1995) ★ 4.5"),
        ("add vertigo to my watchlist", "Put Vertigo"),
        ("Who directed Heat?", "Heat (1995)"),
        ("is the first one any good?", "You would probably give Alien (1979)"),
        ("I've seen all of these", "Alien (1979)"),
        ("thanks!", "Enjoy"),
    ],
)
def test_everyday_sentences(ana, sentence, said):
    ana("alien")
    assert ana(sentence).message.startswith(said)


def test_a_title_that_reads_like_a_sentence_writes_nothing(ana):
    ana("/add I Saw Heat")
    assert ana.titles("i saw heat")[0] == "I Saw Heat"
    assert list(ana.context.records.values()) == [Record(added=True)]


def test_write_edit_delete_and_undo_a_review(ana):
    ana("/review heat 1995 4.5 Cold and patient.")
    assert ana.record("heat").entries == (Entry(today(), 4.5, "Cold and patient.", published=True),)
    ana("/edit heat 3 Too long.")
    edited = ana.record("heat")
    assert (edited.rating, edited.entries) == (3, (Entry(today(), 3, "Too long.", published=True),))
    assert "and its stars" in ana("/delete heat").message
    assert (ana.record("heat").rating, ana.record("heat").entries) == (None, ())
    ana("/undo")
    assert ana.record("heat") == edited


def test_undo_reaches_across_conversations(ana, talk_as):
    ana("/hide heat")
    assert "Undone: Hid Heat" in talk_as("ana")("/undo").message
    assert not ana.record("heat").hidden
    assert ana("/undo").message == "There is nothing to undo."


def test_words_never_set_the_stars(ana):
    ana("/review heat 1995 A masterpiece, wonderful, perfect.")
    assert ana.record("heat").rating is None
    assert ana.suggested_stars("A masterpiece, wonderful, perfect.") > ana.suggested_stars("Awful, boring, a waste.")


def test_a_review_of_an_old_viewing_leaves_a_newer_rating(ana):
    film = ana("heat").films[0].id
    ana("/rate 1 5")
    assert not ana.save_review(Draft(film, Entry("2001-01-01", 2, "Not for me, then."))).error
    assert ana.record("heat").rating == 5


def test_one_of_several_reviews_can_be_chosen(ana):
    ana("/review heat 3 First.")
    ana("/review heat 5 Second.")
    ana("/delete heat @1")
    assert ([entry.text for entry in ana.record("heat").entries], ana.record("heat").rating) == (["Second."], 5)


def test_a_draft_comes_back_and_outlives_a_failed_save(ana):
    draft = ana("/review heat").view.draft
    draft = replace(draft, entry=replace(draft.entry, text="Half a thought", date="soon"))
    ana.context.shelf.keep_draft(draft)
    assert "Write the date as" in ana.save_review(draft).message
    assert ana("/review heat").view.draft == draft
    assert ana.titles("/drafts") == ["Heat"]


def test_only_your_own_review_can_be_changed(ana, talk_as):
    ana("/review heat 4 Mine.")
    ben = talk_as("ben")
    assert "You have no review" in ben.refused("/delete heat")
    assert "You have no review" in ben.refused("/edit heat 1 Ha.")
    assert ("ana", "Mine.") in [(each.author, each.text) for each in ben.reviews_of("heat newest")]


def test_an_added_film_joins_a_cluster_and_takes_a_review_at_once(ana, talk_as):
    reply = ana("/add Harbour Lights at Noon 2024 by Christopher Nolan")
    assert reply.cluster.name == ana("/film inception").cluster.name
    ana("/review 1 4 Quiet.")
    assert talk_as("ana").record("harbour lights at noon").rating == 4
    assert "already has Heat (1995)" in ana("/add heat 1995").message
    assert "Added Heat (1986)" in ana("/add Heat 1986").message


def test_without_an_account_nothing_is_written(talk_as):
    for message in ("/rate heat 4", "/add Some Film", "/watchlist", "/me", "/review heat"):
        assert "--user" in talk_as(None).refused(message)
