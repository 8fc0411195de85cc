"""Reads a message from left to right. At each word, the first rule that fits takes as many words as it can."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from filmkin_core.catalogue import Facet
from filmkin_core.query import credits, cues, films, measures
from filmkin_core.query.draft import Draft
from filmkin_core.query.names import EVERYDAY, Names, is_everyday
from filmkin_core.query.tokens import tokens
from filmkin_core.request import Answer, Mood
from filmkin_core.retrieval import limits
from filmkin_core.retrieval.lookup import respelled
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import COMPARATIVES, FILLERS, KINDS, MOODS, STOP_WORDS
from filmkin_core.text.origins import ORIGINS

_SET_PHRASE = 3  # overviews that must use two words together
_LINKS = FILLERS | cues.JOINS | cues.MEASURING
_SPELLINGS = [*EVERYDAY, "watchlist", "directed", "written", "starring", "similar", "minutes", "hours", "before"]


def parse(names: Names, text: str, previous: Answer | None = None) -> Draft:
    listed: Sequence[int] = previous.films if previous else []
    draft = Draft(names, tokens(text), listed, (previous and previous.named) or listed)
    while draft.place < len(draft.tokens):
        next(rule for rule in _RULES if rule(draft))
    return draft


def _phrase(draft: Draft) -> bool:
    """The fixed turns of phrase."""
    if draft.take(cues.IDLE):
        return True
    for cue, make in cues.LIMITS:
        if found := draft.sees(cue):
            return draft.add(make(draft.catalogue), len(found[0].split()))
    if not draft.among(MOODS) and draft.take(cues.BEST):
        draft.best = True
    elif found := draft.take(cues.UNKNOWABLE):
        draft.notes.append(f'The library does not know {cues.FACTS[str(found.lastgroup)]}; "{found[0]}" is left out.')
        draft.negating = False
    else:
        return False
    return True


def _comparison(draft: Draft) -> bool:
    """Reads "older" or "shorter": than the film just named, or else than the last list."""
    if draft.describing or draft.negating or not (found := draft.sees(cues.COMPARISON)):
        return False
    size = len(found[0].split())
    if draft.word(size) == "than" or _qualifies(draft, size):
        return False
    draft.comparative = True
    than = draft.named + draft.like or draft.compared
    return draft.add(measures.compared(draft.catalogue, str(found.lastgroup), than), size)


def _measure(draft: Draft) -> bool:
    if (draft.describing and draft.word() not in cues.MEASURING) or draft.among(KINDS)[1:]:
        return False
    adjectives = draft.word(1) == "school" or not _qualifies(draft, 1)
    found = measures.read(" ".join(draft.ahead(10)), draft.catalogue, adjectives)
    return found is not None and draft.add(*found)


def _qualifies(draft: Draft, size: int) -> bool:
    """Whether the next words describe the one after them, as in "old man" or "New York"."""
    noun, pair = draft.word(size), " ".join(draft.ahead(2, size - 1))
    if (
        noun in _LINKS
        or is_everyday(noun)
        or (draft.word(size + 1) in cues.PLURALS and not draft.names.is_subject(pair))
    ):
        return False
    return draft.names.usage.texts_using(pair) > 0


def _place(draft: Draft) -> bool:
    """Reads "in French", "French language" or "from Japan"."""
    start, catalogue = draft.place, draft.catalogue
    cue = draft.take(cues.PLACE)
    spoken, made = bool(cue and cue[0] == "in"), bool(cue and cue[0] != "in")
    for span in draft.spans(3):
        name, after = " ".join(span), draft.word(len(span))
        tongue = after in ("language", "speaking")
        if tongue or (spoken and (after in cues.JOINS or is_everyday(after))):  # noqa: SIM102
            if name in cues.LANGUAGES or (name != "none" and catalogue.languages.number(name) >= 0):
                return _add_from(draft, start, limits.language(name), len(span) + tongue)
        if made and (name in cues.COUNTRIES or catalogue.countries.number(name) >= 0):
            return _add_from(draft, start, limits.origin(cues.COUNTRIES.get(name, name)), len(span))
    draft.place = start
    return False


def _add_from(draft: Draft, start: int, limit: limits.Limit, size: int) -> bool:
    size, draft.place = draft.place + size - start, start
    return draft.add(limit, size)


def _set_phrase(draft: Draft) -> bool:
    """Words that mean something else together: "cold war", "deep sea", "French revolution"."""
    first, second = draft.word(), draft.word(1)
    if len(draft.among(KINDS)) > 1 or not _LINKS.isdisjoint([first, second]):
        return False
    if second == "family" and not is_everyday(first):
        return draft.word(2) not in cues.PLURALS and _add_words(draft, 2)
    if second in cues.NOUNS:
        fits = not is_everyday(first) or (first in ORIGINS and second == "war" and draft.word(2) not in cues.PLURALS)
    elif first in ORIGINS:
        fits = second in cues.OF_NATIONS
    else:
        fits = (first in MOODS or first in cues.NOUNS) and not is_everyday(second)
    usage, pair = draft.names.usage, f"{first} {second}"
    return (
        fits
        and (usage.overviews_using(pair) >= _SET_PHRASE or len(usage.keywords_holding(pair)) > 0)
        and _add_words(draft, 2)
    )


def _kind(draft: Draft) -> bool:
    """Reads a mood of the lexicon, an origin or a genre."""
    catalogue = draft.catalogue
    for span in draft.spans(5):
        phrase = " ".join(span)
        draft.comparative |= phrase in COMPARATIVES
        for mood in (phrase, phrase.removesuffix("s"), COMPARATIVES.get(phrase)):
            if mood in MOODS:
                return draft.add(Mood(mood, subject=draft.describing), len(span))
        if draft.describing:
            continue
        if phrase in ORIGINS:
            return draft.add(limits.origin(phrase), len(span))
        if phrase in cues.LANGUAGES - {"english"} or _is_main_language(catalogue.languages, phrase):
            return draft.add(limits.language(phrase), len(span))
        if phrase in GENRES or (phrase not in FILLERS and catalogue.genres.number(phrase) >= 0):
            return draft.add(limits.genre(catalogue, phrase), len(span))
    return False


def _is_main_language(languages: Facet, name: str) -> bool:
    column = languages.number(name) if name not in ("english", "none", "latin") else -1
    return column >= 0 and int(np.count_nonzero(languages.first == column)) > 2


def _steering(draft: Draft) -> bool:
    """Words that change how the next are read."""
    if draft.take(cues.NEGATION):
        draft.negating, draft.describing = True, False
    elif draft.take(cues.DESCRIBING):
        draft.describing = True
    elif draft.take(cues.TURN):
        draft.negating = draft.describing = False
    else:
        return False
    return True


def _filler(draft: Draft) -> bool:
    word = draft.word()
    idle = word in FILLERS or (word.isdigit() and len(word) < 3 and not draft.moods)  # "show me 5"
    draft.place += idle
    return idle


def _word(draft: Draft) -> bool:
    """Any other word is a subject, a slip, or unknown."""
    word, usage = draft.word(), draft.names.usage
    used = is_everyday(word) or usage.overviews_using(word) or usage.texts_using(word) > 20
    if not used and word.isalpha():
        known = draft.names.is_word(word)
        meant = respelled(word, _SPELLINGS) or (not known and respelled(word, usage.common_words))
        if (
            meant
            and meant != word
            and draft.respelled < len(draft.tokens)
            and (not known or usage.texts_using(meant) > 50 * usage.texts_using(word))
        ):
            draft.tokens[draft.place : draft.place + 1] = meant.split()
            draft.respelled += 1
            return True
    if draft.names.is_word(word):
        return _add_words(draft, 1)
    draft.unknown.append(word)
    draft.negating = False
    draft.place += 1
    return True


def _add_words(draft: Draft, size: int) -> bool:
    """Words go on with the subject before them, directly or across a stop word that they are used with."""
    last, between = draft.last, draft.between
    if isinstance(last, Mood) and last.text not in MOODS and len(between) < 3 and not draft.negating:
        linked = STOP_WORDS.issuperset(between) and cues.SEPARATORS.isdisjoint(between)
        if not between or (linked and draft.names.usage.texts_using(f"{last.text.split()[-1]} {draft.word()}") > 1):
            draft.last = draft.moods[-1] = replace(last, text=" ".join([last.text, *between, *draft.ahead(size)]))
            draft.place = draft.last_end = draft.place + size
            return True
    return draft.add(Mood(" ".join(draft.ahead(size)), subject=draft.describing), size)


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
