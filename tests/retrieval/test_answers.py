import numpy as np
import pytest

from filmkin_core.catalogue import Film
from filmkin_core.library import History
from filmkin_core.request import Answer


@pytest.mark.parametrize(
    ("message", "titles"),
    [
        ("in french", {"Amélie", "Rififi"}),
        ("french", {"Amélie", "Rififi"}),
        ("british", {"Alien", "1917"}),
        ("korean thrillers", {"Parasite"}),
        ("with tom hanks", {"Big", "Cast Away"}),
        ("pacino and de niro", {"Heat", "The Godfather Part II"}),
        ("horror from the 80s", {"Aliens", "The Thing"}),
    ],
)
def test_exactly_the_matching_films_are_listed(talk, message, titles):
    assert set(talk.titles(message)) == titles


def test_hidden_gems_are_little_seen_and_well_loved(talk):
    gems = talk.ask("hidden gems").films
    assert len(gems) == 10
    assert talk.catalogue.votes[gems].max() < 1_000_000
    assert talk.catalogue.average[gems].min() >= 3.5


def test_taste_orders_the_matches(talk, talk_to):
    contrary = talk_to(talk.search)
    contrary.asker = contrary.asker._replace(rank=lambda films, limit, _: talk.rank(films, 500, None)[::-1][:limit])
    assert contrary.titles("nolan") == ["Inception", "The Dark Knight"] == talk.titles("nolan")[::-1]
    assert talk.search.again(talk.ask("nolan"), contrary.asker, 10).films == contrary.ask("nolan").films


def test_the_papers_way_picks_from_the_selected_cluster_first(talk, talk_to):
    clusters, catalogue = talk.search.store.clusters, talk.catalogue
    answer = talk_to(talk.search, by_credits=True).ask("crime", limit=50)
    at_home = (clusters.labels[answer.films] == answer.cluster).tolist()
    assert answer.cluster == clusters.select({"genres": [catalogue.genres.number("Crime")]})
    assert at_home[0]
    assert at_home == sorted(at_home, reverse=True)
    assert set(answer.films) == set(talk.ask("crime", limit=50).films)


def test_the_watchlist(talk, talk_to):
    listed = talk_to(talk.search, History(1, watchlist=talk.rows("Up", "Alien")))
    assert listed.titles("no horror on my watchlist") == ["Up"]
    assert talk.ask("on my watchlist").notes == ["Sign in to use a watchlist."]
    assert talk_to(talk.search, History(1)).ask("on my watchlist").notes == ["Your watchlist is empty."]


def test_filters_that_nothing_meets_offer_the_nearest(talk):
    answer = talk.ask("korean thrillers before 1990")
    assert answer.films == []
    assert answer.notes[-1] == "The nearest, leaving out before 1990, is Parasite (2019)."
    assert [talk.titles(offer)[0] for offer in answer.offers] == ["Parasite", "Psycho"]


def test_having_seen_every_match_is_not_called_no_match(talk, talk_to):
    answer = talk_to(talk.search, History(1, talk.rows("Parasite"))).ask("korean")
    assert answer.notes == ["You have seen or hidden every film that matches."]


@pytest.mark.parametrize(
    ("message", "fact"),
    [("under 2 hours", "runtimes"), ("in french", "languages"), ("british", "countries"), ("the 80s", "years")],
)
def test_a_fact_that_the_library_lacks_is_named(search_of, talk_to, message, fact):
    talk = talk_to(search_of([Film(0, "Big", genres="Comedy"), Film(0, "Alien", genres="Horror")], {}))
    for asked in (f"comedy, {message}", f"comedy, not {message}"):
        answer = talk.ask(asked)
        assert answer.films == []
        assert answer.notes[0] == f"The library has no {fact}."
        assert talk.titles(answer.offers[0]) == ["Big"]


def test_an_empty_library(search_of, talk_to):
    talk = talk_to(search_of([], {}))
    for message in ("alien", "funny comedies from the 80s", "surprise me", "hidden gems", "like alien", "recent"):
        assert talk.ask(message).films == []
    assert talk.search.complete("ali", 5) == talk.search.find("alien").films == []


def test_more_goes_on_without_repeating(talk):
    pages = [talk.ask("crime", limit=5).films, talk.then("more", 5).films, talk.then("show me more please", 5).films]
    assert sorted(film for page in pages for film in page) == sorted(
        talk.search.answer("crime", talk.asker, None, 99).films
    )
    assert talk.then("more").notes == ["That is all of them."]


def test_more_of_for_you(talk):
    assert talk.ask("surprise me", 3).films + talk.then("more", 3).films == talk.ask("surprise me", 6).films


@pytest.mark.parametrize(
    ("word", "fact", "sign"),
    [("older", "year", -1), ("newer", "year", 1), ("shorter", "runtime", -1), ("too short", "runtime", 1)],
)
def test_comparisons_are_with_the_last_list(talk, word, fact, sign):
    values = getattr(talk.catalogue, fact)
    middle = np.median(values[talk.ask("sci-fi").films])
    answer = talk.then(word)
    assert answer.understood.startswith("Sci-Fi · ")
    assert set(np.sign(values[answer.films] - middle)) == {sign}


@pytest.mark.parametrize(
    ("first", "second", "understood"),
    [
        ("crime", "only french", "Crime · French"),
        ("crime", "from india", "Crime · Indian"),
        ("crime", "from the usa", "Crime · American"),
        ("crime", "from peru", "Crime · from Peru"),
        ("korean crime", "only french", "Crime · French"),
        ("crime", "funnier", 'Crime · "funny"'),
        ("violent crime", "less violent", 'Crime · not "violent"'),
        ("horror sci-fi", "no horror", "Sci-Fi · no Horror"),
        ("crime", "from the 80s", "Crime · 1980–89"),
        ("crime", "films from the 80s", "1980–89"),
        ("crime", "comedy", "Comedy"),
        ("heat", "older", "like Heat (1995) · before 1995"),
        ("heat", "more from this director", "like Heat (1995) · directed by Michael Mann"),
        ("nolan, no horror", "more like 2", "like Inception (2010) · no Horror"),
        ("nolan", "like the first one but funnier", 'like The Dark Knight (2008) · "funny"'),
        ("nolan", "like 1917", "like 1917 (2019)"),
    ],
)
def test_follow_ups(talk, first, second, understood):
    talk.ask(first)
    assert talk.then(second).understood == understood


def test_less_violent_drops_the_violent(talk):
    assert "Se7en" in talk.titles("crime")
    assert talk.rows("Se7en")[0] not in talk.then("less violent").films


def test_numbers_refer_to_any_list(talk):
    talk.last = Answer("", films=talk.rows("Up", "Psycho").tolist())
    assert talk.search.answer("more like 5", talk.asker, talk.last, 5).notes == ["There is no such list to go on from."]
    assert talk.then("more like 2").understood == "like Psycho (1960)"


def test_the_matched_cluster_is_one_that_keeps_to_the_limits(talk):
    selector, labels = talk.search.selector(talk.asker, None), talk.search.store.clusters.labels
    stray, at_home = 0, int(np.argmax(labels != labels[0]))
    obeying = (labels == labels[at_home]) | (np.arange(len(labels)) == stray)
    assert selector._matched_cluster((), [stray, at_home], obeying) == labels[at_home]
    assert selector._matched_cluster((), [stray, at_home], np.ones(len(labels), bool)) == labels[stray]
