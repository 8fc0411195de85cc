"""What holds for any message."""

from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.query.interpret import interpret
from filmkin_core.query.names import NameRecogniser
from filmkin_core.request import Answer

quickly = settings(max_examples=300, derandomize=True, deadline=None, database=None)

PIECES = """I it was remember like loved hate not no without forget is fine maybe only must be and or but the a by with
from to in about under over set saw years ago Alien Heat (1986) 1917 Up 80s 2 0 75 1.5 hours h min stars rated nolan
Tom Hanks directed director of same funny scarier older short comedy war french best top this films " * ' , . ( ) - +
< / & ? ² ٣ ½ é İ _ qzxqzx"""
pieces = st.lists(st.sampled_from([*PIECES.split(), "\n"]), max_size=20)
messages = st.text(max_size=60) | pieces.map(" ".join) | pieces.map("".join)
OPENINGS = ["films", "like Heat", "I loved Alien and Up", "not like Psycho", "tense", "best", "stranded on an island"]
PARTS = ["comedy", "no horror", "from the 80s", "under 2 hours", "korean", "with tom hanks", "not gory", "hidden gems"]


def reading(talk, message, previous=None):
    search = talk.search
    return interpret(NameRecogniser(search.titles, search.people, search.word_index), message, talk.asker, previous)


@quickly
@given(st.lists(messages, min_size=1, max_size=3))
def test_any_conversation_is_read(talk, conversation):
    previous = None
    for message in conversation:
        meant = reading(talk, message, previous)
        assert meant.notes or (meant.request.label(talk.catalogue) and meant.request.text(talk.catalogue))
        previous = Answer("", films=[0, 1, 2], request=meant.request)


@quickly
@given(st.sampled_from(OPENINGS), st.lists(st.sampled_from(PARTS), max_size=2, unique=True))
def test_the_text_of_a_request_reads_back_as_it(talk, opening, parts):
    request = reading(talk, ", ".join([opening, *parts])).request
    again = reading(talk, request.text(talk.catalogue)).request
    assert len(request.filters + request.avoided) == len(parts)
    assert (again.like, again.unlike, again.avoided) == (request.like, request.unlike, request.avoided)
    assert (set(again.filters), again.best) == (set(request.filters), request.best)
