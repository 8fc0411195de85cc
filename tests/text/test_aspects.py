import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.text.aspects import Aspect, opinions_on_aspects
from filmkin_core.text.words import printable


def verdicts(text, stars=None):
    return {aspect.name: aspect.praised - aspect.panned for aspect in opinions_on_aspects([(text, stars)])}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The acting is superb but the plot is a mess.", {"acting": 1, "story": -1}),
        ("Great music and the script is awful.", {"music": 1, "writing": -1}),
        ("Gorgeous photography; lousy jokes", {"visuals": 1, "humour": -1}),
        ("The cast, the plot and the score are all wonderful.", {"acting": 1, "story": 1, "music": 1}),
        ("Terrible dialogue, pacing and effects.", {"writing": -1, "pace": -1, "effects": -1}),
        ("The story is simple and lovely.", {"story": 1}),
        ("A lovely and sad ending.", {"ending": 1}),
        ("The acting isn’t very good.", {"acting": -1}),
        ("The soundtrack is not bad at all.", {"music": 1}),
        ("It is never funny.", {"humour": -1}),
        ("It is not only funny, it is wise.", {"humour": 1}),
        ("There is no plot.", {"story": -1}),
        ("The script could have been better.", {"writing": -1}),
        ("The casting couldn't have been better.", {"acting": 1}),
        ("I expected great visuals.", {}),
        ("A CLICHÉD STORY", {"story": -1}),
        ("Stunning visual effects!", {"effects": 1}),
        ("It is a story about love and bad guys.", {}),
        ("It is based on a true story. My score is high. He went in the wrong direction.", {}),
        ("We saw the ending. Great!", {}),
    ],
)
def test_an_aspect_is_judged_by_its_own_clause(text, expected):
    assert verdicts(text) == expected


def test_stars_judge_only_what_a_short_review_leaves_unjudged():
    assert verdicts("That soundtrack! A weak plot.", 5) == {"music": 1, "story": -1}
    assert verdicts("That soundtrack!", 1) == {"music": -1}
    assert verdicts("That soundtrack!", 3) == {}
    assert verdicts("The story follows a boy. " + "He walks on. " * 40, 5) == {}


def test_reviews_are_counted_once_each_and_the_quote_takes_the_majoritys_side():
    reviews = [
        ("great acting!!! great cast, great actors", 5),
        ("I went on Friday. Mr. Hanks gives a wonderful performance as J. Smith.The music is dull.", 4),
        ("The acting is wooden from the first scene to the very last one.", 1),
    ]
    assert opinions_on_aspects(reviews) == [
        Aspect("acting", 3, 2, 1, "Mr. Hanks gives a wonderful performance as J. Smith."),
        Aspect("music", 1, 0, 1, "The music is dull."),
    ]


def test_a_quote_gives_no_death_away_and_is_used_once():
    assert opinions_on_aspects([("A great ending in which the dog dies.", 5)])[0].quote == ""
    assert [each.quote for each in opinions_on_aspects([("Fine cast and music.", 4)])] == ["Fine cast and music.", ""]


def test_a_long_review_without_punctuation_is_read():
    assert verdicts("great plot " * 20_000 + "." * 100_000 + "x") == {"story": 1}


pieces = st.sampled_from(["plot", "not", "great", "dull", "and", "but", ",", ". ", "\n", "\x1b[2J", '"']) | st.text()


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.lists(pieces).map(" ".join), st.none() | st.floats(0.5, 5)), max_size=4))
def test_any_reviews_give_sound_counts_and_a_printable_line(reviews):
    for aspect in opinions_on_aspects(reviews):
        assert aspect.praised + aspect.panned <= aspect.mentions <= len(reviews)
        assert aspect.quote == printable(aspect.quote) and "\n" not in aspect.quote


def test_an_aspect_that_nobody_praises_or_pans_is_left_out():
    found = opinions_on_aspects([("The music is by a Finn. The acting is superb.", 3)])
    assert [(aspect.name, aspect.praised, aspect.panned) for aspect in found] == [("acting", 1, 0)]
