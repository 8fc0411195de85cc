"""Finds the words of a message that could limit its answer: people, genres, origins, years, lengths and moods."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from filmkin_core.query import cues, measures
from filmkin_core.query.message import PAUSE, STOP, TAKEN, Mention, Message
from filmkin_core.query.names import NameRecogniser
from filmkin_core.retrieval import filters
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import CHATTER, KINDS, STOP_WORDS
from filmkin_core.text.origins import LANGUAGES, NATIONALITIES, ORIGINS

_OPENERS = frozenset(phrase.split()[0] for phrase in KINDS)
_AMBIGUOUS = re.compile(r"war|family|music|history|crime|kids|children|sports?|old(?:er)?|new|modern|short|quick|long")
_SET_PHRASE = 3  # overviews that must use two words together for them to mean something else: "cold war", "old man"
_NO_NAME = STOP_WORDS - {"will"} | {STOP, PAUSE, TAKEN}


def phrases(names: NameRecogniser, message: Message, compared: Sequence[int], recalling: bool) -> Iterator[Mention]:
    """`compared` are the films that "older" is older than."""
    genre = partial(filters.genre, names.catalogue)
    idioms: measures.Rules = {
        f"in ({'|'.join(LANGUAGES)})|({'|'.join(LANGUAGES)}) (?:language|speaking|only)": filters.language,
        f"(?:from|made in) (?:the )?({'|'.join(NATIONALITIES)})": lambda land: filters.origin(NATIONALITIES[land]),
        "(?:(?:on|in|from) )?my watch ?list|watchlist": filters.watchlist,
        "(?:hidden|underrated) gems?|underrated|overlooked|obscure|(?:lesser|little|less) known": filters.hidden_gems,
        "popular|famous|well known|mainstream|blockbusters?": filters.popular,
        "foreign(?: language)?|international|non english|subtitled|subtitles": filters.foreign,
        "rom ?coms?|romantic comed(?:y|ies)": lambda: genre("romance").both(genre("comedy"), "romantic comedy"),
        "animes?": lambda: genre("animation").both(filters.origin("japanese"), "anime"),
        "live action": lambda: genre("animation").negation(),
        r"(?:for|with) (?:my|an?|our) (?:(?:\d|1[012]) (?:year|yr) old|toddler)": lambda: genre("family"),
    }
    measured = [rules for sign, rules in measures.MEASURES.items() if re.search(sign, " ".join(message.words))]
    yield from _matching(names, message, [measures.WHEN_SEEN if recalling else {}, *measured, idioms])
    for start, word in enumerate(message.words):
        for stop in range(min(start + 5, len(message.words)), start, -1) if word in _OPENERS else ():
            if (phrase := " ".join(message.words[start:stop])) in KINDS and not _is_bound(names, message, start, stop):
                value = genre(phrase) if phrase in GENRES else filters.origin(phrase) if phrase in ORIGINS else phrase
                yield Mention(*message.take(start, stop), value)
    yield from _matching(names, message, [measures.adjectives(names.catalogue, compared)])


def _matching(names: NameRecogniser, message: Message, groups: list[measures.Rules]) -> Iterator[Mention]:
    for pattern, make in (rule for rules in groups for rule in rules.items()):
        for start, stop, found in message.find(cues.cue(pattern)):
            if not _is_bound(names, message, start, stop):
                explicit = bool(measures.BOUND.search(found[0])) and found[0].split()[-1] not in NATIONALITIES
                yield Mention(*message.take(start, stop), make(*filter(None, found.groups())), explicit)


def _is_bound(names: NameRecogniser, message: Message, start: int, stop: int) -> bool:
    """Whether a word is part of a set phrase."""
    word = " ".join(message.words[start:stop])
    before, after = message.word(start - 1) if word in GENRES else STOP, message.word(stop)
    pairs = [f"{before} {word}"] if before not in _NO_NAME | CHATTER - {"love"} and before not in GENRES else []
    pairs += [f"{word} {after}"] if after not in _NO_NAME and after not in GENRES else []
    ambiguous = word in ORIGINS or _AMBIGUOUS.fullmatch(word)
    return bool(ambiguous) and any(names.word_index.overviews_using(pair) >= _SET_PHRASE for pair in pairs)


def people(names: NameRecogniser, message: Message, short: bool) -> Iterator[Mention]:
    """Outside a short message, a name needs its capitals and a surname needs a word such as "starring"."""
    for start, word in enumerate(message.words):
        if word in _NO_NAME:
            continue
        credit = cues.CREDIT.search(message.before(start, reach=4))
        role = credit and ("writers" if credit["writers"] else "directors" if credit[0].endswith("by") else "cast")
        surely = bool(credit and credit["sure"])
        shortest = 1 if surely or (short and message.word(start - 1) not in ("a", "an", "in")) else 2
        for size in range(4, shortest - 1, -1) if short or credit or message.is_capital(start) else ():
            typed = [message.word(place) for place in range(start, start + size)]
            if _NO_NAME.isdisjoint(typed) and (found := names.credits(typed, role, surely, misspelt=short)):
                span = message.take(start - len(credit[0].split()) if credit else start, start + size)
                yield Mention(*span, found[0], surely, tuple(found[1:]))
                break


def refused_subjects(message: Message) -> Iterator[Mention]:
    for _, stop, found in message.find(cues.SUBJECT_REFUSED):
        for subject in reversed(found[1].split(" or ")):
            start = stop - len(subject.split())
            if CHATTER.isdisjoint(subject.split()):
                yield Mention(*message.take(start, stop), subject)
            stop = start - 1
