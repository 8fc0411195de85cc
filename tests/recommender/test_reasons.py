from collections import Counter

import numpy as np
import pytest

from filmkin_core.catalogue import Film
from filmkin_core.chat.lines import blurb
from filmkin_core.ranking.signals import COLLABORATIVE, NEW, TRENDING
from filmkin_core.recommender.reasons.choosing import Grounds, KinVerdict, ReasonChooser
from tests.recommender.worlds import camps, shelf, world

NO_KIN = KinVerdict(0, 0, None, False, [])
SEEN = {
    "title": "Night Mail",
    "year": 1990,
    "genres": "Crime",
    "directors": "Ada",
    "writers": "Bo|Cy",
    "cast": "Di Jr.|Ed",
    "keywords": "Heist|Train|Sequel|Monster",
}


def chosen(facts, stars=5, lift=1, kin=NO_KIN, signals=()):
    """The reason for a film with these facts, for someone who has seen SEEN and three others."""
    films = [*shelf(40), Film(41, **SEEN), Film(42, **{"title": "Dawn", "genres": "Crime"} | facts)]
    prediction = world(films).recommender.prediction
    user = prediction.profile(camps().history({40: stars, 0: 3, 1: 3, 2: 3}))
    grounds = Grounds(0, np.array([lift, 0.1, 0, 0]), Counter(dict(signals)), kin)
    return ReasonChooser(prediction.store, user, prediction.store.features(np.array([41]))).reason(grounds).sentence


@pytest.mark.parametrize(
    ("facts", "ending"),
    [
        ({"title": "Night Mail 2", "cast": "Ed"}, ", from the same series."),
        ({"title": "Night Mail Returns", "cast": "Ed|Di Jr."}, ", from the same series."),
        ({"title": "Night Mail", "directors": "Ada"}, " (1990), also by Ada."),
        ({"directors": "Ada", "cast": "Di Jr.", "genres": "Romance"}, ", also by Ada."),
        ({"directors": "Ada|Gus|Hal"}, ", also by Ada."),
        ({"writers": "Bo"}, ", also written by Bo."),
        ({"cast": "Di Jr.|Flo"}, ", also starring Di Jr."),
        ({"keywords": "Heist|Train|Sequel"}, " (in common: heist, train)."),
        ({"keywords": "Heist"}, " (in common: heist)."),
    ],
)
def test_a_likeness_is_put_in_words(facts, ending):
    assert chosen(facts) == f"You loved Night Mail{ending}"


@pytest.mark.parametrize(
    "facts",
    [
        {},
        {"title": "Night Mail 2"},
        {"cast": "Flo|Ed"},
        {"cast": "Flo|Di Jr."},
        {"cast": "Di Jr.", "genres": "Romance"},
        {"writers": "Gus|Cy"},
        {"directors": "Gus|Hal|Ada"},
        {"keywords": "Sequel"},
        {"keywords": "Monster"},
        {"keywords": "Heist|Train", "genres": "Romance"},
    ],
    ids=str,
)
def test_a_slight_likeness_is_no_reason(facts):
    assert chosen(facts) == ""


@pytest.mark.parametrize(("stars", "lift"), [(5, -1), (5, 0), (5, 0.015), (3, 1), (1, 1)])
def test_a_film_is_named_only_if_it_was_liked_and_raised_the_score(stars, lift):
    assert chosen({"directors": "Ada"}, stars, lift) == ""


@pytest.mark.parametrize(("stars", "verb"), [(4.5, "loved"), (4, "liked"), (3.5, "liked"), (None, "saw")])
def test_the_verb_follows_the_stars(stars, verb):
    assert chosen({"directors": "Ada"}, stars).startswith(f"You {verb} ")


def test_kin_are_a_reason_only_when_they_spoke_for_the_film():
    kin = KinVerdict(5, 0.2, 4.5, True, ["music"])
    assert chosen({}, kin=kin) == "Reviewers who, like you, write about music gave it 4.5."
    assert chosen({}, kin=kin._replace(by_writing=False)) == "Reviewers who watch what you watch gave it 4.5."
    for change in ({"added": -0.2}, {"stars": 3.2}, {"people": 1}):
        assert chosen({}, kin=kin._replace(**change)) == ""


@pytest.mark.parametrize(
    ("label", "word"), [(COLLABORATIVE, "people who like your films"), (TRENDING, "lately"), (NEW, "recent")]
)
def test_a_strong_signal_is_a_reason(label, word):
    assert word in chosen({}, signals={label: 2}) and chosen({}, signals={label: 0.1}) == ""


def test_a_kind_that_the_user_seeks_out_is_a_reason(starter):
    westerns = ["Unforgiven", "Tombstone", "High Noon", "Shane", "The Searchers", "Stagecoach"]
    loved, hated = (starter.taste(dict.fromkeys(westerns, stars) | {"Heat": 3}) for stars in (5, 1.5))
    films = loved.rank(limit=30)
    assert "Your kind of film: western." in [each.reason for each in loved.explain(films)]
    assert not any(each.reason.startswith("You") for each in hated.explain(films))


def test_reasons_name_the_film_that_lifted_a_pick(starter):
    taste = starter.taste({"Spirited Away": 5, "The Dark Knight": 2})
    titles = ["Princess Mononoke", "My Neighbor Totoro", "Spirited Away", "Inception"]
    first, second, own, disliked = taste.explain([starter.row(title) for title in titles])
    assert (first.reason, first.is_general) == ("You loved Spirited Away, also by Hayao Miyazaki.", False)
    assert dict(first.terms)["Spirited Away (2001), your 5"] > 0.1
    assert (second.reason, second.is_general) == ("More from Hayao Miyazaki.", True)
    assert own.reason == "" and "Dark Knight" not in disliked.reason


def test_a_film_that_raises_the_score_is_named_even_if_rated_below_its_consensus(starter):
    [explained] = starter.taste({"The Godfather": 4}).explain([starter.row("The Godfather Part II")])
    assert dict(explained.terms)["The Godfather (1972), your 4"] < 0
    assert explained.reason == "You liked The Godfather, from the same series."


@pytest.mark.parametrize("seed", range(8))
def test_no_list_dwells_on_one_sentence_or_names_a_disliked_film(starter, seed):
    random, catalogue = np.random.default_rng(seed), starter.library.catalogue
    films = random.choice(len(catalogue), 2**seed + 1, replace=False).tolist()
    stars = dict(zip(films, random.integers(1, 11, len(films)) / 2, strict=True))
    taste = starter.taste(stars)
    reasons = [each.reason for each in taste.explain(taste.rank()) if each.reason]
    assert max(Counter(reasons).values(), default=0) <= 2
    liked = tuple(catalogue.titles[film] for film in films if stars[film] >= 3.5)
    assert all(each.split(" ", 2)[2].startswith(liked) for each in reasons if each.startswith("You "))


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"overview": "1941. A clerk loses a letter"}, "1941. A clerk loses a letter."),
        ({"overview": f"A {'very ' * 12}long day. He dies."}, f"A {'very ' * 12}long day."),
        ({"overview": "Rain, " * 50}, "Rain, " * 22 + "Rain…"),
        ({"genres": "Crime|Drama|War", "cast": "Di|Ed Jr.|Flo"}, "Crime and drama, with Di and Ed Jr."),
        ({"overview": "雨" * 300, "genres": "Drama"}, "Drama."),
        ({}, "The library knows little about it."),
    ],
)
def test_a_blurb_is_the_start_of_the_story_or_else_the_facts(facts, expected):
    assert blurb(Film(1, "Dawn", **facts)) == expected
