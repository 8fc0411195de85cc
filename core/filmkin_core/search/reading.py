"""Settles what a whole message means: a follow-up, a title, or a request in words."""

import re
from dataclasses import replace

from filmkin_core.search import cues
from filmkin_core.search.follow import follow_up, refined
from filmkin_core.search.lexicon import FILLERS, MOODS
from filmkin_core.search.names import Names, is_everyday
from filmkin_core.search.parse import Parser
from filmkin_core.search.request import Answer, Asker, Reading, Request
from filmkin_core.search.titles import Likeness, Match
from filmkin_core.text.words import fold, printable, words

LONGEST_MESSAGE = 400  # characters
_OFFERS = 4  # of each kind
_IN_QUOTES = re.compile(r"""["“”].*["“”]""")


def read(names: Names, text: str, asker: Asker, previous: Answer | None) -> Reading:
    if len(text) > LONGEST_MESSAGE:
        return Reading(None, [f"That is too long to search for; keep it under {LONGEST_MESSAGE} characters."])
    text = printable(text).strip()
    found = [] if _IN_QUOTES.match(text) else names.titles.find(text)
    titled = [names.catalogue.label(match.film) for match in found[:1] if match.exact]
    as_title = [Request(named=(match.film,)).text(names.catalogue) for match in found[: len(titled)]]
    following = follow_up(names.catalogue, fold(text), previous)
    if following and (previous or not titled or not names.titles.is_known(found[0].film)):
        following.offers += as_title
        return following
    parser = Parser(names, text, previous.films if previous else [])
    if found and _means_title(names, words(text), found[0], parser):
        return _title_reading(names, text, found, parser)
    reading = _request_reading(names, text, parser, asker)
    if not (parser.named or parser.like):
        reading.offers = as_title + reading.offers
    return refined(names.catalogue, fold(text), reading, previous)


def _means_title(names: Names, typed: list[str], match: Match, parser: Parser) -> bool:
    """Whether most people would mean the film, rather than what its words say."""
    request, phrase, known = parser.request, " ".join(typed), names.titles.is_known(match.film)
    parts = len(request.limits + request.moods + request.like) + request.best
    loose = [mood.text for mood in request.moods if not names.is_subject(mood.text)]
    person = next(iter(parser.people.values()), None) if parts == 1 else None
    confused = bool(parser.unknown or parser.failed or parser.respelled)
    if match.dated and match.exact:
        return True
    if match.misdated or match.dated:
        return bool(loose or confused or parser.named) and (
            match.dated or match.likeness <= Likeness.SHORTENED or confused
        )
    if match.likeness <= Likeness.SHORTENED:
        if person and not parser.respelled:
            return known and (
                len(typed) > len(person.name.split())
                or typed[0] == "the"
                or 8 * names.share_of_fame(match.film) > person.renown
            )
        if confused or parser.named:
            return known or not parser.like
        if loose:
            return known or names.moods.overviews_using(phrase) < 4
        if parts == 1 and FILLERS.isdisjoint(typed[:1] + typed[-1:]) and not request.like:
            if request.limits:
                return (
                    known
                    and match.exact
                    and request.limits[0].kind not in ("genre", "origin", "fame")
                    and typed[0] not in cues.DATING
                    or (known and len(typed) > 1 and request.limits[0].kind != "fame")
                )
            return names.titles.is_famous(match.film) or (
                known
                and len(typed) > 1
                and phrase not in MOODS
                and match.likeness == Likeness.LITERAL
                and names.moods.overviews_using(phrase) < 10
            )
        return (
            known and (match.exact or not parts) and (parts > 0 or match.likeness <= Likeness.SPELLED or len(typed) > 1)
        )
    if not cues.PLURALS.isdisjoint(typed[-1:]) or request.like and not parser.failed:
        return False
    if match.likeness == Likeness.FRAGMENT:
        if person or not (loose or confused or parser.named):
            return False
        return names.share_of_fame(match.film) > (3 if len(typed) == 1 else 0.5) * names.share_of_overviews(
            phrase
        ) and (len(typed) > 1 or names.moods.films_using(phrase) < 30)
    if person:
        return parser.respelled and known and 8 * names.share_of_fame(match.film) > person.renown
    if parser.unknown or parser.failed:
        return True
    if parser.respelled:
        return known and (bool(loose) or len(typed) > 1 and parts != 1 or names.titles.is_famous(match.film))
    common = names.moods.overviews_using(phrase) > 2 or all(map(is_everyday, typed))
    return (
        known
        and len(phrase) > 7
        and not common
        and bool(loose or parser.named)
        and not (parser.named and parser.limits)
    )


def _title_reading(names: Names, text: str, found: list[Match], parser: Parser) -> Reading:
    catalogue, best = names.catalogue, found[0]
    reading = Reading(Request(named=(best.film,)))
    if best.misdated:
        reading.notes.append("The library has no film of that title from that year; this is the nearest.")
    others = [match.film for match in found[1:] if match.likeness <= max(best.likeness, Likeness.SHORTENED)]
    reading.offers = [] if best.dated else [Request(named=(film,)).text(catalogue) for film in others[:_OFFERS]]
    request = parser.request
    plain = not (parser.unknown or parser.failed or parser.respelled or request.named or best.dated)
    if (
        plain
        and len(request.limits + request.moods) == 1
        and (request.limits or names.moods.overviews_using(fold(text)) > 4)
    ):
        reading.offers.append(request.text(catalogue))
    return reading


def _request_reading(names: Names, text: str, parser: Parser, asker: Asker) -> Reading:
    catalogue, request = names.catalogue, parser.request
    understood = len(request.named + request.like + request.limits + request.moods)
    if parser.failed or len(parser.unknown) > understood or not parser.tokens:
        notes = parser.notes if parser.failed else [f'Nothing in the library matches "{text}".']
        nearest = names.titles.nearest(parser.unknown[-1] if parser.failed and parser.unknown else text)
        offers = [Request(named=(film,)).text(catalogue) for film in nearest[:2]]
        return Reading(None, notes, [*offers, request.text(catalogue)] if understood else offers or ["surprise me"])
    notes = parser.notes + [f'No film is described by "{word}", so it is left out.' for word in parser.unknown]
    request, namesakes = _with_title(names, request, parser, asker)
    offers = [
        replace(request, named=_swap(request.named, film, other), like=_swap(request.like, film, other))
        for film, others in namesakes.items()
        for other in others[:_OFFERS]
    ]
    for limit, others in parser.other_people.items():
        offers += [replace(request, limits=_swap(request.limits, limit, other)) for other in others]
    return Reading(request, notes, [offer.text(catalogue) for offer in offers])


def _with_title(names: Names, request: Request, parser: Parser, asker: Asker) -> tuple[Request, dict[int, list[int]]]:
    """Lets the limits pick among namesakes ("dune by lynch"), and show that a plain word is a title ("heat pacino")."""
    namesakes = dict(parser.namesakes)
    kinds = {limit.kind for limit in request.limits if not limit.negated}
    if len(request.moods) == 1 and request.limits and not namesakes and not parser.describing and "genre" not in kinds:
        mood = request.moods[0]
        found = [match.film for match in names.titles.whole_matches(mood.text) if match.exact]
        found = (
            found
            if cues.PLURALS.isdisjoint(parser.tokens) and not mood.avoided and not names.is_subject(mood.text)
            else []
        )
        if found and (
            names.titles.is_famous(found[0])
            or any(
                all(l.obeyed(names.catalogue, asker)[f] for l in request.limits) for f in found[:4] if "person" in kinds
            )
        ):
            request, namesakes = replace(request, named=(found[0],), moods=()), {found[0]: found[1:]}
    for film in request.named if request.limits else ():
        obeyed = [limit.obeyed(names.catalogue, asker) for limit in request.limits]
        fitting = [each for each in [film, *namesakes[film]] if all(mask[each] for mask in obeyed)]
        if fitting:
            del namesakes[film]
            request, namesakes[fitting[0]] = replace(request, named=_swap(request.named, film, fitting[0])), fitting[1:]
    return request, namesakes


def _swap(parts: tuple, old: object, new: object) -> tuple:
    return tuple(new if part == old else part for part in parts)
