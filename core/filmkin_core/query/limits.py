"""Finds the words of a message that could limit its answer: people, genres, origins, years, lengths and moods."""

import re
from collections.abc import Iterator, Sequence

from filmkin_core.catalogue import Catalogue
from filmkin_core.query import measures
from filmkin_core.query.cues import cue
from filmkin_core.query.message import BREAKS, TAKEN, Mention, Message
from filmkin_core.query.names import NameRecogniser
from filmkin_core.request import Filter
from filmkin_core.retrieval import filters
from filmkin_core.retrieval.name_index import ROLES, NameMatch
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import KINDS, STOP_WORDS
from filmkin_core.text.origins import LANGUAGES, NATIONALITIES, ORIGINS

CREDIT = cue(
    "(?P<sure>(?P<directors>(?:written and )?directed by)|(?P<writers>(?:written|screenplay) by)|starring)|by|with",
    "featuring",
    then="$",
)
_OFFERED = 1 / 10  # of the best-known namesake's renown
_OPENERS = frozenset(phrase.split()[0] for phrase in KINDS)
_SET_PHRASE = 3  # overviews that must use two words together for them to mean something else: "cold war", "old man"
_AMBIGUOUS = re.compile(r"war|family|music|history|crime|kids|children|sports?|old(?:er)?|new|modern|short|quick|long")
_PLACES = {
    f"in ({'|'.join(LANGUAGES)})|({'|'.join(LANGUAGES)}) (?:language|speaking)": filters.language,
    f"(?:from|made in) (?:the )?({'|'.join(NATIONALITIES)})": lambda country: filters.origin(NATIONALITIES[country]),
}


def people(names: NameRecogniser, message: Message, brief: bool) -> Iterator[Mention]:
    """Outside a brief message, a name needs its capitals or a word such as "starring"."""
    for start, word in enumerate(message.words):
        credit = CREDIT.search(" ".join(message.words[max(start - 4, 0) : start]))
        if word in (*BREAKS, TAKEN) or not (brief or credit or message.tokens[start][0].istitle()):
            continue
        surely = bool(credit and credit["sure"])
        role = credit and ("writers" if credit["writers"] else "directors" if credit[0].endswith("by") else "cast")
        for stop in range(min(start + 4, len(message.words)), start, -1):
            typed = message.words[start:stop]
            inside = word in STOP_WORDS - {"will"} or not {*BREAKS, TAKEN}.isdisjoint(typed)
            surname = len(typed) == 1 and not (surely or (brief and message.word(start - 1) not in ("a", "an", "in")))
            if inside or surname:
                continue
            if found := names.people_called(typed, surely) or (brief and names.people_misspelt(typed, surely)):
                found.sort(key=lambda each: -_renown(each, role))
                best, *others = [
                    each for each in found[:4] if _renown(each, role) >= _OFFERED * _renown(found[0], role)
                ]
                first = start - len(credit[0].split()) if credit else start
                message.take(first, stop)
                namesakes = tuple(_credited(each, role, surely) for each in others)
                yield Mention(first, stop, _credited(best, role, surely), surely, namesakes)
                break


def _renown(who: NameMatch, role: str | None) -> float:
    return who.renown / 100 + float(who.shares[ROLES.index(role)]) if role else who.renown


def _credited(who: NameMatch, role: str | None, surely: bool) -> Filter:
    """Unless a role is asked for, a name means the films directed if it is known for that, and else any credit."""
    directed, written, acted = who.shares
    if not surely and not (role and who.shares[ROLES.index(role)] > max(who.shares) / 10):
        role = "directors" if directed >= max(0.8 * acted, 0.5 * written) else None
    return filters.person(who.name, [role] if role else ROLES)


def phrases(names: NameRecogniser, message: Message, compared: Sequence[int]) -> Iterator[Mention]:
    """`compared` are the films that "older" is older than."""
    catalogue, folded = names.catalogue, " ".join(message.words)
    groups = [rules for sign, rules in measures.MEASURES.items() if re.search(sign, folded)]
    yield from _matching(message, [*groups, _PLACES, _idioms(catalogue)])
    for start, word in enumerate(message.words):
        spans = (message.words[start : start + size] for size in range(5, 0, -1) if word in _OPENERS)
        if span := next((span for span in spans if " ".join(span) in KINDS), None):
            phrase, stop = " ".join(span), start + len(span)
            if not _in_set_phrase(names, message, start, stop):
                message.take(start, stop)
                origin = filters.origin(phrase) if phrase in ORIGINS else phrase
                yield Mention(start, stop, filters.genre(catalogue, phrase) if phrase in GENRES else origin)
    for pattern, make in measures.adjectives(catalogue, compared).items():
        for start, stop, _ in message.find(cue(pattern)):
            if not _in_set_phrase(names, message, start, stop):
                message.take(start, stop)
                yield Mention(start, stop, make())


def _matching(message: Message, groups: list[measures.Rules]) -> Iterator[Mention]:
    for pattern, make in (rule for rules in groups for rule in rules.items()):
        for start, stop, found in message.find(cue(pattern)):
            message.take(start, stop)
            film_filter = make(*filter(None, found.groups()))
            explicit = film_filter.kind != "origin" and measures.BOUND.search(found[0])
            yield Mention(start, stop, film_filter, bool(explicit or film_filter.kind == "watchlist"))


def _idioms(catalogue: Catalogue) -> measures.Rules:
    def genre(name: str) -> Filter:
        return filters.genre(catalogue, name)

    return {
        "(?:(?:on|in|from) )?my watch ?list|watchlist": filters.watchlist,
        "(?:hidden|underrated) gems?|underrated|overlooked|obscure|(?:lesser|little|less) known": filters.hidden_gems,
        "popular|famous|well known|mainstream|blockbusters?": filters.popular,
        "foreign(?: language)?|international|non english|subtitled|subtitles": filters.foreign,
        "rom ?coms?|romantic comed(?:y|ies)": lambda: genre("romance").both(genre("comedy"), "romantic comedy"),
        "animes?": lambda: genre("animation").both(filters.origin("japanese"), "anime"),
        "live action": lambda: genre("animation").negation(),
        r"(?:for|with) (?:my|an?|our) (?:(?:\d|1[012]) (?:year|yr) old|toddler)": lambda: genre("family"),
    }


def _in_set_phrase(names: NameRecogniser, message: Message, start: int, stop: int) -> bool:
    word = message.letters[start]
    if stop - start > 1 or not (word in ORIGINS or _AMBIGUOUS.fullmatch(word)):
        return False
    before, after = message.word(start - 1), message.word(stop)
    pairs = [(before, word)] if word in GENRES else []
    return any(
        other not in (*BREAKS, TAKEN, *STOP_WORDS) and names.word_index.overviews_using(" ".join(pair)) >= _SET_PHRASE
        for pair, other in [*((pair, before) for pair in pairs), ((word, after), after)]
        if other not in GENRES and other not in ("good", "great", "best", "classic", "old", "new", "top")
    )
