"""Reads a message from left to right. At each word, the first rule that fits takes as many words as it can."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from filmkin_core.catalogue import Facet
from filmkin_core.query import credits, cues, films, measures
from filmkin_core.query.names import EVERYDAY, NameRecogniser, is_everyday
from filmkin_core.query.state import ParserState
from filmkin_core.query.tokens import tokens
from filmkin_core.request import Answer, Mood
from filmkin_core.retrieval import filters
from filmkin_core.retrieval.key_index import respelled
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import COMPARATIVES, FILLERS, KINDS, MOODS, STOP_WORDS
from filmkin_core.text.origins import ORIGINS

_SET_PHRASE = 3  # overviews that must use two words together
_LINKS = FILLERS | cues.JOINS | cues.MEASURING
_SPELLINGS = [*EVERYDAY, "watchlist", "directed", "written", "starring", "similar", "minutes", "hours", "before"]


def parse(names: NameRecogniser, text: str, previous: Answer | None = None) -> ParserState:
    listed: Sequence[int] = previous.films if previous else []
    state = ParserState(names, tokens(text), listed, (previous and previous.named) or listed)
    while state.place < len(state.tokens):
        next(rule for rule in _RULES if rule(state))
    return state


def _phrase(state: ParserState) -> bool:
    """The fixed turns of phrase."""
    if state.take(cues.IDLE):
        return True
    for cue, make in cues.FILTERS:
        if found := state.sees(cue):
            return state.add(make(state.catalogue), len(found[0].split()))
    if not state.among(MOODS) and state.take(cues.BEST):
        state.best = True
    elif found := state.take(cues.UNKNOWABLE):
        state.notes.append(f'The library does not know {cues.FACTS[str(found.lastgroup)]}; "{found[0]}" is left out.')
        state.negating = False
    else:
        return False
    return True


def _comparison(state: ParserState) -> bool:
    """Reads "older" or "shorter": than the film just named, or else than the last list."""
    if state.describing or state.negating or not (found := state.sees(cues.COMPARISON)):
        return False
    size = len(found[0].split())
    if state.word(size) == "than" or _qualifies(state, size):
        return False
    state.comparative = True
    than = state.named + state.like or state.compared
    return state.add(measures.compared(state.catalogue, str(found.lastgroup), than), size)


def _measure(state: ParserState) -> bool:
    if (state.describing and state.word() not in cues.MEASURING) or state.among(KINDS)[1:]:
        return False
    adjectives = state.word(1) == "school" or not _qualifies(state, 1)
    found = measures.read(" ".join(state.ahead(10)), state.catalogue, adjectives)
    return found is not None and state.add(*found)


def _qualifies(state: ParserState, size: int) -> bool:
    """Whether the next words describe the one after them, as in "old man" or "New York"."""
    noun, pair = state.word(size), " ".join(state.ahead(2, size - 1))
    if (
        noun in _LINKS
        or is_everyday(noun)
        or (state.word(size + 1) in cues.PLURALS and not state.names.is_subject(pair))
    ):
        return False
    return state.names.word_index.texts_using(pair) > 0


def _place(state: ParserState) -> bool:
    """Reads "in French", "French language" or "from Japan"."""
    start, catalogue = state.place, state.catalogue
    cue = state.take(cues.PLACE)
    spoken, made = bool(cue and cue[0] == "in"), bool(cue and cue[0] != "in")
    for span in state.spans(3):
        name, after = " ".join(span), state.word(len(span))
        tongue = after in ("language", "speaking")
        if tongue or (spoken and (after in cues.JOINS or is_everyday(after))):  # noqa: SIM102
            if name in cues.LANGUAGES or (name != "none" and catalogue.languages.number(name) >= 0):
                return _add_from(state, start, filters.language(name), len(span) + tongue)
        if made and (name in cues.COUNTRIES or catalogue.countries.number(name) >= 0):
            return _add_from(state, start, filters.origin(cues.COUNTRIES.get(name, name)), len(span))
    state.place = start
    return False


def _add_from(state: ParserState, start: int, film_filter: filters.Filter, size: int) -> bool:
    size, state.place = state.place + size - start, start
    return state.add(film_filter, size)


def _set_phrase(state: ParserState) -> bool:
    """Words that mean something else together: "cold war", "deep sea", "French revolution"."""
    first, second = state.word(), state.word(1)
    if len(state.among(KINDS)) > 1 or not _LINKS.isdisjoint([first, second]):
        return False
    if second == "family" and not is_everyday(first):
        return state.word(2) not in cues.PLURALS and _add_words(state, 2)
    if second in cues.NOUNS:
        fits = not is_everyday(first) or (first in ORIGINS and second == "war" and state.word(2) not in cues.PLURALS)
    elif first in ORIGINS:
        fits = second in cues.OF_NATIONS
    else:
        fits = (first in MOODS or first in cues.NOUNS) and not is_everyday(second)
    word_index, pair = state.names.word_index, f"{first} {second}"
    return (
        fits
        and (word_index.overviews_using(pair) >= _SET_PHRASE or len(word_index.keywords_holding(pair)) > 0)
        and _add_words(state, 2)
    )


def _kind(state: ParserState) -> bool:
    """Reads a mood of the lexicon, an origin or a genre."""
    catalogue = state.catalogue
    for span in state.spans(5):
        phrase = " ".join(span)
        state.comparative |= phrase in COMPARATIVES
        for mood in (phrase, phrase.removesuffix("s"), COMPARATIVES.get(phrase)):
            if mood in MOODS:
                return state.add(Mood(mood, subject=state.describing), len(span))
        if state.describing:
            continue
        if phrase in ORIGINS:
            return state.add(filters.origin(phrase), len(span))
        if phrase in cues.LANGUAGES - {"english"} or _is_main_language(catalogue.languages, phrase):
            return state.add(filters.language(phrase), len(span))
        if phrase in GENRES or (phrase not in FILLERS and catalogue.genres.number(phrase) >= 0):
            return state.add(filters.genre(catalogue, phrase), len(span))
    return False


def _is_main_language(languages: Facet, name: str) -> bool:
    column = languages.number(name) if name not in ("english", "none", "latin") else -1
    return column >= 0 and int(np.count_nonzero(languages.first == column)) > 2


def _steering(state: ParserState) -> bool:
    """Words that change how the next are read."""
    if state.take(cues.NEGATION):
        state.negating, state.describing = True, False
    elif state.take(cues.DESCRIBING):
        state.describing = True
    elif state.take(cues.TURN):
        state.negating = state.describing = False
    else:
        return False
    return True


def _filler(state: ParserState) -> bool:
    word = state.word()
    idle = word in FILLERS or (word.isdigit() and len(word) < 3 and not state.moods)  # "show me 5"
    state.place += idle
    return idle


def _word(state: ParserState) -> bool:
    """Any other word is a subject, a slip, or unknown."""
    word, word_index = state.word(), state.names.word_index
    used = is_everyday(word) or word_index.overviews_using(word) or word_index.texts_using(word) > 20
    if not used and word.isalpha():
        known = state.names.is_word(word)
        meant = respelled(word, _SPELLINGS) or (not known and respelled(word, word_index.common_words))
        if (
            meant
            and meant != word
            and state.respelled < len(state.tokens)
            and (not known or word_index.texts_using(meant) > 50 * word_index.texts_using(word))
        ):
            state.tokens[state.place : state.place + 1] = meant.split()
            state.respelled += 1
            return True
    if state.names.is_word(word):
        return _add_words(state, 1)
    state.unknown.append(word)
    state.negating = False
    state.place += 1
    return True


def _add_words(state: ParserState, size: int) -> bool:
    """Words go on with the subject before them, directly or across a stop word that they are used with."""
    last, between = state.last, state.between
    if isinstance(last, Mood) and last.text not in MOODS and len(between) < 3 and not state.negating:
        linked = STOP_WORDS.issuperset(between) and cues.SEPARATORS.isdisjoint(between)
        if not between or (
            linked and state.names.word_index.texts_using(f"{last.text.split()[-1]} {state.word()}") > 1
        ):
            state.last = state.moods[-1] = replace(last, text=" ".join([last.text, *between, *state.ahead(size)]))
            state.place = state.last_end = state.place + size
            return True
    return state.add(Mood(" ".join(state.ahead(size)), subject=state.describing), size)


_RULES = (
    _phrase,
    films.same_director,
    _place,
    films.title,
    films.likeness,
    credits.full_name,
    _comparison,
    _measure,
    credits.credit,
    _set_phrase,
    _kind,
    _steering,
    credits.surname,
    _filler,
    _word,
)
