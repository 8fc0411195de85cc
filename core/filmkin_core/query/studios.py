"""Finds the studios that a message names. Many are called by ordinary words, so most need a sign that one is meant."""

import re
from collections.abc import Iterator

from filmkin_core.query import cues
from filmkin_core.query.message import PAUSE, STOP, TAKEN, Mention, Message
from filmkin_core.query.names import NameRecogniser
from filmkin_core.retrieval.filters import carrying
from filmkin_core.retrieval.release_filters import companies_called, famous_studio, made_by_companies
from filmkin_core.text.english import word_set
from filmkin_core.text.facts.studios import ALSO_WORDS, STUDIOS, bare_name
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import EVERYDAY, STOP_WORDS

_BY = "(?:by|(?<!aside )(?<!apart )(?<!away )from)"
_CREDIT = f"(?:(?:made|produced|released|distributed) by|{_BY} the studio)"
_COMPANY = "(?:studios?|pictures|productions?|entertainment|features|originals?)"
_FAMOUS = cues.cue(
    f"(?P<credit>{_CREDIT} )?(?P<by>{_BY} )?"
    f"(?P<name>{'|'.join(sorted(STUDIOS, key=len, reverse=True))})s?"
    f"(?P<company> {_COMPANY})?(?! plus)"  # Disney+ is a streaming service
)
_FILMS = word_set("movie movies film films flicks ones stuff classics monster superhero romcoms") | GENRES.keys()
_ALONE = cues.cue("^|only|just|but|no|not|without|except|forget|than|and|or|likes?|loves?|hates?|best", then="$")
_CREDITED, _COMPANY_WORD = cues.cue(_CREDIT), cues.cue(_COMPANY)
_ENDS = (STOP, PAUSE, TAKEN)
_LONGEST_NAME = 4  # words
_FEWEST_FILMS = 3  # of a studio that is named without a word such as "produced by"


def famous_studio_mentions(names: NameRecogniser, message: Message) -> Iterator[Mention]:
    """In a library without studios their names stay in the description."""
    for start, stop, found in message.find(_FAMOUS):
        is_marked = found["credit"] or found["company"] or _stands_out(message, start, stop)
        if (found["name"] in ALSO_WORDS and not is_marked) or message.word(start - 1) == "on":  # a channel
            continue
        if names.catalogue.studios.names:
            explicit = bool(found["credit"] or found["by"]) or cues.is_sought(message, start)
            yield Mention(*message.take(start, stop), famous_studio(names.catalogue, STUDIOS[found["name"]]), explicit)
        else:
            message.notes.append("The library has no studios.")


def _stands_out(message: Message, start: int, stop: int) -> bool:
    """As in "hammer horror", "films by hammer" and "anything but marvel", and not in "a hammer" or "universal love"."""
    if message.word(stop) in _FILMS:
        return True
    is_last = message.word(stop) in (*_ENDS, "or", "and", "please", "only", "is")
    introduced = not start or message.word(start) == "by" or _ALONE.search(message.span(start - 1, start))
    return is_last and bool(introduced or message.span(start - 1, start + 1) in ("films from", "movies from"))


def credited_studio_mentions(names: NameRecogniser, message: Message) -> Iterator[Mention]:
    """Any company in the library, after words such as "produced by" or by its full name: "Focus Features"."""
    catalogue = names.catalogue
    for start, after, _ in message.find(_CREDITED):
        for stop in range(after + _LONGEST_NAME, after, -1):
            typed = _name_at(message, after, stop)
            if typed and (companies := _of_several_films(names, typed)) and not names.people_called(typed.split()):
                yield Mention(*message.take(start, stop), made_by_companies(catalogue, companies), explicit=True)
                break
    for place, _, _ in message.find(_COMPANY_WORD):
        before = [(start, place + 1) for start in range(max(place - _LONGEST_NAME, 0), place)]
        for start, stop in [*before, (place, place + 3), (place, place + 2)]:  # the last as in "Studio Ponoc"
            typed = _name_at(message, start, stop)
            name = re.sub(" originals?$", "", typed)  # "Netflix originals"
            if name and catalogue.studios.number(name) >= 0 and (companies := _of_several_films(names, name)):
                studio = made_by_companies(catalogue, companies)
                yield Mention(*message.take(start, stop), studio, cues.is_sought(message, start))
                break


def coined_studio_mentions(names: NameRecogniser, message: Message) -> Iterator[Mention]:
    """A company whose name is no title and is in no film's story: "gaumont", but not "killer films".

    These are sought after people, since many companies are called after their founders.
    """
    for start in range(len(message.words)):
        for stop in range(start + _LONGEST_NAME, start, -1):
            typed = _name_at(message, start, stop)
            is_coined = EVERYDAY.isdisjoint(typed.split()) and not all(
                map(names.word_index.overviews_using, typed.split())
            )
            if is_coined and (companies := _of_several_films(names, typed)) and not names.titles.whole_matches(typed):
                yield Mention(*message.take(start, stop), made_by_companies(names.catalogue, companies))
                break


def _name_at(message: Message, start: int, stop: int) -> str:
    """The words there, or nothing if they cannot be a name."""
    typed = [message.word(place) for place in range(start, stop)]
    return "" if set(typed) & set(_ENDS) or STOP_WORDS.issuperset(typed) or typed[-1] in GENRES else " ".join(typed)


def _of_several_films(names: NameRecogniser, typed: str) -> list[int]:
    companies = [] if bare_name(typed) in EVERYDAY else companies_called(names.catalogue, typed)
    return companies if companies and carrying(names.catalogue.studios, companies).sum() >= _FEWEST_FILMS else []
