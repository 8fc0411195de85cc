"""Settles what a whole message means: more of the last answer, a title, or a request in words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from filmkin_core.query import titled
from filmkin_core.query.follow import continued, refined
from filmkin_core.query.names import NameRecogniser
from filmkin_core.query.parse import parse
from filmkin_core.query.state import ParserState
from filmkin_core.query.tokens import PAUSE
from filmkin_core.request import Answer, Asker, Interpretation, Request
from filmkin_core.text.words import fold, printable

T = TypeVar("T")
LONGEST_MESSAGE = 400  # characters
_STARTS_QUOTED = re.compile(r"""["“”].*["“”]""")
_MEETS = re.compile(r"(?!.*\blike ).* meets ", re.IGNORECASE)
_LOOKS_LIKE_A_TITLE = re.compile(r"the( \S+){1,3}|[A-Z]\S*( \S+){0,4} [A-Z0-9]\S*")


def interpret(names: NameRecogniser, text: str, asker: Asker, previous: Answer | None) -> Interpretation:
    if len(text) > LONGEST_MESSAGE:
        return Interpretation(None, [f"That is too long to search for; keep it under {LONGEST_MESSAGE} characters."])
    text = " ".join(printable(text).split())
    found = [] if _STARTS_QUOTED.match(text) else names.titles.find(text)
    exact = [match.film for match in found[:1] if match.exact]
    title_offers = [titled.naming(names, film) for film in exact]
    more = continued(fold(text), previous)
    if more and (previous or not any(map(names.titles.is_known, exact))):
        return replace(more, offers=more.offers + title_offers)
    state = parse(names, f"like {text}" if _MEETS.match(text) else text, previous)
    if film := titled.as_title(text, found, state) or titled.asked_for(names, text) or titled.several(names, text):
        return film
    interpretation = _nonsense(text, state) or _request(text, state, asker)
    if not (state.named or state.like):
        interpretation.offers = title_offers + interpretation.offers
    return refined(names.catalogue, fold(text), state.comparative, interpretation, previous)


def _nonsense(text: str, state: ParserState) -> Interpretation | None:
    """A message is given up if it names what the library lacks, or if most of its words are unknown or guessed."""
    names, mood_words = state.names, sum(len(mood.text.split()) for mood in state.moods)
    guessed = state.respelled if state.unknown else 0
    understood = len(state.named) + len(state.like) + len(state.filters) + mood_words - guessed
    if not state.missing and len(state.unknown) + guessed <= understood and not {PAUSE}.issuperset(state.tokens):
        return None
    notes = state.notes if state.missing else [f'Nothing in the library matches "{text}".']
    sought = state.missing or text
    nearest = [] if sought.isdigit() or state.sought_person else names.titles.nearest(sought)
    offers = [titled.naming(names, film) for film in nearest[:2]]
    offers += [state.request.text(names.catalogue)] if understood > 0 else []
    return Interpretation(None, notes, offers or ["surprise me"])


def _request(text: str, state: ParserState, asker: Asker) -> Interpretation:
    titled.name_by_filters(state, asker)
    names, request = state.names, state.request
    notes = state.notes + [f'No film is described by "{word}", so it is left out.' for word in state.unknown]
    loose = not all(names.is_subject(mood.text) for mood in request.moods) and not (request.filters or request.like)
    if loose and _LOOKS_LIKE_A_TITLE.fullmatch(text) and not names.titles.whole_matches(text):
        notes.append(f'The library has no film called "{text}", so this goes by its words.')
    return Interpretation(
        request, notes, [other.text(names.catalogue) for other in _alternatives(state) if other != request]
    )


def _alternatives(state: ParserState) -> Iterator[Request]:
    """The request with a namesake in place of each film or person."""
    request = state.request
    for film, namesakes in state.namesakes.items():
        for other in namesakes[: titled.NAMESAKES]:
            if film in request.named:
                yield replace(request, named=_swapped(request.named, film, other))
            elif state.names.titles.is_known(other):
                yield replace(request, like=_swapped(request.like, film, other))
    for film_filter in () if request.named else request.filters:
        for person in state.other_people.get(film_filter, []):
            yield replace(request, filters=_swapped(request.filters, film_filter, person))


def _swapped(parts: tuple[T, ...], old: T, new: T) -> tuple[T, ...]:
    return tuple(new if part == old else part for part in parts)
