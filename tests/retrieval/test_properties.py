import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.library import History
from filmkin_core.retrieval.quotes import Quoter

quickly = settings(max_examples=250, derandomize=True, deadline=None, database=None)

PIECES = """like and or but not no without by with from in about the a under over after before between to less more
only than alien heat up war 1917 1986 80s 2 3 0 99999 1.5 hours h min stars rated nolan tom hanks kaufman written
directed director of same funny scarier older shorter comedy french watchlist best this last one meets films " ' , ( )
- + < ? ² ٣ é _ % qzx"""
messages = st.text(max_size=40) | st.lists(st.sampled_from(PIECES.split()), max_size=9).map(" ".join)
MEASURES = "a an one ten ninety 0 1 30 90 1.5 1980 80s half and to h m hour min stars years under about between rated"
measures = st.lists(st.sampled_from([*MEASURES.split(), *" " * 20]), max_size=12).map("".join)


def genres(film):
    return film.genres.split("|")


FILTERS = {
    "sci-fi": lambda film: "Sci-Fi" in genres(film),
    "no horror": lambda film: "Horror" not in genres(film),
    "no drama or war": lambda film: not {"Drama", "War"} & set(genres(film)),
    "after 1984": lambda film: (film.year or 0) > 1984,
    "before 2009": lambda film: film.year and film.year < 2009,
    "not from the 90s": lambda film: film.year and not 1990 <= film.year <= 1999,
    "under 2 hours": lambda film: film.runtime and film.runtime < 120,
    "over 100 minutes": lambda film: (film.runtime or 0) > 100,
    "in english": lambda film: film.languages.startswith("English"),
    "not korean": lambda film: "Korea" not in film.countries,
    "with sigourney weaver": lambda film: "Sigourney Weaver" in film.cast,
    "not by nolan": lambda film: "Nolan" not in film.directors,
}
OPENINGS = [
    "films",
    "inception",
    "like Alien",
    "like Heat and Up",
    "tense",
    "like Alien but funny",
    "not scary",
    "best",
]


@quickly
@given(st.lists(messages | measures, min_size=1, max_size=3))
def test_any_conversation_is_answered_and_its_offers_work(talk, conversation):
    talk.last = None
    for message in conversation:
        answer = talk.then(message, 5)
        assert answer.understood
        assert answer.films or answer.notes
        assert len(set(answer.films)) == len(answer.films) <= 5
        for offer in answer.offers:
            assert talk.search.answer(offer, talk.asker, answer, 1).request is not None


@quickly
@given(messages, st.lists(messages, max_size=2))
def test_any_text_can_be_looked_up_completed_and_quoted(talk, text, terms):
    search = talk.search
    found = search.find(text)
    assert found.films or not found.exact
    assert len(search.complete(text, 3)) <= 3
    for passage in (Quoter(terms).in_story(text), Quoter(terms).in_review(text)):
        assert passage is None or passage.text.isprintable() or not text.isprintable()


@quickly
@given(
    opening=st.sampled_from(OPENINGS),
    filters=st.lists(st.sampled_from(list(FILTERS)), min_size=1, max_size=4, unique=True),
    seen=st.sets(st.integers(0, 38), max_size=10),
    hidden=st.sets(st.integers(0, 38), max_size=5),
    by_credits=st.booleans(),
    gap=st.sampled_from([", ", " ", " but "]),
)
def test_every_result_obeys_every_filter(talk, films, talk_to, opening, filters, seen, hidden, by_credits, gap):
    history = History(1, np.array(list(seen), np.int32), hidden=np.array(list(hidden), np.int32))
    talk = talk_to(talk.search, history, by_credits=by_credits)
    for answer in (talk.ask(gap.join([opening, *filters])), talk.then("more")):
        assert answer.request is not None
        for film in answer.films:
            assert all(FILTERS[each](films[film]) for each in filters)
            assert film in answer.named or film not in seen | hidden
