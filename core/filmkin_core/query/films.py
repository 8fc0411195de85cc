"""Finds the films that a message names. Whatever marks words as a title multiplies the odds that they are one."""

import re
from collections.abc import Iterator, Sequence

from filmkin_core.query import cues
from filmkin_core.query.message import PAUSE, STOP, TAKEN, Mention, Message
from filmkin_core.query.names import NameRecogniser
from filmkin_core.retrieval.title_index import MatchLevel, TitleMatch
from filmkin_core.text.lexicon import CHATTER, EVERYDAY, KINDS, STOP_WORDS

_YEAR = re.compile(r"[^\w(\[\n]{0,3}(?P<bracket>[(\[])? ?(?P<year>(?:18|19|20)\d\d)(?![\w'’])")
_SERIES = ("movies", "films", "series", "trilogy", "franchise", "saga")
_ENDS = STOP_WORDS | {STOP, PAUSE, TAKEN, *_SERIES, "like", "under", "over", "before", "after", "since", "meets"}
_UNMARKED, _PHRASE, _CUED, _CAPITALS, _QUOTED, _SHORT = 0.1, 15, 150, 100, 300, 10  # multiply the odds
_LOOSENESS = dict(zip(MatchLevel, (1, 1, 2, 3, 10, 10), strict=True))  # and these divide them
_RARE, _COMMON = 1e-4, 0.04  # the least share of texts that any words, and everyday ones, are granted
_LONGEST_GUESS = 6  # words in a title that is misspelt or cut short


def listed_films(message: Message, listed: Sequence[int]) -> Iterator[Mention]:
    """Reads "like 3" or "like the second one"."""
    for start, stop, found in message.find(cues.LISTED):
        if 0 < (place := cues.NUMBERS.get(found[1], len(listed))) <= len(listed):
            yield Mention(*message.take(start, stop), listed[place - 1])


def named_films(names: NameRecogniser, message: Message) -> Iterator[Mention]:
    for start, letters in enumerate(message.letters):
        if not letters or message.words[start] == TAKEN or message.tokens[start][0] == "like":
            continue
        cued = bool(cues.LIKENESS.search(message.before(start, reach=6)))
        for stop, found in _candidates(names, message, start, cued):
            year = _YEAR.match(message.text, message.tokens[stop - 1].end())
            if year and (year["bracket"] or ((cued or not start) and letters not in EVERYDAY)):
                gaps = {each: abs(int(names.catalogue.year[each.film]) - int(year["year"])) for each in found}
                best = min(found, key=lambda each: (min(gaps[each], 2), not each.exact))
                if not gaps[best] or (year["bracket"] and _is_meant(names, message, start, stop, best, cued=True)):
                    yield Mention(*message.take(start, message.words.index(year["year"], stop) + 1), best.film)
                    break
            if _is_meant(names, message, start, stop, found[0], cued):
                yield Mention(*message.take(start, stop), found[0].film, False, tuple(names.titles.namesakes(found)))
                break


def _candidates(
    names: NameRecogniser, message: Message, start: int, cued: bool
) -> Iterator[tuple[int, list[TitleMatch]]]:
    """Where each title that starts here stops, with its films. A guess comes first if it reaches further."""
    capital, end = message.is_capital(start), start + 1
    marked = cued or capital or not start
    stops = [start + size for size in names.titles.begun(message.letters, start) if size > 1 or marked]
    while end - start < _LONGEST_GUESS and (message.is_capital(end) if capital else message.word(end) not in _ENDS):
        end += 1
    typed = message.letters[start:end]
    if (cued or message.word(end) in _SERIES) and end > max(stops, default=0) and not EVERYDAY.issuperset(typed):
        garbled = not all(map(names.is_word, typed))
        if found := names.titles.matches(message.typed(start, end)) if garbled else names.titles.fragments(typed):
            yield end, found
    for stop in reversed(stops):
        if found := names.titles.whole_matches(message.typed(start, stop)):
            yield stop, found


def _is_meant(names: NameRecogniser, message: Message, start: int, stop: int, match: TitleMatch, cued: bool) -> bool:
    typed, phrase = list(filter(None, message.letters[start:stop])), " ".join(filter(None, message.letters[start:stop]))
    opening, closing = (
        message.text[: message.tokens[start].start()][-1:],
        message.text[message.tokens[stop - 1].end() :][:1],
    )
    quoted = opening in tuple("\"“*'‘") and closing in tuple("\"”*'’,.!?")
    capitals = [message.is_capital(place) and message.word(place - 1) != STOP for place in range(start - 1, stop + 1)]
    capitalised = any(capitals[1:-1]) and not (capitals[0] or capitals[-1]) and not message.typed(start, stop).isupper()
    broken = (
        not {STOP, PAUSE}.isdisjoint(message.words[start:stop]) and phrase == names.catalogue.titles[match.film].lower()
    )
    if broken or (not quoted and (phrase in KINDS or (phrase in CHATTER and not (capitalised and cued)))):
        return False
    ended = len(typed) > 1 or capitalised or message.word(stop) in _ENDS
    odds = _UNMARKED * names.share(match.film) / _LOOSENESS[match.level]
    for factor, applies in (
        (_PHRASE, sum(word not in CHATTER for word in typed) > 1),
        (_CUED, (cued and ended) or (message.word(stop) in _SERIES and message.word(start - 1) == "the")),
        (_CAPITALS, capitalised),
        (_QUOTED, quoted),
        (_SHORT, len(message.words) < 10 and ended and (cued or not start)),
    ):
        odds *= factor if applies else 1
    least = _COMMON if EVERYDAY.issuperset(typed) else max(_RARE, 1 / (names.word_index.overview_count + 1))
    if odds < least or odds < names.word_index.commonness(phrase, [match.film]):
        return False
    return not (names.outshone(match.film, typed) or names.people_called([*typed, message.word(stop)]))
