"""What holds for any library, history and method."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from filmkin_core.catalogue import Film
from filmkin_core.recommender import METHODS, Method
from tests.recommender.worlds import LOOK, PLOT, camps, shelf, world

pytestmark = pytest.mark.filterwarnings("error")
said = st.tuples(
    st.none() | st.integers(1, 10).map(lambda half: half / 2), st.sampled_from(["", "the", "awful", *LOOK, *PLOT])
)
methods = st.builds(Method, st.sampled_from(METHODS), st.none() | st.integers(1, 5), st.sampled_from([0, 0.3]))


def check(built, opinions, method, hidden=(), person=None):
    taste, films = built.taste(opinions, method, hidden=hidden, person=person), np.arange(len(built.library.catalogue))
    stars, low, high, _ = taste.predict(films)
    assert ((low >= 0.5) & (low <= stars) & (stars <= high) & (high <= 5)).all()
    for explained in taste.explain(films[:8]):
        assert sum(value for _, value in explained.terms) == approx(stars[explained.film], abs=1e-3)
        assert "nan" not in explained.reason
    for listed in taste.rank(), taste.rank(films, 10, films % 3 / 2), taste.rank(by_stars=True):
        assert len(set(listed)) == len(listed) <= 10 and not set(listed) & {*opinions, *hidden}
        assert method.name != "default" or len(listed) == min(10, len(set(films) - {*opinions, *hidden}))
    assert (np.diff(stars[taste.rank(by_stars=True)]) < 1e-4).all()
    assert all(0 < kin.similarity <= 1 and kin.person != person for kin in taste.kin())
    assert taste.next_question([]) not in [*opinions, *hidden]
    assert taste.explain([]) == [] and not len(taste.rank([])) and not len(taste.predict([]).stars)


@settings(max_examples=60)
@given(st.dictionaries(st.integers(0, 59), said), methods, st.lists(st.integers(0, 59)), st.none() | st.integers(1, 99))
def test_any_history(opinions, method, hidden, person):
    check(camps(), opinions, method, hidden, person)


@settings(max_examples=50)
@given(
    st.dictionaries(st.tuples(st.integers(1, 6), st.integers(0, 5)), said),
    st.dictionaries(st.integers(0, 5), said),
    methods,
    st.booleans(),
)
def test_any_small_library(reviews, opinions, method, bare):
    films = [Film(row + 1, "Untitled") for row in range(6)] if bare else shelf(6, votes=100, average=3)
    check(world(films, [(*pair, *each) for pair, each in reviews.items()]), opinions, method, person=1)


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize("films", [0, 1])
def test_an_empty_library_and_one_of_a_single_film(name, films):
    check(world(shelf(films)), {}, Method(name))
