"""Requests in words and by likeness, with the weights that Filmkin ships."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.library import History
from filmkin_core.ranking.linear import Example, LinearRanker, fit_ranker
from filmkin_core.relevance.concepts import concepts, without_occasion
from filmkin_core.relevance.signals import shipped_model
from filmkin_core.relevance.word_match import FIELDS, WordMatch
from filmkin_core.request import Request
from filmkin_core.retrieval import filters
from filmkin_core.retrieval.encoder import DIMENSIONS
from filmkin_core.retrieval.meaning import Meaning, PlotEmbeddings, quantised


def chosen(talk, request, meaning=None, limit=10):
    films = talk.search.selector(talk.asker, meaning).select(request, (), limit).films
    return [talk.catalogue.titles[film] for film in films]


@pytest.mark.parametrize(
    ("message", "first"),
    [
        ("heist movies", {"Heat", "Heist", "Inception", "Rififi", "Thief"}),
        ("something that will make me cry", {"Arrival", "Up"}),
        ("a man stranded on an island", {"Cast Away"}),
        ("slow burn with a great score", {"Alien", "The Thing"}),
        ("like Alien", {"Aliens", "The Thing"}),
        ("like The Godfather", {"The Godfather Part II"}),
    ],
)
def test_the_matching_films_come_first(talk, message, first):
    assert set(talk.titles(message)[: len(first)]) == first


def test_reviews_that_repeat_a_title_do_not_make_it_the_subject(talk):
    match = WordMatch(talk.search.word_index, "dogs, talk", len(talk.catalogue))  # in two of its reviews, and in one
    in_title, elsewhere = match.evidence(talk.rows("Reservoir Dogs"))[FIELDS.index("reviews"), :2, 0]
    assert 0 < in_title < elsewhere


@pytest.mark.parametrize(
    ("message", "understood"),
    [
        ("anything but heists", 'not "heists"'),
        ("I'm tired of creatures", 'not "creatures"'),
        ("a thriller that isn't violent", 'Thriller · not "violent"'),
        ("I like comedy and action", "Comedy or Action"),
        ("action comedy", "Action · Comedy"),
        (
            "The week has been slow and grey over here. I'd like a French thriller, one about a robbery in a city",
            "French · Thriller · your description",
        ),
        (
            "Documentaries about locals who quarrel over small things, because my whole street does that every day",
            "Documentary · your description",
        ),
    ],
)
def test_what_is_plainly_wanted_or_refused_is_required(talk, message, understood):
    assert talk.ask(message).understood == understood


def test_what_is_avoided_is_left_out(talk):
    assert {"Heist", "Thief", "Rififi"}.isdisjoint(talk.titles("crime, no heists"))


def test_an_age_is_not_a_decade(talk):
    assert talk.ask("a man in his 30s is stranded on an island").request.wishes == ()


def test_a_film_that_the_library_lacks_is_pointed_out(talk):
    answer = talk.ask("Hello there. Last week I saw Quiet Harbour (2011) and Alien (1979), and I want more of that")
    assert answer.notes[0] == "The library lacks a film that you named."


def test_a_few_words_get_only_the_films_that_match(talk):
    assert talk.titles("stranded island") == ["Cast Away"]
    assert "Psycho" not in talk.titles("funny", limit=500)  # its review says that it is not


def test_a_mood_narrows_a_list(talk, talk_to):
    listed = talk_to(talk.search, History(1, watchlist=talk.rows("Galaxy Quest", "Se7en", "1917")))
    assert listed.titles("funny, on my watchlist") == ["Galaxy Quest"]


def test_words_that_fit_no_film_do_not_hide_the_one_that_the_rest_fit(talk):
    plot = "A man is stranded on an island. He has a violent toothache, a parcel, and a ball to quarrel with"
    assert talk.titles(plot)[0] == "Cast Away"


def test_a_description_that_nothing_matches_is_called_one(talk):
    selection = talk.search.selector(talk.asker, None).select(Request(description="a zeppelin full of llamas"), (), 5)
    assert selection.notes == ["Nothing in the library matches those words closely."]


def test_a_mood_moves_a_list_of_like_films(talk):
    plain, funny = (
        talk.titles(message, 50).index("Galaxy Quest") for message in ("like Alien", "like Alien but funny")
    )
    assert funny < min(plain, 3)


def test_a_wish_lifts_films_and_rules_out_none(talk):
    plain, wishing = (
        chosen(talk, Request(description="heist", wishes=wishes)) for wishes in ((), (filters.years(1950, 1959),))
    )
    assert set(plain) == set(wishing)
    assert wishing.index("Rififi") < plain.index("Rififi")


def test_seen_films_count_only_in_finding_one_again(talk, talk_to):
    viewer = talk_to(talk.search, History(1, talk.rows("Cast Away")))
    assert "Cast Away" not in chosen(viewer, Request(description="a man stranded on an island"))
    assert chosen(viewer, Request(description="a man stranded on an island", recalling=True))[0] == "Cast Away"


def test_a_disliked_film_is_left_out(talk):
    alien, aliens = talk.rows("Alien", "Aliens").tolist()
    assert "Aliens" not in chosen(talk, Request(like=(alien,), unlike=(aliens,)))


def test_a_films_page_and_like_use_one_likeness(talk, talk_to):
    talk = talk_to(talk.search)
    talk.asker = talk.asker._replace(rank=lambda films, limit, _: films[:limit])  # someone without a taste
    for title in ("Aliens", "Heat", "Up"):
        similar = talk.search.similar(int(talk.rows(title)[0]), talk.asker, 6)
        assert similar == talk.ask(f"like {title}", 6).films


def test_meaning_finds_a_film_that_shares_no_word(talk):
    vectors = np.random.default_rng(0).normal(0, DIMENSIONS**-0.5, (len(talk.catalogue) + 1, DIMENSIONS))
    wanted = "marooned and all by himself at sea"
    meaning = Meaning(
        PlotEmbeddings.of(quantised(vectors[:-1])),
        lambda text: vectors[talk.rows("Programmer Q7")[0] if text == wanted else -1],
    )
    assert chosen(talk, Request(description=wanted, recalling=True), meaning)[0] == "Programmer Q7"
    assert "Programmer Q7" not in chosen(talk, Request(description=wanted, recalling=True))


def test_the_papers_way_lists_a_named_films_cluster_first(talk, talk_to):
    answer = talk_to(talk.search, by_credits=True).ask("Inception", 30)
    at_home = (talk.search.store.clusters.labels[answer.films] == answer.cluster).tolist()
    assert at_home[:2] == [True, True]
    assert at_home == sorted(at_home, reverse=True)


@pytest.mark.parametrize(
    ("description", "moods"),
    [
        ("it will make me think", ["think"]),
        ("I think it was red", []),
        ("it is not funny", []),
        ("a slow burn", ["slow burn"]),
    ],
)
def test_moods_are_found_where_they_are_meant(description, moods):
    assert [each.text for each in concepts(description) if each.kind == "mood"] == moods


@pytest.mark.parametrize(
    ("description", "kept"),
    [
        ("something funny for a wet Tuesday", "something funny"),
        ("After a hard week I need something light", "I need something light"),
        ("something sad for a date night", "something sad for a date night"),
        ("two strangers meet on a cold night", "two strangers meet on a cold night"),
    ],
)
def test_an_occasion_beside_a_mood_is_not_a_subject(description, kept):
    assert without_occasion(description) == kept


def test_a_mood_is_not_taken_literally_unless_it_is_part_of_a_story():
    assert "light" not in [each.text for each in concepts("something light") if each.kind == "word"]
    assert "light" in [
        each.text for each in concepts("a sailor follows a light across the marsh") if each.kind == "word"
    ]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=30), st.lists(st.integers(0, 338), max_size=20, unique=True), st.booleans())
def test_any_request_gets_distinct_films_and_never_its_own(talk, description, like, recalling):
    request = Request(like=tuple(like), description=description, recalling=recalling)
    films = talk.search.selector(talk.asker, None).select(request, (), 10).films
    assert 0 < len(films) == len(set(films) - set(like))


def test_fitting_finds_the_signal_that_matters_in_each_context(tmp_path):
    rng, examples = np.random.default_rng(0), []
    for long in [0, 1] * 100:
        signals = dict(zip(("words", "meaning", "noise"), rng.normal(size=(3, 30)), strict=True))
        truth = 2 * signals["meaning" if long else "words"] + rng.gumbel(size=30)
        examples.append(Example({"always": 1, "long": long}, signals, truth == truth.max()))
    fit_ranker(examples).save(tmp_path / "weights.json")
    model = LinearRanker(json.loads((tmp_path / "weights.json").read_text()))
    for long, matters in enumerate(("words", "meaning")):
        for signal in signals:
            weight = model.weight(signal, {"always": 1, "long": long})
            assert weight == pytest.approx(2 if signal == matters else 0, abs=0.5)


def test_the_shipped_weights_name_no_film_or_year():
    assert not any(character.isdigit() or character.isupper() for character in "".join(shipped_model().factors))
