"""Questions with guests, and drawing a film."""

import pytest


@pytest.fixture
def ben(talk_as, ana):
    ben = talk_as("ben")
    assert "your watchlist" in ben("/allow ana").notes[0]
    return ben


def test_a_question_may_follow_the_names_and_be_followed_up(ana, ben):
    message = "/with ben something funny under 2 hours"
    reply = ana(message)
    assert "under" in reply.message and "With ben" in reply.notes[0] and ana.shown(message) == message
    assert "under" in ana("from the 90s only").message


@pytest.mark.parametrize(
    ("sentence", "asked"),
    [
        ("What should ben and I watch?", "For you and ben"),
        ("what should me and Ben watch tonight", "For you and ben"),
        ("what should ben and I watch tonight? something funny", '"something funny"'),
        ("film night with ben", "For you and ben"),
        ("a western for ben and me", "Western"),
        ("watching with ben tonight, a western please", "Western"),
    ],
)
def test_sentences_bring_in_guests(ana, ben, sentence, asked):
    assert asked in ana(sentence).message and ana.context.guests == [ben.context.user]


@pytest.mark.parametrize("sentence", ["something to watch with ben stiller", "what should my wife and I watch"])
def test_other_names_do_not(ana, ben, sentence):
    assert ana(sentence).films and not ana.context.guests


def test_our_watchlists_lists_everyones_films_first(ana, ben):
    for talk, titles in {ana: ["alien 1979", "airplane", "jaws"], ben: ["airplane", "groundhog day", "jaws"]}.items():
        for title in titles:
            talk(f"/watchlist {title}")
    films = ana("/with ben on our watchlists").films
    assert {film.title for film in films[:2]} == {"Airplane!", "Jaws"} and "everyone's" in films[0].why
    assert {film.why for film in films[2:]} == {"On your watchlist.", "On ben's watchlist."}
    assert ana.titles("comedies on our watchlists") == ["Airplane!", "Groundhog Day"]
    ben("/disallow ana")
    ana.refused("on our watchlists")
    assert "Groundhog Day" not in ana.titles("on our watchlists")


@pytest.mark.parametrize("typed", ["hunter2", "opensesame", "P@ssw0rd!", "1987", "123456", "sunshine", "red car door"])
def test_a_password_after_the_names_is_never_repeated(ana, ben, typed):
    reply = ana.send(f"/with ben {typed}")
    assert typed not in repr((reply.message, reply.notes, reply.offers, ana.shown(f"/with ben {typed}")))


@pytest.mark.parametrize("question", ["like Se7en", "heist", "80s", "Hi :) I love Rain Man (1988) , what else?"])
def test_an_oddly_typed_question_is_still_answered(ana, ben, question):
    assert ana.titles(f"/with ben {question}") == ana.titles(question) != ana.titles("/foryou")


def test_a_password_that_reads_as_a_question_is_dropped_once_it_is_known(ana, engine):
    engine.accounts.register("cy", "scary movies")
    asked = ana.send("/with cy scary movies")
    assert ana.shown("/with cy scary movies") == "/with cy …" and "watchlist" in asked.message
    assert ana.admit(asked.view, "scary movies").message == "For you and cy"


def test_a_question_waits_for_the_guests_password(ana, talk_as):
    talk_as("cy")
    for message in "/with cy westerns", "westerns for cy and me":
        asked = ana.send(message)
        assert not asked.films and "Western" in ana.admit(asked.view, "pw").message
        ana("/with")


@pytest.mark.parametrize("listing", ["westerns", "/watchlist", "/list Rainy", "/cluster alien", "/foryou"])
def test_drawing_goes_through_the_whole_list_without_repeating(ana, listing):
    for title in "alien 1979", "airplane", "jaws":
        ana(f"/watchlist {title}")
        ana(f"/list Rainy add {title}")
    ana.context.limit = 2
    shown = [film.id for film in ana(listing).films]
    whole = {"/watchlist": 3, "/list Rainy": 3}.get(listing, len(shown))
    drawn = [ana("pick one for me").films[0].id, *(ana("another").films[0].id for _ in range(whole - 1))]
    assert len(set(drawn)) == whole and set(shown) <= set(drawn)
    assert "That was all" in ana("another").message and ana.context.listed == shown


def test_with_nothing_on_screen_it_draws_from_for_you_and_at_random(ana):
    drawn = set()
    for _ in range(12):
        ana("/clear")
        drawn.add((reply := ana("/pick")).films[0].id)
    assert "For you" in reply.message and reply.films[0].title in ana("add it to my watchlist").message
    assert len(drawn) > 1 and drawn <= {film.id for film in ana("/foryou").films}
    assert ana("another").message.startswith("For you")
