"""Finds the words of a message that could limit its answer, such as people, genres, years, studios and moods."""

import re
from collections.abc import Iterator
from functools import partial

from filmkin_core.query import cues, measures
from filmkin_core.query.ages import age_mentions
from filmkin_core.query.awards import award_mentions
from filmkin_core.query.message import PAUSE, STOP, TAKEN, Mention, Message
from filmkin_core.query.names import NameRecogniser
from filmkin_core.query.studios import coined_studio_mentions, credited_studio_mentions, famous_studio_mentions
from filmkin_core.retrieval import filters
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import CHATTER, KINDS, STOP_WORDS
from filmkin_core.text.origins import COUNTRIES, LANGUAGES, NATIONALITIES, ORIGINS

_TONGUES, _LANDS = "|".join(LANGUAGES), "|".join(COUNTRIES)
_OPENERS = frozenset(phrase.split()[0] for phrase in KINDS)
_NOT_BOUND = CHATTER | {*GENRES, STOP, PAUSE, TAKEN}
_AMBIGUOUS = {*ORIGINS, "war", "family", "music", "history", "crime", "kids", "children", "sport", "sports"}
_SET_PHRASE = 3  # overviews that must use two words together for them to mean something else: "cold war"
_NO_NAME = STOP_WORDS - {"will"} | {STOP, PAUSE, TAKEN}
_OF_FILMS = "(?=$| (?:[_.,]|movies?|films?|ones?|and|but|or|than|please|from|under)(?: |$))"  # and so not "an old man"


def find(names: NameRecogniser, message: Message, than: list[int], recalling: bool, short: bool) -> Iterator[Mention]:
    """`than` are the films that "older" is older than."""
    genre = partial(filters.genre, names.catalogue)
    idioms: measures.Rules = {
        r"((?:music|scored?|soundtrack|composed|cinematography|produced) by [a-z]+(?: [a-z]+)?)": str,
        f"in ({_TONGUES})|({_TONGUES}) (?:language|speaking|only)|(hindi|cantonese|mandarin)": filters.language,
        f"(?:from|made in) (?:the )?({_LANDS})": lambda land: filters.origin(NATIONALITIES.get(land) or land),
        "(?:(?:on|in|from|off) )?(?:(?:both|all|either|any|one) (?:of )?)?our (?:shared |joint )?watch ?lists?"
        "|(?:(?:on|in|from) )?(?:both|everyones|anyones) watch ?lists?": filters.watchlists,
        "(?:(?:on|in|from) )?my watch ?list|watchlist": filters.watchlist,
        "(?:hidden|underrated) gems?|underrated|overlooked|obscure|(?:lesser|little|less) known": filters.hidden_gems,
        "popular|well known|mainstream|blockbusters?|famous(?= movies| films)": filters.popular,
        "foreign(?: language)?|non english|subtitled|subtitles": filters.foreign,
        "rom ?coms?|romantic comed(?:y|ies)": lambda: genre("romance").both(genre("comedy"), "romantic comedy"),
        "animes?": lambda: genre("animation").both(filters.origin("japanese"), "anime"),
        "live action": lambda: genre("animation").negation(),
    }
    qualifiers = [
        *age_mentions(names.catalogue, message),
        *award_mentions(names.catalogue, message),
        *famous_studio_mentions(names, message),
        *credited_studio_mentions(names, message),
    ]
    yield from qualifiers
    qualified = {each.stop for each in qualifiers if each.explicit}  # "a good A24 horror" asks for horror as firmly
    measured = [rules for sign, rules in measures.MEASURES.items() if re.search(sign, message.span())]
    for rules in [measures.WHEN_SEEN if recalling else {}, *measured, idioms]:
        yield from _matching(message, rules)
    for start, word in enumerate(message.words):
        for stop in range(min(start + 5, len(message.words)), start, -1) if word in _OPENERS else ():
            if (phrase := message.span(start, stop)) in KINDS and not _is_bound(names, message, phrase, start):
                value = genre(phrase) if phrase in GENRES else filters.origin(phrase) if phrase in ORIGINS else phrase
                yield Mention(*message.take(start, stop), value, explicit=start in qualified)
    yield from _matching(message, measures.adjectives(names.catalogue, than), _OF_FILMS)
    yield from _people(names, message, short)
    yield from coined_studio_mentions(names, message) if short else ()
    for _, stop, subject in message.find(cues.SUBJECT_REFUSED):
        if CHATTER.isdisjoint(subject[1].replace(" or ", " ").split()):
            yield Mention(*message.take(stop - len(subject[1].split()), stop), subject[1])


def _matching(message: Message, rules: measures.Rules, then: str = "") -> Iterator[Mention]:
    for pattern, make in rules.items():
        for start, stop, found in message.find(cues.cue(pattern, then=then)):
            explicit = bool(measures.BOUND.search(found[0])) and found[0].split()[-1] not in COUNTRIES
            yield Mention(*message.take(start, stop), make(*filter(None, found.groups())), explicit)


def _is_bound(names: NameRecogniser, message: Message, word: str, place: int) -> bool:
    """Whether a word makes a set phrase with the one before or after it."""
    before, after = message.word(place - 1) if word in GENRES else STOP, message.word(place + 1)
    pairs = {before: f"{before} {word}", after: f"{word} {after}"} if word in _AMBIGUOUS else {}
    return any(names.word_index.overviews_using(pairs[other]) >= _SET_PHRASE for other in set(pairs) - _NOT_BOUND)


def _people(names: NameRecogniser, message: Message, short: bool) -> Iterator[Mention]:
    """Outside a short message, a name needs its capitals and a surname needs a word such as "starring"."""
    for start in (place for place, word in enumerate(message.words) if word not in _NO_NAME):
        credit = cues.CREDIT.search(message.span(start - cues.NEAR, start))
        role = credit and ("writers" if credit["writers"] else "directors" if credit[0].endswith("by") else "cast")
        surely = bool(credit and credit["sure"])
        surname = (
            surely
            or role == "directors"
            or (short and len(message.words[start]) > 2 and message.word(start - 1) not in ("a", "an", "in"))
        )
        for size in range(4, 0 if surname else 1, -1) if short or credit or message.is_capital(start) else ():
            typed = [message.word(place) for place in range(start, start + size)]
            if _NO_NAME.isdisjoint(typed) and (found := names.credits(typed, role, surely, misspelt=short)):
                span = message.take(start - len(credit[0].split()) if credit else start, start + size)
                yield Mention(*span, found[0], surely, tuple(found[1:]))


def as_director(names: NameRecogniser, message: Message, film: Mention) -> Mention:
    """In "the director of Arrival" and "this director", a film stands for who made it."""
    directors, near = names.catalogue.directors, message.span(film.start - 2, film.stop + 1)
    column = directors.first[film.value] if "director" in near and isinstance(film.value, int) else -1
    return film._replace(value=filters.person(directors.names[column], ["directors"])) if column >= 0 else film
