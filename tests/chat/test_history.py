"""Asking one's own history, and narrowing the list on screen."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.chat import Conversation
from filmkin_core.chat.history import spans
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, Record

LAST_MONTH = (date.today().replace(day=1) - timedelta(1)).isoformat()
ACCORDION = "Sweet to a fault. The accordions never let up, and I never minded. Go and see it."


def viewed(stars, *entries, liked=False):
    return Record(stars, stars and entries[-1].date, seen=True, liked=liked, entries=entries)


RECORDS = {
    "Heat 1995": viewed(4.5, Entry("2021-03-05", 4, tags=("cinema",)), Entry("2023-07-01", 4.5, rewatch=True)),
    "Alien 1979": viewed(5, Entry("2023-10-31", 5, "Still the one to beat.", ("with Sam",)), liked=True),
    "The Shining 1980": viewed(3.5, Entry("2022-10-31", 3.5)),
    "Get Out 2017": viewed(4, Entry("2023-03-10", 4, tags=("cinema",))),
    "Amélie 2001": viewed(5, Entry("2023-03-11", 5, ACCORDION)),
    "Grease 1978": viewed(1.5, Entry("2023-03-12", 1.5)),
    "Jaws 1975": viewed(None, Entry(LAST_MONTH)),
    "Up 2009": Record(3, "2023-05-05", seen=True),
    "Psycho 1960": Record(watchlist=True, listed_on="2023-01-01"),
    "Big 1988": Record(watchlist=True, listed_on="2022-01-01"),
    "The Thing 1982": Record(watchlist=True, listed_on="2022-01-02"),
}


@pytest.fixture
def ana(talk_as):
    talk = talk_as("ana")
    talk("/clear")
    records = {talk(f"/film {title}").films[0].id: record for title, record in RECORDS.items()}
    talk.context.shelf.change("A history", records, lambda film, _: records[film])
    talk("/clear")
    return talk


def table(text):
    rows = (line.split(" =>") for line in text.strip().splitlines())
    return [(messages, [title.strip() for title in titles.split(",") if title.strip()]) for messages, titles in rows]


def mistakes(ana, text):
    """Each line is a conversation of its own, and the films of its last reply."""
    found = {}
    for messages, titles in table(text):
        ana("/clear")
        if (shown := [ana.titles(message) for message in messages.split(" > ")][-1]) != titles:
            found[messages] = shown
    return found


QUESTIONS = """
films I rated 5 stars => Alien, Amélie
which movies did I give five stars to => Alien, Amélie
films I rated 9/10 => Heat
films I gave at least 4.5 => Alien, Heat, Amélie
what did I rate under 2 stars => Grease
films I rated between 3 and 3.5 => Up, The Shining
films I've seen but haven't rated => Jaws
my top 2 => Alien, Amélie
the worst film I saw in 2022 => The Shining
films I liked => Alien
films I hated => Grease
what have I rewatched => Heat
what did I watch last month => Jaws
wat did i wach in march 2023 => Grease, Amélie, Get Out
what did I watch between June and October 2023 => Alien, Heat
what did I watch in the summer of 2023 => Heat
what did I rate in May 2023 => Up
horror I saw in 2022 => The Shining
2017 horror I saw => Get Out
horror I saw in 2017 =>
2023 horror I saw =>
70s films I saw in 2023 => Alien, Grease
what have I seen from 1980 => The Shining
horror I saw before 1980 that I rated 5 stars => Alien
what Kubrick have I seen => The Shining
french films I've seen => Amélie
films over 160 minutes I've seen => Heat
heist films I have seen => Heat
films I tagged cinema => Get Out, Heat
what did I see at the cinema in 2021 => Heat
what did I watch with Sam => Alien
what did I watch on a plane =>
my reviews => Alien, Amélie
what did I write about accordions => Amélie
what was the last film I watched => Jaws
the first film I logged => Heat
what did I add to my watchlist in 2023 => Psycho
what's that film I saw in 2023 about a heist => Heat
korean films I have seen =>
/diary alien => Alien
/diary cinema => Get Out, Heat
/diary #cinema => Get Out, Heat
/diary tag with sam => Alien
/diary 2022 => The Shining
/diary 2023-03 => Grease, Amélie, Get Out
/diary accordion => Amélie
/diary horror 2022 => The Shining
/diary shining => The Shining
/diary zebra =>
what did I watch on halloween 2022 => The Shining
where did I see Get Out => Get Out
did I ever watch heat or not => Heat
do I like musicals => Grease
how many five star films do I have => Alien, Amélie
when was the last time I watched a musical => Grease
Heat, have I seen it? => Heat
what did we watch in 2022 => The Shining
"""


def test_questions_are_answered_from_the_users_own_records(ana):
    assert mistakes(ana, QUESTIONS) == {}


FOLLOW_UPS = """
/diary > only 70s => Jaws, Alien, Grease
/diary > only 70s > 4 stars or more => Alien
/diary > in 2023 > just the musicals => Grease
/diary > in 2021 > what about 2022 => The Shining
/diary > rewatches => Heat
/diary > only before 1979 > best first => Grease, Jaws
/diary > only french > only westerns > only 5 stars => Amélie
/diary 2022 > show all => Jaws, Alien, Heat
/watchlist > any comedies? => Big
/watchlist > only horror > which of these are from the 80s => The Thing
/watchlist > only 80s > /seen Big > shortest first => The Thing
/cluster alien > the ones I rated 5 stars => Alien
my top 2 > only french => Amélie
my top 2 > only crime =>
horror I saw in 2017 > what about 2022 => The Shining
what did I watch in July 2023 > what about june 2023 > and in 2022 => The Shining
films I hated > show me everything I gave 5 stars => Alien, Amélie
musicals I have seen > best thing I saw in 2022 => The Shining
/diary > which of those did I like => Alien
/diary 2022 > films I rated 5 stars => Alien, Amélie
/list A add Up > /list A add Heat > /list A add Jaws > /list A add Big > /list A > before 1990 => Jaws, Big
"""


def test_a_follow_up_narrows_every_page_of_the_list_on_screen(ana):
    ana.context.limit = 3
    assert mistakes(ana, FOLLOW_UPS) == {}


def test_a_narrowed_list_keeps_its_kind_of_rows_and_says_what_was_narrowed(ana):
    ana("/diary")
    reply = ana("only crime")
    assert reply.message == "Your diary · Crime"
    assert [(film.viewing.date, film.why[:10]) for film in reply.films] == [("2023-07-01",) * 2, ("2021-03-05",) * 2]
    for title in ("Up", "Heat"):
        ana(f"/list Mine add {title}")
    ana("/list Mine")
    assert [film.list_row.place for film in ana("only crime").films] == [2]


REQUESTS = """I want something like Heat | films I haven't seen | what should I watch | something for my kids
| my favourite film is Heat, what else | I loved Alien | movies I liked: Heat, Alien | my wife likes horror
| films like the ones I rated highly | what have I not seen by Nolan | musicals are my favourite | best films
| that movie I saw as a kid where a dog talks | korean thrillers | in the mood for a western | horror I would enjoy
| what did I miss in 2019 | something like what I watched last month
| the last film I watched was Heat | my first date movie | just give me a comedy | nothing I've already seen"""


def test_requests_that_speak_of_i_or_my_still_get_films_from_the_library(ana):
    for message in map(str.strip, REQUESTS.split("|")):
        ana("/diary")
        assert any(not film.record.seen for film in ana(message).films), message


ANSWERS = {
    "have I seen heat?": "You have seen Heat (1995), last on 2023-07-01, and gave it ★ 4.5.",
    "have I seen Psycho": "You have not marked Psycho (1960) as seen. It is on your watchlist.",
    "when did I watch Heat": "You watched Heat (1995) on 2021-03-05 and 2023-07-01.",
    "when did I see Up": "You have seen Up (2009), but your diary does not say when. You rated it on 2023-05-05.",
    "what did I give Alien": "You gave Alien (1979) ★ 5 and liked it.",
    "did I watch Heat in 2021": "You watched Heat (1995) on 2021-03-05, and gave it ★ 4.5.",
    "did I watch Alien in 2021": "Your diary has no viewing of Alien (1979) in 2021. You watched it on 2023-10-31.",
    "how many times have I seen Heat": "Your diary has 2 viewings of Heat (1995).",
    "how many films did I watch in 2023": "5 films.",
    "how many crime films have I logged": "1 film, in 2 viewings.",
    "have I seen any westerns": "No. None of your films matches that.",
    "have I seen Zzyzx Nights": 'The library has no film called "Zzyzx Nights".',
    "what's my average rating": "Your average is ★ 3.8, over 7 ratings.",
    "am I a harsh rater?": "That seems to be about your own films, but Filmkin did not understand it.",
    "did I frobnicate anything": "That seems to be about your own films, but Filmkin did not understand it.",
}


def test_direct_answers(ana):
    assert {question: ana(question).message for question in ANSWERS} == ANSWERS


def test_a_namesake_that_was_seen_is_told_of(ana):
    ana("/add Jaws 2 1978")
    ana("/add Psycho 1998")
    ana("/rate 1 2")
    ana("/clear")
    said = ana("have I seen Psycho").message
    assert said.startswith("You have seen Psycho (1998), and gave it ★ 2. You have not marked Psycho (1960)")


def test_a_review_is_found_by_its_words_and_quoted(ana):
    [film] = ana("my review that mentions an accordion").films
    assert film.quote == "“The accordions never let up, and I never minded.”"
    assert ana("my review of Amélie").blocks[0].reviews[0].text == ACCORDION


def test_without_a_diary_the_days_of_ratings_stand_in(talk_as):
    ben = talk_as("ben")
    assert "not marked any film" in ben("what did I watch this year").message
    ben("/rate heat 4")
    reply = ben("what did I watch this year")
    assert [film.title for film in reply.films] == ["Heat"]
    assert "days on which you rated" in reply.notes[0]


def test_without_an_account_the_library_does_not_answer(talk_as):
    assert "account" in talk_as(None).refused("films I rated 5 stars")


def test_a_year_in_review(ana):
    reply = ana("/me 2023")
    assert (reply.message, ana("my 2023 in review").notes) == ("Your 2023 in review", reply.notes)
    assert reply.notes[0].startswith("5 films · ")
    assert reply.notes[0].endswith("1 rewatched · 2 reviews · average ★ 4")
    assert [film.title for film in reply.films] == ["Alien", "Amélie", "Heat", "Get Out", "Grease"]
    facts = dict(reply.lead.rows)
    assert facts["Began with"] == "Get Out (2017), on 10 March"
    assert (facts["Streak"], facts["Viewings"]) == ("3 days in a row, from 10 March", "5, after 1 in 2022")
    assert ana("/me 2022").films[0].title == "The Shining"
    assert ana("/me 1990").message == "You logged and rated nothing in 1990."
    assert "not a year" in ana.refused("/me banana")


SPANS = {
    "last month": "2026-02-01 2026-02-28",
    "in the last month": "2026-02-11 2026-03-11",
    "last week": "2026-03-02 2026-03-08",
    "last weekend": "2026-03-07 2026-03-08",
    "on Friday": "2026-03-06 2026-03-06",
    "in March": "2026-03-01 2026-03-31",
    "last March": "2025-03-01 2025-03-31",
    "last summer": "2025-06-01 2025-08-31",
    "last winter": "2025-12-01 2026-02-28",
    "since June": "2025-06-01 9999-12-31",
    "between November and February": "2025-11-01 2026-02-28",
    "from March 2020 to June": "2020-03-01 2020-06-30",
    "2019-2021": "2019-01-01 2021-12-31",
    "on the 5th of May last year": "2025-05-05 2025-05-05",
}


def test_spans_of_time():
    read = {text: spans.whole(text, date(2026, 3, 11)) for text in SPANS}
    assert {text: f"{span.first} {span.last}" for text, span in read.items()} == SPANS
    with pytest.raises(FilmkinError, match="no 31 february"):
        spans.whole("31 February", date(2026, 3, 11))


WORDS = """what did I watch rate rated have seen my films reviews mention in since between and to only not stars 5 4.5
0 11 999 2023 1900 March 30 last first top best horror Heat tag # " years ago like these director average watchlist"""


def test_any_such_words_get_a_reply_and_change_nothing(ana):
    revision = ana.context.shelf.revision()

    @settings(max_examples=120)
    @given(
        st.sampled_from(["what did I watch", "films I rated", "my", "only", "have I seen", "/diary", "/me"]),
        st.lists(st.sampled_from(WORDS.split()), max_size=5),
    )
    def check(opening, words):
        assert "went wrong" not in ana.send(" ".join([opening, *words])).message

    ana("/diary")
    check()
    assert ana.context.shelf.revision() == revision


def test_what_is_kept_between_changes_gives_the_same_as_a_fresh_start(engine, talk_as, monkeypatch):
    monkeypatch.setattr("filmkin_core.prediction.gaussian_process.gram._FEWEST_FILMS", 10)
    monkeypatch.setattr("filmkin_core.chat.commands.changes._LONG_HISTORY", 10)
    ben, rng = talk_as("ben"), np.random.default_rng(0)
    ben("/clear")
    films = rng.permutation(ben.context.model.catalogue.ids)[:70].tolist()
    seen = Record(rated_on="2020-01-01", seen=True)
    ben.context.shelf.change("Many", films[:60], lambda film, _: replace(seen, rating=1.0 + film % 5))
    for message in ("/rate #{} 5", "/log #{}", "/undo", "/watchlist #{}", "/unrate #{}", "/unsee #{}", "/redo") * 2:
        ben.panel()
        assert "For you" not in "".join(ben.send(message.format(rng.choice(films[55:]))).notes)
        fresh = Conversation(engine, ben.context.user)
        assert [film.id for film in ben("/seen").films] == [film.id for film in fresh.send("/seen").films]
        kept, anew = (talk.context.taste.predict(np.arange(100)).stars for talk in (ben, fresh))
        assert kept == pytest.approx(anew, abs=1e-3)
    ben.panel()
    ben(f"/rate #{ben.panel().picks[0].id} 5")
    assert any(film.moved != 0 for film in ben.panel().picks)


def test_a_month_alone_replaces_the_time_of_the_diary_on_screen(ana):
    ana("/diary 2022")
    assert ana.titles(f"what about {date.fromisoformat(LAST_MONTH):%B}") == ["Jaws"]


def test_a_question_about_the_history_can_seed_a_request(ana):
    assert ana.titles("films like what I watched last month") == ana.titles("films like Jaws")


@pytest.mark.parametrize("question", ["which of my films are longest", "my review of Kill Bill: Volume 1"])
def test_an_openly_own_question_is_not_answered_from_the_library(ana, question):
    assert ana(question).cluster is None
    assert ana("am I missing any good westerns").cluster
