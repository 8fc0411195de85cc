from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from filmkin_core.catalogue import Catalogue, Film
from filmkin_core.library import NO_DAY, Opinions
from filmkin_core.ranking import content
from filmkin_core.ranking.linear import load_ranker
from filmkin_core.ranking.model import WEIGHTS_FILE
from filmkin_core.ranking.popularity import log_popularity
from filmkin_core.ranking.signals import NEW, SIGNALS, TRENDING, UserSignals
from filmkin_core.ranking.trends import fit_trends
from filmkin_core.ranking.variety import PAGE, first_page
from tests.recommender.worlds import LOOK, PLOT, TODAY, camps, shelf, world

PLAIN, FAVOURED, SEEN = 0, 1, range(2, 8)  # rows
YEAR = 365


def plain_films(count=60):
    """They differ in nothing that a signal reads."""
    facts = {"year": 1995, "genres": "Drama", "keywords": "Family", "languages": "English"}
    return [
        Film(row + 1, f"Film{row}", directors=f"D{row}", votes=50_000, average=3.6, **facts) for row in range(count)
    ]


def by_facts(favoured, plain=None, seen=None):
    """A user who liked the SEEN films. Only the given facts set those, and the two to be compared, apart."""
    films = plain_films()
    for rows, facts in ([FAVOURED], favoured), ([PLAIN], plain), (SEEN, seen):
        for row in rows:
            films[row] = films[row]._replace(**facts or {})
    return world(films, clusters=1).taste(dict.fromkeys(SEEN, 4.5))


def shared(**facts):
    return by_facts(facts, seen=facts)


def crowd(first, films, stars=4, text="", day=NO_DAY, people=12):
    return [(first + person, film, stars, text, day) for person in range(people) for film in films]


def by_reviews(*crowds):
    return world(plain_films(), [review for each in crowds for review in each], 1).taste(dict.fromkeys(SEEN, 4.5))


def in_one_cluster():
    films = [film._replace(cast="A|B|C") if film.id - 1 in (FAVOURED, *SEEN) else film for film in plain_films(24)]
    return world(films, clusters=2).taste(dict.fromkeys(SEEN, 4.5))


# For each signal, a user to whom it should commend one film over another.
CASES = {
    "chance of liking": lambda: by_facts({"average": 3.8}),
    "popular": lambda: by_facts({"votes": 100_000}),
    "often reviewed": lambda: by_reviews(crowd(100, [FAVOURED], people=30), crowd(200, [PLAIN, 20, 21])),
    "well rated": lambda: by_facts({"average": 3.8}),
    "liked this month": lambda: by_reviews(crowd(100, [FAVOURED], day=TODAY - 3), crowd(200, [PLAIN], day=TODAY - 90)),
    "liked this year": lambda: by_reviews(crowd(100, [FAVOURED], day=TODAY - 200), crowd(200, [PLAIN], day=1)),
    "not passed over": lambda: by_reviews(crowd(100, [FAVOURED], 3.5, day=1), crowd(200, [PLAIN], 3.5, day=TODAY - 60)),
    "just out": lambda: by_facts({"year": 2024}, {"year": 2021}),
    "not old": lambda: by_facts({"year": 1935}, {"year": 1915}),
    "new and not yet famous": lambda: by_facts({"year": 2024, "votes": 20_000}, {"year": 2021, "votes": 20_000}),
    "age lift": lambda: shared(year=1950),
    "popularity lift": lambda: by_facts({"votes": 6000}, {"votes": 1000}, {"votes": 6000}),
    "acclaim lift": lambda: shared(average=4.3),
    "language lift": lambda: shared(languages="Korean"),
    "genres lift": lambda: shared(genres="Western"),
    "keywords lift": lambda: shared(keywords="Heist"),
    "cluster lift": in_one_cluster,
    "people lift": lambda: shared(directors="Shared"),
    "ease": lambda: by_reviews(crowd(100, [FAVOURED, *SEEN]), crowd(200, [PLAIN, *range(20, 26)])),
    "reviews": lambda: by_reviews(
        *(crowd(100 * film + 100, [film], text=LOOK[0] if film in (FAVOURED, *SEEN) else PLOT[0]) for film in range(20))
    ),
}


def lead(taste):
    plain, favoured = (sum(value for _, value in each.signals) for each in taste.explain([PLAIN, FAVOURED]))
    return favoured - plain


@pytest.mark.parametrize("signal", SIGNALS)
def test_each_signal_moves_a_list(signal, monkeypatch):
    taste = CASES[signal]()
    assert taste.rank([PLAIN, FAVOURED]).tolist() == [FAVOURED, PLAIN]
    with_signal, all_signals = lead(taste), UserSignals.of
    monkeypatch.setattr(UserSignals, "of", lambda *given: all_signals(*given) | {signal: np.zeros(len(given[1]))})
    assert lead(taste) < with_signal - 0.02


def test_the_default_weights_are_for_these_signals_and_this_context():
    features = camps().taste()._ranker.signals.context().keys()
    assert {name: factors.keys() for name, factors in load_ranker(WEIGHTS_FILE).factors.items()} == dict.fromkeys(
        SIGNALS, features
    )


def signal(taste, film, label):
    return dict(taste.explain([film])[0].signals).get(label, 0)


def test_a_trend_fades_and_an_old_librarys_last_films_are_not_new():
    films = plain_films()
    films[FAVOURED] = films[FAVOURED]._replace(year=2024)
    built = world(films, crowd(100, [FAVOURED], day=TODAY - 3))
    now, soon, late = (
        built.taste(dict.fromkeys(SEEN, 4), day=TODAY, today=TODAY + days) for days in (0, YEAR // 2, 7 * YEAR)
    )
    assert signal(now, FAVOURED, TRENDING) > signal(soon, FAVOURED, TRENDING) > signal(late, FAVOURED, TRENDING) == 0
    assert signal(now, FAVOURED, NEW) > 0 == signal(late, FAVOURED, NEW)


OPINIONS = st.lists(st.tuples(st.integers(0, 4), st.sampled_from([2, 5]), st.integers(TODAY - 400, TODAY)), max_size=40)


def trends(rows):
    film, rating, day = np.array(rows, np.int32).reshape(-1, 3).T
    people = np.arange(len(rows))
    return fit_trends(Opinions(people, people, film, rating, day, np.full(len(rows), -1)), 6, TODAY)


@settings(derandomize=True, max_examples=50)
@given(OPINIONS, OPINIONS)
def test_neither_two_people_nor_the_future_set_a_trend(rows, later):
    two_people, future = [(5, 5, TODAY)] * 2, [(film, stars, day + 401) for film, stars, day in later]
    for before, after in zip(trends(rows), trends(rows + two_people + future), strict=True):
        assert after.of(np.arange(6), TODAY) == approx(before.of(np.arange(6), TODAY))


@cache
def of_all_ages():
    return world([film._replace(year=1965 + film.id % 62) for film in shelf(620, votes=50_000, average=3.7)])


@pytest.mark.parametrize("years", [range(1965, 1975), range(2023, 2025)])
def test_the_first_page_mixes_new_and_lasting_films_and_has_none_still_to_come(years):
    built = of_all_ages()
    year = built.library.catalogue.year
    taste = built.taste(dict.fromkeys(np.flatnonzero(np.isin(year, years))[::2].tolist(), 4.5))
    page = year[taste.rank()]
    assert (page >= 2021).sum() >= 2 and (page <= 2019).sum() >= 3
    assert abs(np.median(page) - np.median(years)) < 10
    assert year[taste.rank(limit=1000)].max() == 2024


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.tuples(st.floats(0, 1), st.floats(0, 1), st.integers(0, 2)), min_size=1, max_size=30))
def test_the_first_page_is_full_and_meets_the_quotas_that_it_can(films):
    chance, common_chance, age = np.array(films).T
    chosen = first_page(chance, common_chance, age == 0, age == 2)
    assert chosen.sum() == min(PAGE, len(films))
    assert (age[chosen] == 0).sum() >= min(2, (age == 0).sum()) and (age[chosen] == 2).sum() >= min(3, (age == 2).sum())


def test_what_anyone_would_be_shown_does_not_fill_the_page():
    chance, common_chance = np.linspace(0.06, 0.01, 30), np.repeat([0.025, 0.001], 15)
    chosen = first_page(chance, common_chance, *np.zeros((2, 30), bool))
    assert chosen[0] and chosen[15:].sum() >= 7


def test_an_obscure_film_by_a_favourite_director_is_found(monkeypatch):
    monkeypatch.setattr(content, "POPULAR_FILMS", 30)
    films = plain_films(400)
    for row in (*SEEN, 399):
        films[row] = films[row]._replace(directors="Shared", votes=20_000)
    assert 399 in world(films).taste(dict.fromkeys(SEEN, 5)).rank()


def test_the_newest_films_are_not_held_back_for_lacking_votes():
    films = [
        Film(row + 1, f"Film{row}", year=2010 + row // 20, directors=f"D{row % 20}", votes=1000 * 2 ** (row % 20 // 2))
        for row in range(300)
    ]
    films[280:] = [film._replace(votes=film.votes // 2) for film in films[280:]]  # those of 2024
    unvoted = [(2025, "D19"), (2025, "Unknown"), (2027, "D19"), (1990, "D19")]
    films += [Film(301 + row, f"New{row}", year=year, directors=by) for row, (year, by) in enumerate(unvoted)]
    popularity = log_popularity(Catalogue.of(films), 2027)
    assert popularity[299] == approx(popularity[279], abs=0.1)
    by_a_star, by_nobody, still_to_come, old = popularity[300:]
    assert by_a_star > by_nobody + 2 and still_to_come == old == popularity.min()


def loyal_reviews(loyal_to, people=500, each=30):
    """Each person keeps to one value of a fact of 240 films, and pays no heed to any other."""
    random, films = np.random.default_rng(0), plain_films(240)
    films = [film._replace(genres=f"G{row % 4}", languages=f"L{row // 60}") for row, film in enumerate(films)]
    values = np.unique([getattr(film, loyal_to) for film in films], return_inverse=True)[1]
    reviews = []
    for person in range(people):
        # Their first films share both facts by chance, so only what came later tells which they keep to.
        first = np.flatnonzero((np.arange(240) % 4 == person % 4) & (np.arange(240) // 60 == person // 4 % 4))[:12]
        later = random.choice(np.setdiff1d(np.flatnonzero(values == values[first[0]]), first), each - 12, replace=False)
        reviews += [(person + 1, film, 4, "", 10_000) for film in first]
        reviews += [(person + 1, film, 4, "", int(random.integers(11_000, 19_000))) for film in later]
    return films, reviews


def test_a_build_learns_the_weights_from_a_large_librarys_own_past():
    by_genre, by_language = (
        world(*loyal_reviews(fact), 1).recommender.ranking.factors for fact in ("genres", "languages")
    )
    assert by_genre["genres lift"] > by_language["genres lift"]
    assert by_language["language lift"] > by_genre["language lift"]
    assert world(*loyal_reviews("genres", people=100), 1).recommender.ranking.factors == {}


def test_the_learnt_weights_order_the_list():
    built, history = camps(), dict.fromkeys(range(0, 40, 2), 5)
    ranking = replace(built.recommender.ranking, factors={"genres lift": 3})
    learnt = replace(built, recommender=replace(built.recommender, ranking=ranking))
    assert signal(learnt.taste(history), 50, "your genres") > 2 * signal(built.taste(history), 50, "your genres") > 0
