"""Messages that change the last request."""

import pytest

from filmkin_core.request import Request

CHANGES = """
thrillers > only french => Thriller · French
comedies > from the 80s > from the 90s => Comedy · 1990–99
comedies > films from the 80s => 1980–89
like Alien > funnier => like Alien (1979) · "funny"
like Alien > less violent => like Alien (1979) · not "violent"
heat > by the same director => directed by Michael Mann
comedies > no country for old men => No Country for Old Men (2007)
comedies from the 80s > forget the 80s => Comedy
comedies from the 80s > any year => Comedy
thrillers, no horror > horror is fine => Thriller
thrillers under 2 hours > drop the time limit => Thriller
thrillers under 2 hours > never mind that => Thriller
dramas with tom hanks > forget tom hanks => Drama
tense thrillers > forget thrillers => "tense"
like Heat and Alien > not Heat => like Alien (1979)
like Heat and Alien > I didn't mean Heat => like Alien (1979)
"""
PLOT = "what's that movie where a man is stranded"


@pytest.mark.parametrize(("messages", "understood"), [line.split(" => ") for line in CHANGES.strip().splitlines()])
def test_a_follow_up_changes_the_last_request(talk, messages, understood):
    first, *rest = messages.split(" > ")
    talk.ask(first)
    assert [talk.then(message) for message in rest][-1].understood == understood


def test_more_is_the_next_page_and_not_the_film(talk):
    first, second = talk.ask("surprise me"), talk.then("more")
    assert (second.request, second.offers) == (Request(), [])
    assert second.films
    assert set(first.films).isdisjoint(second.films)


def test_more_detail_refines_a_search_for_one_film(talk):
    talk.ask(PLOT)
    answer = talk.then("there was an island in it")
    assert answer.request == Request(description=f"{PLOT}, there was an island in it", recalling=True)
    assert answer.skipped == ()
    assert talk.then("korean thrillers").understood == "Korean · Thriller"


def test_no_skips_the_films_shown_and_older_is_older_than_they_are(talk):
    first = talk.ask(PLOT, limit=1)
    answer = talk.then("no, it was older")
    assert answer.skipped == tuple(first.films)
    assert (answer.request.description, answer.request.filters) == (PLOT, ())
    assert [each.label for each in answer.request.wishes] == [f"before {talk.catalogue.year[first.films[0]]}"]
