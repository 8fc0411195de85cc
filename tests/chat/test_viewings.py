"""Logging viewings and correcting them, by command and in sentences."""

from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.chat.viewings.dates import past_date
from filmkin_core.records import Entry, Record
from filmkin_core.text.phrases import spelt_date, today

YESTERDAY = str(date.today() - timedelta(1))
FRIDAY, THURSDAY = past_date("Friday"), past_date("Thursday")


def only_record(talk):
    [(film, record)] = [each for each in talk.context.records.items() if each[1].seen]
    return talk.context.model.catalogue.titles[talk.context.rows([film])[0]], record


def diary(talk, title="heat"):
    return [(entry.date, entry.rating, entry.rewatch) for entry in talk.record(title).entries]


@pytest.mark.parametrize(
    ("message", "viewing"),
    [
        ("I watched Heat last night, 4.5 stars", Entry(YESTERDAY, 4.5)),
        ("rewatched Heat on Friday", Entry(FRIDAY, rewatch=True)),
        ("just finished heat. 9/10", Entry(today(), 4.5)),
        ("last night we saw Heat, four and a half", Entry(YESTERDAY, 4.5)),
        ("saw heat this morning 4/5", Entry(today(), 4)),
        ("i wached heat last nite ★★★★½", Entry(YESTERDAY, 4.5)),
        ("Heat yesterday - 3 and a half stars", Entry(YESTERDAY, 3.5)),
        ("I watched Heat with my dad on Friday and gave it a 4", Entry(FRIDAY, 4, tags=("with my dad",))),
        ("yesterday: Heat, 4 stars", Entry(YESTERDAY, 4)),
        ("just rewatched heat, still a 5", Entry(today(), 5, rewatch=True)),
        ("just saw Heat, 5 stars, I want that house", Entry(today(), 5, "I want that house")),
        ("I watched Heat today, the diner scene is perfect", Entry(today(), text="the diner scene is perfect")),
        ("add Heat to my diary for yesterday", Entry(YESTERDAY)),
        ("I saw Heat on 3 March 2024, 4 stars, the 3rd act drags", Entry("2024-03-03", 4, "the 3rd act drags")),
        ("I saw Heat today, 5 stars, Friday nights are for this", Entry(today(), 5, "Friday nights are for this")),
        ("watched Heat yesterday, loved it, 4.5/5", Entry(YESTERDAY, 4.5, "loved it")),
        ("I saw Heat as a kid, 4 stars, too loud", Entry(None, 4, "too loud")),
        ("I watched Heat 2024-03-03", Entry("2024-03-03")),
        ("/log heat 4.5 last night", Entry(YESTERDAY, 4.5)),
        ("/log heat 1995 3 March 2024 four stars", Entry("2024-03-03", 4)),
        ("/log heat 4 March 3rd 2024", Entry("2024-03-03", 4)),
    ],
)
def test_a_viewing_is_written_as_told_and_can_be_undone(ana, message, viewing):
    reply = ana(message)
    title, record = only_record(ana)
    assert (title, record.entries, record.rating) == ("Heat", (viewing,), viewing.rating)
    assert viewing.date is None or spelt_date(viewing.date) in reply.message
    assert "/undo takes it back." in reply.notes
    assert ("Only you can read it." in reply.notes) == bool(viewing.text)
    ana("/undo")
    assert not ana.context.records


def test_titles_may_hold_dates_and_numbers(ana):
    titles = "Friday", "28 Days Later", "Last Night in Soho", "Yesterday", "1917", "Five Easy Pieces", "Toy Story 3"
    for title in titles:
        ana(f'/add "{title}"')
        ana("/clear")
        assert ana(f"I watched {title} on Friday, four stars").message.startswith(f"Logged {title}")
        assert ana(f"/log {title} 3 March 2020").message.startswith(f"Logged {title}")
        assert diary(ana, f'"{title}"') == [("2020-03-03", None, False), (FRIDAY, 4, True)]


def test_it_is_the_film_in_hand_and_never_a_title_by_chance(ana):
    ana("/add It 2017")
    ana("/clear")
    ana("I watched it last night, 4 stars")
    assert not ana.record('"It"').seen
    ana("/film heat")
    assert ana("I watched it last night, 4 stars").message.startswith("Logged Heat")
    assert ana("saw it's a wonderful life today").message.startswith("Logged It's a Wonderful Life")


@pytest.mark.parametrize("time", ["years ago", "as a kid", "back in 2019", "last month", "a few days ago"])
def test_a_vague_time_invents_no_date(ana, time):
    assert time in ana(f"I saw Heat {time}").notes[0]
    assert ana.record("heat") == Record(seen=True)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("I watched Heat on 3/4, 4 stars", "3 April or 4 March"),
        ("/log heat 3/5 4 stars", "two ratings"),
        ("I watched Heat last night, 7 stars", "and 7 is not"),
        ("I watched Inceptoin last night, 4 stars", "no film called 'Inceptoin'"),
        ("/log heat 4 last fridy", "not as last fridy"),
        ("/log terminator 2 yesterday", "no film called"),
    ],
)
def test_what_is_unclear_is_named_and_nothing_is_written(ana, message, cause):
    assert cause in ana.refused(message)
    assert not ana.context.records


@pytest.mark.parametrize(
    "message",
    [
        "I watched Heat and want something like it",
        "I watched Heat last night, 10/10. Anything similar?",
        "I watched Heat last night and now I'm in the mood for a heist",
        "I saw a movie last night about a submarine",
        "my friend watched Heat last night",
        "I never watched Heat",
        "horror, 4 stars",
        "actually 4 stars",
    ],
)
def test_a_request_writes_nothing(ana, message):
    ana(message)
    assert not ana.context.records


def test_a_viewing_told_with_a_request_is_offered(ana):
    ana(ana("I watched Heat last night, 5 stars. What next?").offers[-1].message)
    assert diary(ana) == [(YESTERDAY, 5, False)]


def test_saying_it_twice_is_one_viewing_and_a_later_day_is_a_rewatch(ana):
    for message in ("I watched Heat last night", "I watched Heat last night, 4 stars, so good") * 2:
        ana(message)
    ana("/log heat")
    assert diary(ana) == [(YESTERDAY, 4, False), (today(), None, True)]
    assert ana.record("heat").entries[0].text == "so good"


def test_a_review_or_a_rating_joins_the_viewing_just_logged(ana, talk_as):
    ana("/log heat 2020-02-29")
    talk_as("ana")("/rate heat 3")
    draft = ana("/review heat").view.draft
    ana.save_review(replace(draft, entry=replace(draft.entry, text="Cold.")))
    ana("/log alien yesterday")
    ana("/review alien 5 Wet.")
    assert ana.record("heat").entries == (Entry("2020-02-29", 3, "Cold.", published=True),)
    assert ana.record("alien").entries == (Entry(YESTERDAY, 5, "Wet.", published=True),)


def test_private_words_and_bare_ratings_are_not_published_on_the_way(ana):
    ana("I watched Heat today, 4 stars, cried a bit")
    assert "Only you can read it." in ana("/review heat 4 Cold.").notes
    assert ana.record("heat").entries == (Entry(today(), 4, "cried a bit\n\nCold."),)
    ana("/review alien 1979 Wet.")
    ana("/rate alien 2")
    assert diary(ana, "alien") == [(today(), None, False)]


def test_a_draft_of_a_viewing_follows_its_rating(ana):
    ana("/log heat yesterday")
    draft = ana("/review heat").view.draft
    ana.keep_draft(replace(draft, entry=replace(draft.entry, text="Cold.")))
    ana("/rate heat 4")
    assert not ana.save_review(ana("/review heat").view.draft).error
    assert ana.record("heat").entries == (Entry(YESTERDAY, 4, "Cold.", published=True),)


@pytest.mark.parametrize(
    ("message", "changes"),
    [
        ("actually that was on Thursday", {"date": THURSDAY}),
        ("no, I watched Heat on Thursday, not today", {"date": THURSDAY}),
        ("move Heat to 2021-05-05", {"date": "2021-05-05"}),
        ("/edit heat last night", {"date": YESTERDAY}),
        ("change my Heat rating to 4", {"rating": 4}),
        ("make that three and a half", {"rating": 3.5}),
        (
            "/edit heat @1 2, again, tags: plane, with Sam",
            {"rating": 2, "rewatch": True, "tags": ("plane", "with Sam")},
        ),
        ("/edit heat no stars", {"rating": None}),
        ("that was a rewatch", {"rewatch": True}),
        ("/edit heat 1995 Other words.", {"text": "Other words."}),
        ("delete my review of Heat", {"text": ""}),
    ],
)
def test_a_viewing_can_be_corrected(ana, message, changes):
    ana("I watched Heat today, 5 stars, so good")
    before = ana.context.shelf.records()
    ana(message)
    corrected = replace(Entry(today(), 5, "so good"), **changes)
    assert (ana.record("heat").entries, ana.record("heat").rating) == ((corrected,), corrected.rating)
    ana("/undo")
    assert ana.context.shelf.records() == before


def test_a_film_that_was_only_rated_can_be_given_its_day(ana):
    ana("I watched Heat, 4 stars")
    assert diary(ana) == []
    ana("that was on Thursday")
    assert diary(ana) == [(THURSDAY, 4, False)]


def test_that_is_no_viewing_once_the_talk_has_moved_on(ana):
    ana("/log heat 2")
    ana("westerns")
    ana("actually 4 stars")
    assert diary(ana) == [(today(), 2, False)]


@pytest.mark.parametrize(
    ("message", "left"),
    [
        ("delete my last viewing of Heat", ("2020-01-01", 3, False)),
        ("remove heat from my diary", ("2020-01-01", 3, False)),
        ("/delete heat @1", ("2022-01-01", 5, False)),
        ("delete my first Heat viewing", ("2022-01-01", 5, False)),
        ("delete my viewing of Heat on 1 Jan 2020", ("2022-01-01", 5, False)),
        ("/delete 2", ("2022-01-01", 5, False)),
    ],
)
def test_any_viewing_can_be_deleted_and_the_rating_follows(ana, message, left):
    for each in ("/log heat 5 2022-01-01", "/log heat 3 2020-01-01", "/diary", message):
        ana(each)
    assert (diary(ana), ana.record("heat").rating) == ([left], left[1])


def test_moving_a_viewing_past_another_moves_the_rating_and_the_rewatch(ana):
    for message in ("/log heat 3 2020-01-01", "/log heat 5 2022-01-01", "/edit heat @2 2019-01-01"):
        ana(message)
    assert (diary(ana), ana.record("heat").rating) == ([("2019-01-01", 5, False), ("2020-01-01", 3, True)], 3)


def test_last_nights_stars_replace_todays_bare_rating(ana):
    ana("/rate heat 2")
    ana("I watched Heat last night, 5 stars")
    assert (diary(ana), ana.record("heat").rating) == ([(YESTERDAY, 5, False)], 5)


def test_deleted_words_leave_the_prompt_history(ana):
    ana(message := "I watched Heat today, so dull, 1 star")
    ana.remember(message)
    assert ana("/delete heat").forgotten_prompts == (message,)


YEARS, STARS = st.integers(2001, 2006), st.integers(1, 5)


def test_the_rating_is_that_of_the_latest_viewing_whatever_was_done(ana):
    @settings(max_examples=60)
    @given(st.lists(st.tuples(st.sampled_from(["log", "move", "stars", "delete"]), YEARS, STARS), max_size=7))
    def check(steps):
        ana.context.shelf.change("Cleared", list(ana.context.records), lambda *_: Record())
        ana.context.refresh()
        for step, year, stars in steps:
            days = [entry.date for entry in only_record(ana)[1].entries] if ana.context.records else []
            viewing, day = f"heat 1995 @{year % (len(days) or 1) + 1}", f"{year}-01-0{stars}"
            if step == "log" or not days:
                ana(f"/log heat 1995 {stars} {day}")
            elif step == "delete":
                ana(f"/delete {viewing}")
            elif day not in days:
                ana(f"/edit {viewing} {day if step == 'move' else stars}")
            record = only_record(ana)[1]
            assert record.rating == (record.entries[-1].rating if record.entries else None)

    check()


@pytest.mark.parametrize(
    ("message", "heat", "fargo"),
    [
        ("I watched Heat and Fargo last night", (YESTERDAY, None), (YESTERDAY, None)),
        ("last night we saw heat and fargo, both 4 stars", (YESTERDAY, 4), (YESTERDAY, 4)),
        ("watched Heat on Friday 4 stars and Fargo today 5 stars", (FRIDAY, 4), (today(), 5)),
        ("I watched Heat last night, 4 stars, then Fargo, 3 stars", (YESTERDAY, 4), (YESTERDAY, 3)),
        ("saw Heat today, 4 stars. Then I watched Fargo", (today(), 4), (today(), None)),
        ("/log Heat and Fargo", (today(), None), (today(), None)),
    ],
)
def test_each_film_of_a_double_bill_is_logged(ana, message, heat, fargo):
    ana(message)
    assert (ana.record("heat").entries, ana.record("fargo").entries) == ((Entry(*heat),), (Entry(*fargo),))


def test_rewatching_two_films_marks_both(ana):
    ana("rewatched Aliens and Alien yesterday")
    assert diary(ana, "alien") == diary(ana, "aliens") == [(YESTERDAY, None, True)]


def test_a_double_bill_that_is_in_doubt_writes_nothing(ana):
    ana.refused("I watched Heat and Fargo last night, 4 stars")
    ana.refused("I watched Heat today, 4 stars, and Fargo today, 9 stars")
    assert ana("I watched Heat and Fargo").films
    assert ana("I watched Heat and Fargo last night, what next?").films
    assert not ana.context.records


def test_two_companions_are_two_tags(ana):
    ana("I watched Heat today with Sam and Alex, 4 stars")
    assert ana.record("heat").entries == (Entry(today(), 4, tags=("with Sam", "with Alex")),)


@pytest.mark.parametrize("slip", ["last fridy", "4 tomorrow", "date 3rd of Marhc", "3rd of Marhc", "stars 4", "tag tv"])
def test_a_slip_in_a_correction_does_not_replace_the_review(ana, slip):
    ana("/review heat 5 The diner scene.")
    ana.refused(f"/edit heat @1 {slip}")
    assert ana.record("heat").entries[0].text == "The diner scene."


def test_a_subtitle_is_no_review(ana):
    ana.refused("review Alien: the director's cut")
    ana("my review of Alien: the one with the cat")
    assert not ana.context.records
    ana("review Heat: the diner scene is perfect")
    assert ana.record("heat").reviews[0].text == "the diner scene is perfect"


def test_a_date_is_no_review(ana):
    ana("/review heat 4 stars last night")
    assert ana.record("heat").entries == (Entry(YESTERDAY, 4),)


def test_a_viewing_is_filled_in_a_sentence_at_a_time(ana):
    for message in ("I watched Heat last night", "4 stars", "tag it plane", "review it: Long: very long"):
        ana(message)
    assert "/undo" in ana.refused("sorry, I meant Fargo")
    [viewing] = ana.record("heat").entries
    assert viewing.content == Entry(YESTERDAY, 4, "Long: very long", ("plane",))
    ana("oops, undo that")
    assert not ana.record("heat").reviews


@pytest.mark.parametrize(
    ("message", "left"),
    [
        ("delete 2", [("2021-01-01", 5, False)]),
        ("remove the second one from my diary", [("2021-01-01", 5, False)]),
        ("change 2 to 3 stars", [("2020-01-01", 3, False), ("2021-01-01", 5, True)]),
        ("move 2 to 3 May 2019", [("2019-05-03", 4, False), ("2021-01-01", 5, True)]),
    ],
)
def test_a_number_in_a_sentence_is_the_viewing_on_that_row(ana, message, left):
    for setup in ("/log heat 4 2020-01-01", "/log heat 5 2021-01-01", "/diary"):
        ana(setup)
    assert "rows 1 and 2" in ana.refused("delete Heat")
    ana(message)
    assert diary(ana) == left


def test_removing_a_row_of_the_watchlist(ana):
    for message in ("/watchlist heat", "/watchlist", "remove 1"):
        ana(message)
    assert not ana.record("heat").watchlist


def test_rating_two_films_dates_neither(ana):
    ana("give Heat 3 stars and Fargo 4 stars")
    assert sorted((record.rating, record.entries) for record in ana.context.records.values()) == [(3, ()), (4, ())]


def test_another_job_in_the_same_breath_is_no_review(ana):
    ana.refused("I watched Heat last night 4 stars and Farggo on friday 5 stars")
    ana("I watched Heat last night, 4 stars, and put Fargo on my watchlist")
    assert not ana.context.records


def test_an_old_viewing_is_corrected_by_its_wrong_day(ana):
    ana("/log heat 4 2020-07-04")
    ana("/log heat 2021-01-01")
    ana("I saw Heat on 5 July 2020, not 4 July 2020")
    ana("Heat was actually on 2 January 2021")
    assert diary(ana) == [("2020-07-05", 4, False), ("2021-01-02", None, True)]
    ana("/edit heat @1 4 Long.")
    ana("/publish heat @1")
    ana("make my Heat review private")
    ana("I logged Heat by mistake")
    assert [(entry.text, entry.published) for entry in ana.record("heat").entries] == [("Long.", False)]
