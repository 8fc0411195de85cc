"""Messages that are about a title: alone, asked for in so many words, in a list, or followed by limits."""

import re

from filmkin_core.query import cues
from filmkin_core.query.draft import Draft
from filmkin_core.query.films import misdating
from filmkin_core.query.names import Names, is_everyday
from filmkin_core.query.parse import parse
from filmkin_core.query.rivalry import means_title
from filmkin_core.query.tokens import untokenised
from filmkin_core.request import Asker, Reading, Request
from filmkin_core.retrieval.titles import Likeness, Match
from filmkin_core.text.titles import TYPED_TITLES
from filmkin_core.text.words import fold, words

NAMESAKES = 4  # the most that are offered
_COMMON_SUBJECT = 0.001  # of texts
_ASKING = re.compile(
    r"(?:(?:i (?:want|wanna|need)|i'?d like|i would like) (?:to )?(?:re)?(?:watch|see)|tell me about|show me"
    r"|find(?: me)?|search(?: for)?|look up|(?:re)?watch|(?:what|how) about|the (?:movie|film)(?: called)?)"
    r" (?!an? \S+$)(.+)|(?!an? )(.+?) (?:the )?(?:movie|film)",
    re.IGNORECASE,
)
_LEADING_TO_A_LIMIT = re.compile(r"( (but|and|no|not|without|with|by|starring|directed|written))+$")


def naming(names: Names, film: int) -> str:
    """A message that asks for just this film."""
    return Request(named=(film,)).text(names.catalogue)


def as_title(text: str, found: list[Match], draft: Draft) -> Reading | None:
    """The film, if the text means one, with offers of its namesakes and of what its words say."""
    if not found or not means_title(text, best := found[0], draft):
        return None
    names, reading = draft.names, Reading(Request(named=(best.film,)))
    if best.misdated:
        reading.notes.append(misdating(names.catalogue, best))
    elif best.likeness == Likeness.SLIP and _numbers(text) != _numbers(names.catalogue.titles[best.film]):
        reading.notes.append(f'The library has no film called "{text}"; this is the nearest.')
    if not best.dated:
        slips = [match.film for match in found if best.exact and match.likeness == Likeness.SLIP]
        others = [*filter(names.titles.is_famous, slips[:1]), *names.titles.namesakes(found)]
        reading.offers = [naming(names, film) for film in others[:NAMESAKES]]
    if best.likeness <= Likeness.SHORTENED and _is_plain_request(draft):
        reading.offers.append(draft.request.text(names.catalogue))
    return reading


def asked_for(names: Names, text: str) -> Reading | None:
    """Reads "I want to watch Heat"."""
    if not (asking := _ASKING.fullmatch(text)):
        return None
    title = asking[1] or asking[2]
    return as_title(title, names.titles.find(title), parse(names, title))


def several(names: Names, text: str) -> Reading | None:
    """Reads "Heat and Collateral", if the message is only a list of well-known titles."""
    titles, parts = names.titles, [fold(part) for part in re.split(r",\s*(?:and )?| and | & ", text)]
    found = [match for part in parts if part and not is_everyday(part) for match in titles.whole_matches(part)[:1]]
    films = tuple(dict.fromkeys(match.film for match in found if match.exact and titles.is_known(match.film)))
    if not 1 < len(films) == len(parts):
        return None
    plainly = all(map(titles.is_famous, films)) or any(names.films_in_passing(part.split()) for part in parts)
    return Reading(Request(named=films)) if plainly else None


def name_by_limits(draft: Draft, asker: Asker) -> None:
    """The limits can show that plain words are a title ("heat pacino"), or which namesake ("dune by lynch")."""
    names = draft.names

    def obeying(films: list[int]) -> list[int]:
        for limit in draft.limits if films else ():
            obeyed = limit.obeyed(names.catalogue, asker)
            films = [film for film in films if obeyed[film]]
        return films

    opening, moods = draft.opening
    text = _LEADING_TO_A_LIMIT.sub("", untokenised(opening))
    kinds = {limit.kind for limit in draft.limits if not limit.negated}
    possible = opening and not (draft.named or draft.like or "genre" in kinds) and cues.PLURALS.isdisjoint(draft.tokens)
    found = [match for match in names.titles.whole_matches(text) if match.exact] if possible else []
    films = [match.film for match in found]
    fits = (moods and obeying(films)) or any(map(names.titles.is_famous, films))
    if fits and (("person" in kinds and not names.is_subject(text)) or means_title(text, found[0], parse(names, text))):
        del draft.moods[:moods]
        draft.named.append(films[0])
        draft.namesakes[films[0]] = films[1:]
    for place, film in enumerate(draft.named):
        if fitting := obeying([film, *draft.namesakes.pop(film, [])]):
            draft.named[place], *draft.namesakes[fitting[0]] = fitting


def _numbers(title: str) -> list[str]:
    return [word for word in TYPED_TITLES.normalise(words(title)) if word.isdigit()]


def _is_plain_request(draft: Draft) -> bool:
    """Whether a title's words also make one sound limit, or one subject of many films."""
    if draft.unknown or draft.missing or draft.respelled or draft.like or draft.named:
        return False
    if not draft.moods:
        return len(draft.limits) == 1
    subject = draft.moods[0].text
    alone = not draft.limits and len(subject) > 2 and draft.tokens in (subject.split(), [*subject.split(), "movie"])
    return alone and (draft.names.is_subject(subject) or draft.names.usage.commonness(subject) > _COMMON_SUBJECT)
