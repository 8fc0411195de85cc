"""Finds the films that a message names. Whatever marks words as a title multiplies the odds that they are one."""

import re
from collections.abc import Iterator, Sequence

from filmkin_core.query import cues
from filmkin_core.query.message import BREAKS, STOP, TAKEN, Mention, Message
from filmkin_core.query.names import NameRecogniser
from filmkin_core.retrieval.title_index import MatchLevel, TitleMatch
from filmkin_core.text.lexicon import CHATTER, EVERYDAY, KINDS, STOP_WORDS
from filmkin_core.text.numbers import NUMBERS, ORDINALS

_QUOTED = re.compile(r"""(?:["“*]+|(?<!\w)['‘])(\w[^"“”*\n]{0,120}?)(?:["”*]+|['’](?!\w))""")
_YEAR = re.compile(r"""\W{0,3}? ?(?P<bracket>[(\[])? ?(?P<year>(?:18|19|20)\d\d)\b(?!['’]?s)""")
_LIST = re.compile(r"(?:[,.] ?|(?:and|or|also|plus|meets|the|\d\d?) ?)*")
_SERIES = ("movies", "films", "series", "trilogy", "franchise", "saga")
_ENDS = STOP_WORDS | {*BREAKS, *_SERIES, "like", "under", "over", "before", "after", "since", "meets", "please"}
_PLACES = NUMBERS | {word: place for place, word in enumerate(ORDINALS, 1)} | {"this": 1, "that": 1}

_UNMARKED, _PHRASE, _CUED, _CAPITALS, _QUOTES, _OPENING = 0.1, 15, 250, 100, 300, 50  # multiply the odds
_LOOSENESS = dict(zip(MatchLevel, (1, 1, 2, 3, 10, 10), strict=True))  # and these divide them
_RAREST = 1e-4  # the least share of texts that any words are granted
_LONGEST_GUESS = 6  # words in a title that is misspelt or cut short


def listed_films(message: Message, listed: Sequence[int]) -> Iterator[Mention]:
    """Reads "like 3" or "like the second one"."""
    for start, stop, found in message.find(cues.LISTED):
        word = found["place"]
        place = int(word) if word.isdigit() else _PLACES.get(word, len(listed))
        if 0 < place <= len(listed):
            message.take(start, stop)
            yield Mention(start, stop, listed[place - 1])


def named_films(names: NameRecogniser, message: Message) -> Iterator[Mention]:
    quotes = {found.span(1) for found in _QUOTED.finditer(message.text)}
    quoted = {start: start + len(message.text[start:stop].rstrip(" .,!?)")) for start, stop in quotes}
    last = -len(message.words)  # where the last film ended
    for start, letters in enumerate(message.letters):
        if not letters or message.words[start] == TAKEN or message.typed(start, start + 1) == "like":
            continue
        in_list = start - last < 5 and _LIST.fullmatch(" ".join(message.words[last:start])) and last > 0
        cued = bool(in_list or cues.LIKENESS.search(" ".join(message.words[max(start - 6, 0) : start])))
        for stop, found in _candidates(names, message, start, cued):
            in_quotes = quoted.get(message.tokens[start].start()) == message.tokens[stop - 1].end()
            year = _YEAR.match(message.text, message.tokens[stop - 1].end())
            dated = [each for each in found if year and abs(names.catalogue.year[each.film] - int(year["year"])) < 2]
            dated.sort(key=lambda each: (not each.exact, year and names.catalogue.year[each.film] != int(year["year"])))
            bracketed = bool(year and year["bracket"])
            marks = (_CUED if cued else 1) * (_QUOTES if in_quotes or bracketed or (dated and cued) else 1)
            best = (dated or found)[0]
            if (dated and bracketed) or _is_meant(names, message, start, stop, best, marks):
                last = message.words.index(year["year"], stop) + 1 if year and (dated or bracketed) else stop
                message.take(start, last)
                yield Mention(start, last, best.film, namesakes=() if dated else tuple(names.titles.namesakes(found)))
                break


def _candidates(
    names: NameRecogniser, message: Message, start: int, cued: bool
) -> Iterator[tuple[int, list[TitleMatch]]]:
    """Where each title that starts here stops, with its films. Those that reach furthest come first."""
    titles, typed, stops = names.titles, [], []
    capital = message.tokens[start][0][0].isupper()
    for place in range(start, len(message.words)):
        if letters := message.letters[place]:
            typed.append(letters)
            starts, whole = titles.begun_by(typed)
            if not starts:
                break
            if whole and (cued or capital or len(typed) > 1 or not start or letters not in CHATTER):
                stops.append(place + 1)
    end = start + 1  # of the words that could be part of a title, or one with a slip
    while end - start < _LONGEST_GUESS and _goes_on(message, end, by_capitals=capital):
        end += 1
    marked = cued or message.word(end) in _SERIES or (capital and end - start > 1)
    if marked and end > max(stops, default=start) and not EVERYDAY.issuperset(message.letters[start:end]):
        garbled = cued and not all(names.word_index.commonness(word) or word in EVERYDAY for word in typed[-2:])
        text = message.typed(start, end)
        if found := titles.matches(text) if garbled else titles.fragments(message.letters[start:end]):
            yield end, found
    for stop in reversed(stops):
        if found := titles.whole_matches(message.typed(start, stop)):
            yield stop, found


def _goes_on(message: Message, place: int, by_capitals: bool) -> bool:
    if message.word(place) in (*BREAKS, TAKEN, *_SERIES, "i") or not message.letters[place]:
        return False
    return message.tokens[place][0][0].isupper() if by_capitals else message.words[place] not in _ENDS


def _is_meant(names: NameRecogniser, message: Message, start: int, stop: int, match: TitleMatch, marks: float) -> bool:
    typed, text = [word for word in message.letters[start:stop] if word], message.typed(start, stop)
    phrase, title = " ".join(typed), names.catalogue.titles[match.film]
    opens = message.word(start - 1) == STOP
    amid_capitals = _goes_on(message, stop, True) or (
        message.word(start - 2) != STOP and _goes_on(message, start - 1, by_capitals=True)
    )
    capitals = any(word[0].isupper() and word != "I" for word in text.split()[opens:]) and not amid_capitals
    if not set(BREAKS).isdisjoint(message.words[start:stop]) and title.replace(" ", "").isalnum():
        return False
    if phrase.removeprefix("the ").removeprefix("a ") in KINDS and marks < _CUED * _QUOTES:
        return capitals and marks > 1 and names.titles.is_famous(match.film)
    if EVERYDAY.issuperset(typed):
        sure = marks >= _QUOTES or (capitals and (marks > 1 or len(typed) > 2))
        as_title = (
            marks > 1 and typed[0] == "the" and message.word(stop) in _ENDS and names.titles.is_famous(match.film)
        )
        return (sure and names.titles.is_known(match.film)) or as_title
    ended = (
        message.word(stop) in _ENDS or marks >= _QUOTES * _CUED or capitals or (len(message.words) == 2 and not start)
    )
    odds = _UNMARKED * (marks if ended or len(typed) > 1 else 1) * (_CAPITALS if capitals else 1)
    odds *= _PHRASE if sum(word not in CHATTER for word in typed) > 1 else 1
    odds *= _OPENING if not start and ended and message.word(stop) not in _SERIES and len(message.words) < 12 else 1
    odds *= names.share(match.film) / _LOOSENESS[match.level]
    rarest = max(_RAREST, 1 / (names.word_index.overview_count + 1))
    if odds < rarest or odds < rarest + names.word_index.commonness(phrase, [match.film]):
        return False
    first_name = len(typed) == 1 and names.people_called([phrase, message.word(stop)])
    return not (first_name or names.outshone(match.film, typed))
