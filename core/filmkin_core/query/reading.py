"""Settles what a whole message means: more of the last answer, a title, or a request in words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from filmkin_core.query import titled
from filmkin_core.query.draft import Draft
from filmkin_core.query.follow import continued, refined
from filmkin_core.query.names import Names
from filmkin_core.query.parse import parse
from filmkin_core.query.tokens import PAUSE
from filmkin_core.request import Answer, Asker, Reading, Request
from filmkin_core.text.words import fold, printable

T = TypeVar("T")
LONGEST_MESSAGE = 400  # characters
_STARTS_QUOTED = re.compile(r"""["“”].*["“”]""")
_MEETS = re.compile(r"(?!.*\blike ).* meets ", re.IGNORECASE)
_LOOKS_LIKE_A_TITLE = re.compile(r"the( \S+){1,3}|[A-Z]\S*( \S+){0,4} [A-Z0-9]\S*")


def read(names: Names, text: str, asker: Asker, previous: Answer | None) -> Reading:
    if len(text) > LONGEST_MESSAGE:
        return Reading(None, [f"That is too long to search for; keep it under {LONGEST_MESSAGE} characters."])
    text = " ".join(printable(text).split())
    found = [] if _STARTS_QUOTED.match(text) else names.titles.find(text)
    exact = [match.film for match in found[:1] if match.exact]
    title_offers = [titled.naming(names, film) for film in exact]
    more = continued(fold(text), previous)
    if more and (previous or not any(map(names.titles.is_known, exact))):
        return replace(more, offers=more.offers + title_offers)
    draft = parse(names, f"like {text}" if _MEETS.match(text) else text, previous)
    if film := titled.as_title(text, found, draft) or titled.asked_for(names, text) or titled.several(names, text):
        return film
    reading = _nonsense(text, draft) or _request(text, draft, asker)
    if not (draft.named or draft.like):
        reading.offers = title_offers + reading.offers
    return refined(names.catalogue, fold(text), draft.comparative, reading, previous)


def _nonsense(text: str, draft: Draft) -> Reading | None:
    """A message is given up if it names what the library lacks, or if most of its words are unknown or guessed."""
    names, mood_words = draft.names, sum(len(mood.text.split()) for mood in draft.moods)
    guessed = draft.respelled if draft.unknown else 0
    understood = len(draft.named) + len(draft.like) + len(draft.limits) + mood_words - guessed
    if not draft.missing and len(draft.unknown) + guessed <= understood and not {PAUSE}.issuperset(draft.tokens):
        return None
    notes = draft.notes if draft.missing else [f'Nothing in the library matches "{text}".']
    sought = draft.missing or text
    nearest = [] if sought.isdigit() or draft.sought_person else names.titles.nearest(sought)
    offers = [titled.naming(names, film) for film in nearest[:2]]
    offers += [draft.request.text(names.catalogue)] if understood > 0 else []
    return Reading(None, notes, offers or ["surprise me"])


def _request(text: str, draft: Draft, asker: Asker) -> Reading:
    titled.name_by_limits(draft, asker)
    names, request = draft.names, draft.request
    notes = draft.notes + [f'No film is described by "{word}", so it is left out.' for word in draft.unknown]
    loose = not all(names.is_subject(mood.text) for mood in request.moods) and not (request.limits or request.like)
    if loose and _LOOKS_LIKE_A_TITLE.fullmatch(text) and not names.titles.whole_matches(text):
        notes.append(f'The library has no film called "{text}", so this goes by its words.')
    return Reading(request, notes, [other.text(names.catalogue) for other in _alternatives(draft) if other != request])


def _alternatives(draft: Draft) -> Iterator[Request]:
    """The request with a namesake in place of each film or person."""
    request = draft.request
    for film, namesakes in draft.namesakes.items():
        for other in namesakes[: titled.NAMESAKES]:
            if film in request.named:
                yield replace(request, named=_swapped(request.named, film, other))
            elif draft.names.titles.is_known(other):
                yield replace(request, like=_swapped(request.like, film, other))
    for limit in () if request.named else request.limits:
        for person in draft.other_people.get(limit, []):
            yield replace(request, limits=_swapped(request.limits, limit, person))


def _swapped(parts: tuple[T, ...], old: T, new: T) -> tuple[T, ...]:
    return tuple(new if part == old else part for part in parts)
