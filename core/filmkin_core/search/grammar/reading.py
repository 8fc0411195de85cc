"""Settles what a whole message means: more of the last answer, a title, or a request in words."""

import re
from dataclasses import replace
from typing import TypeVar

from filmkin_core.search.grammar import cues
from filmkin_core.search.grammar.draft import Draft
from filmkin_core.search.grammar.films import misdating
from filmkin_core.search.grammar.follow import continued, refined
from filmkin_core.search.grammar.names import Names, is_everyday
from filmkin_core.search.grammar.parse import parse
from filmkin_core.search.grammar.rivalry import means_title
from filmkin_core.search.grammar.tokens import PAUSE
from filmkin_core.search.index.titles import Likeness, Match, plain
from filmkin_core.search.request import Answer, Asker, Reading, Request
from filmkin_core.text.words import fold, printable, words

T = TypeVar("T")
LONGEST_MESSAGE = 400  # characters
_OFFERS = 4  # namesakes
_STARTS_QUOTED = re.compile(r"""["“”].*["“”]""")
_LOOKS_LIKE_A_TITLE = re.compile(r"the( \S+){1,3}|[A-Z]\S*( \S+){0,4} [A-Z0-9]\S*")
_ASKING = re.compile(
    r"(?:(?:i (?:want|wanna|need)|i'?d like|i would like) (?:to )?(?:re)?(?:watch|see)|tell me about|show me"
    r"|find(?: me)?|search(?: for)?|look up|(?:re)?watch|(?:what|how) about|the (?:movie|film)(?: called)?) (.+)"
    r"|(.+?) (?:the )?(?:movie|film)",
    re.IGNORECASE,
)


def read(names: Names, text: str, asker: Asker, previous: Answer | None) -> Reading:
    if len(text) > LONGEST_MESSAGE:
        return Reading(None, [f"That is too long to search for; keep it under {LONGEST_MESSAGE} characters."])
    text = " ".join(printable(text).split())
    found = [] if _STARTS_QUOTED.match(text) else names.titles.find(text)
    as_title = [_naming(names, match.film) for match in found[:1] if match.exact]
    if (more := continued(fold(text), previous)) and (
        previous or not as_title or not names.titles.is_known(found[0].film)
    ):
        more.offers += as_title
        return more
    draft = parse(
        names, f"like {text}" if " meets " in text.lower() and "like " not in text.lower() else text, previous
    )
    if found and means_title(text, found[0], draft):
        return _title_reading(names, text, found, draft)
    if asking := _ASKING.fullmatch(text):
        title = asking[1] or asking[2]
        inner = names.titles.find(title)
        if inner and means_title(title, inner[0], inner_draft := parse(names, title)):
            return _title_reading(names, title, inner, inner_draft)
    if films := _several_titles(names, text):
        return Reading(Request(named=films))
    reading = _request_reading(names, text, draft, asker)
    if not (draft.named or draft.like):
        reading.offers = as_title + reading.offers
    return refined(names.catalogue, fold(text), draft.comparative, reading, previous)


def _several_titles(names: Names, text: str) -> tuple[int, ...]:
    """The films of "Heat and Collateral", if the message is only a list of well-known titles."""
    parts = [fold(part) for part in re.split(r",\s*(?:and )?| and | & ", text)]
    found = [names.titles.whole_matches(part)[:1] for part in parts if part and not is_everyday(part)]
    films = tuple(
        dict.fromkeys(match.film for first in found for match in first if match.likeness <= Likeness.EQUIVALENT)
    )
    if not 1 < len(films) == len(parts) or not all(map(names.titles.is_known, films)):
        return ()
    plainly = all(map(names.titles.is_famous, films)) or any(names.films_in_passing(part.split()) for part in parts)
    return films if plainly else ()


def _numbers(title: str) -> list[str]:
    return [word for word in plain(words(title)) if word.isdigit()]


def _naming(names: Names, film: int) -> str:
    return Request(named=(film,)).text(names.catalogue)


def _title_reading(names: Names, text: str, found: list[Match], draft: Draft) -> Reading:
    """The film, with offers of its namesakes and of what its words say."""
    best, request = found[0], draft.request
    reading = Reading(Request(named=(best.film,)))
    if best.misdated:
        reading.notes.append(misdating(names.catalogue, best))
    elif best.likeness == Likeness.SLIP and _numbers(text) != _numbers(names.catalogue.titles[best.film]):
        reading.notes.append(f'The library has no film called "{text}"; this is the nearest.')
    if not best.dated:
        reading.offers = [_naming(names, film) for film in names.titles.namesakes(found)[:_OFFERS]]
    if best.likeness <= Likeness.SHORTENED and _is_plain_request(names, draft):
        reading.offers.append(request.text(names.catalogue))
    return reading


def _is_plain_request(names: Names, draft: Draft) -> bool:
    """Whether a title's words also make one sound limit, or one subject of many films."""
    if draft.unknown or draft.missing or draft.respelled or draft.like or draft.named:
        return False
    if not draft.moods:
        return len(draft.limits) == 1
    subject = draft.moods[0].text
    alone = not draft.limits and len(subject) > 2 and draft.tokens in (subject.split(), [*subject.split(), "movie"])
    return alone and (names.is_subject(subject) or names.usage.commonness(subject) > 0.001)


def _request_reading(names: Names, text: str, draft: Draft, asker: Asker) -> Reading:
    catalogue, request = names.catalogue, draft.request
    understood = len(request.named + request.like + request.limits) + sum(
        len(mood.text.split()) for mood in request.moods
    )
    guessed = draft.respelled if draft.unknown else 0
    if draft.missing or len(draft.unknown) + guessed > understood - guessed or {PAUSE}.issuperset(draft.tokens):
        notes = draft.notes if draft.missing else [f'Nothing in the library matches "{text}".']
        offers = [_naming(names, film) for film in names.titles.nearest(draft.missing or text)[:2]]
        offers += [request.text(catalogue)] if understood > guessed else []
        return Reading(None, notes, offers or ["surprise me"])
    notes = draft.notes + [f'No film is described by "{word}", so it is left out.' for word in draft.unknown]
    _name_by_context(draft, asker)
    request = draft.request
    loose = not all(names.is_subject(mood.text) for mood in request.moods) and not request.limits + request.like
    if loose and _LOOKS_LIKE_A_TITLE.fullmatch(text) and not names.titles.whole_matches(text):
        notes.append(f'The library has no film called "{text}", so this goes by its words.')
    others = [
        replace(request, named=_swapped(request.named, film, other), like=_swapped(request.like, film, other))
        for film, namesakes in draft.namesakes.items()
        for other in namesakes[:_OFFERS]
        if film in request.named or names.titles.is_known(other)
    ]
    for limit in () if request.named else request.limits:
        others += [
            replace(request, limits=_swapped(request.limits, limit, other))
            for other in draft.other_people.get(limit, [])
        ]
    return Reading(request, notes, [other.text(catalogue) for other in others if other != request])


def _name_by_context(draft: Draft, asker: Asker) -> None:
    """The rest of a message can show that a plain word is a title ("heat pacino"), or which one ("dune by lynch")."""
    names = draft.names

    def obeying(films: list[int]) -> list[int]:
        for limit in draft.limits if films else ():
            obeyed = limit.obeyed(names.catalogue, asker)
            films = [film for film in films if obeyed[film]]
        return films

    kinds = {limit.kind for limit in draft.limits if not limit.negated}
    if len(draft.moods) == 1 and (draft.limits or draft.named) and not draft.like and "genre" not in kinds:
        mood = draft.moods[0]
        subject = (
            mood.negated or mood.subject or not cues.PLURALS.isdisjoint(draft.tokens) or names.is_subject(mood.text)
        )
        films = [] if subject else [match.film for match in names.titles.whole_matches(mood.text) if match.exact]
        if films and (names.titles.is_famous(films[0]) or ("person" in kinds and obeying(films))):
            draft.moods.clear()
            draft.named.insert(0, films[0])
            draft.namesakes[films[0]] = films[1:]
    for place, film in enumerate(draft.named):
        if fitting := obeying([film, *draft.namesakes.pop(film, [])]):
            draft.named[place], *draft.namesakes[fitting[0]] = fitting


def _swapped(parts: tuple[T, ...], old: T, new: T) -> tuple[T, ...]:
    return tuple(new if part == old else part for part in parts)
