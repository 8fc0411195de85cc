"""Finds the films that a message names. Whatever marks words as a title multiplies the odds that they are one."""

import re
from collections.abc import Iterator, Sequence
from math import prod

from filmkin_core.query import cues
from filmkin_core.query.message import STOP, TAKEN, Mention, Message
from filmkin_core.query.names import NameRecogniser
from filmkin_core.retrieval.title_index import MatchLevel, TitleMatch
from filmkin_core.text.english import word_set
from filmkin_core.text.lexicon import CHATTER, EVERYDAY, KINDS, STOP_WORDS

_YEAR = re.compile(r"[^\w(\[\n]{0,3}(?P<bracket>[(\[])? ?(?P<year>(?:18|19|20)\d\d)(?![\w'’])")
_QUOTED = re.compile(r"""["“*'‘].*["”*'’,.!?]""")
_SERIES = ("movies", "films", "series", "trilogy", "franchise", "saga")
_JOINS = word_set(", and by with but no from under over before after since meets like movie")  # may follow a title
_ENDS = STOP_WORDS | _JOINS | {STOP, TAKEN, *_SERIES}
_PHRASE, _CUED, _CAPITALS, _IN_QUOTES, _SHORT = 15, 150, 100, 300, 10  # multiply the odds
_DOUBT = dict(zip(MatchLevel, (10, 10, 20, 30, 100, 100), strict=True))  # and these divide them
_RARE, _COMMON = 1e-4, 0.04  # the least share of texts that any words, and everyday ones, are granted
_LONGEST_GUESS, _FEW = 6, 3  # words in a title that is misspelt or cut short, and overviews that use it if it is one


def films(names: NameRecogniser, message: Message, listed: Sequence[int]) -> Iterator[Mention]:
    for start, stop, number in message.find(cues.LISTED):
        if 0 < (place := cues.NUMBERS.get(number[1], len(listed))) <= len(listed):
            yield Mention(*message.take(start, stop), listed[place - 1])
    for start, letters in enumerate(message.letters):
        if not letters or message.words[start] == TAKEN or message.tokens[start][0] == "like":
            continue
        cued = bool(cues.LIKENESS.search(message.span(start - cues.NEAR, start)))
        for stop, found in _titles(names, message, start, cued):
            year = _YEAR.match(message.text, message.tokens[stop - 1].end())
            if year and (year["bracket"] or ((cued or not start) and letters not in EVERYDAY)):
                gaps = {each: abs(int(names.catalogue.year[each.film]) - int(year["year"])) for each in found}
                best = min(found, key=lambda each: (min(gaps[each], 2), not each.exact))
                if not gaps[best] or (year["bracket"] and best.exact and gaps[best] == 1):
                    yield Mention(*message.take(start, message.words.index(year["year"], stop) + 1), best.film)
                    break
            if (found[0].exact or not year) and _is_meant(names, message, start, stop, found[0], cued):
                namesakes = [film for film in names.titles.namesakes(found) if not cued or names.titles.is_known(film)]
                yield Mention(*message.take(start, stop), found[0].film, namesakes=tuple(namesakes))
                break


def _titles(names: NameRecogniser, message: Message, start: int, cued: bool) -> Iterator[tuple[int, list[TitleMatch]]]:
    """Where each title that starts here stops, with its films. A guess comes first if it reaches further."""
    capital, end = message.is_capital(start), start + 1
    stops = [stop for stop in names.titles.ends(message.letters, start) if stop > end or cued or capital or not start]
    while end - start < _LONGEST_GUESS and (message.is_capital(end) if capital else message.word(end) not in _ENDS):
        end += 1
    typed, series = message.letters[start:end], message.word(end) in _SERIES and message.word(start - 1) == "the"
    cued = cued and message.word(end) not in ("the", "of") and not all(w in EVERYDAY or w.isdigit() for w in typed)
    distinct = cued and (len(typed) > 1 or names.word_index.overviews_using(typed[0]) < _FEW)
    if (distinct or (series and not EVERYDAY.issuperset(typed))) and end > max(stops, default=0):
        garbled = not all(map(names.is_word, typed))
        if found := names.titles.matches(" ".join(typed)) if garbled else names.titles.fragments(typed):
            yield end, found
    for stop in reversed(stops):
        if found := names.titles.whole_matches(message.typed(start, stop)):
            yield stop, found


def _is_meant(names: NameRecogniser, message: Message, start: int, stop: int, match: TitleMatch, cued: bool) -> bool:
    typed, after = list(filter(None, message.letters[start:stop])), message.word(stop)
    phrase, short = " ".join(typed), len(message.words) < 10
    quoted = _QUOTED.fullmatch(message.typed(start, stop, margin=1))
    capitals = [message.is_capital(place) and message.word(place - 1) != STOP for place in range(start - 1, stop + 1)]
    capitalised = any(capitals[1:-1]) and not (capitals[0] or capitals[-1] or message.typed(start, stop).isupper())
    broken = STOP in message.words[start:stop] and phrase == names.catalogue.titles[match.film].lower()
    marked = cued and (capitalised or message.span(start - 2, start) in ("movies like", "films like"))
    if broken or (not quoted and (phrase.removeprefix("a ") in KINDS or (phrase in CHATTER and not marked))):
        return False
    opening = short and not start and (after == "meets" or (after in _JOINS and not names.is_keyword(phrase)))
    series = after in _SERIES and message.word(start - 1) == "the"
    cued = opening or series or (cued and (len(typed) > 1 or capitalised or after in _ENDS))
    wordy = sum(word not in CHATTER for word in typed) > 1
    marks = (_PHRASE, wordy), (_CUED, cued), (_CAPITALS, capitalised), (_IN_QUOTES, quoted), (_SHORT, cued and short)
    odds = prod(mark for mark, made in marks if made) * names.titles.share(match.film) / _DOUBT[match.level]
    least = _COMMON if EVERYDAY.issuperset(typed) else max(_RARE, 1 / (names.word_index.overview_count + 1))
    likely = odds > least and odds > names.word_index.commonness(phrase, [match.film])
    return likely and not (names.outshone(match.film, typed) or names.people_called([*typed, after]))
