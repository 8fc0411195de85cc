"""Messages that are about a title: alone, asked for in so many words, in a list, or followed by filters."""

import re

from filmkin_core.query import cues
from filmkin_core.query.films import misdating
from filmkin_core.query.names import NameRecogniser, is_everyday
from filmkin_core.query.parse import parse
from filmkin_core.query.rivalry import means_title
from filmkin_core.query.state import ParserState
from filmkin_core.query.tokens import untokenised
from filmkin_core.request import Asker, Interpretation, Request
from filmkin_core.retrieval.title_index import MatchLevel, TitleMatch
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
_LEADING_TO_A_FILTER = re.compile(r"( (but|and|no|not|without|with|by|starring|directed|written))+$")


def naming(names: NameRecogniser, film: int) -> str:
    """A message that asks for just this film."""
    return Request(named=(film,)).text(names.catalogue)


def as_title(text: str, found: list[TitleMatch], state: ParserState) -> Interpretation | None:
    """The film, if the text means one, with offers of its namesakes and of what its words say."""
    if not found or not means_title(text, best := found[0], state):
        return None
    names, interpretation = state.names, Interpretation(Request(named=(best.film,)))
    if best.misdated:
        interpretation.notes.append(misdating(names.catalogue, best))
    elif best.level == MatchLevel.SLIP and _numbers(text) != _numbers(names.catalogue.titles[best.film]):
        interpretation.notes.append(f'The library has no film called "{text}"; this is the nearest.')
    if not best.dated:
        slips = [match.film for match in found if best.exact and match.level == MatchLevel.SLIP]
        others = [*filter(names.titles.is_famous, slips[:1]), *names.titles.namesakes(found)]
        interpretation.offers = [naming(names, film) for film in others[:NAMESAKES]]
    if best.level <= MatchLevel.SHORTENED and _is_plain_request(state):
        interpretation.offers.append(state.request.text(names.catalogue))
    return interpretation


def asked_for(names: NameRecogniser, text: str) -> Interpretation | None:
    """Reads "I want to watch Heat"."""
    if not (asking := _ASKING.fullmatch(text)):
        return None
    title = asking[1] or asking[2]
    return as_title(title, names.titles.find(title), parse(names, title))


def several(names: NameRecogniser, text: str) -> Interpretation | None:
    """Reads "Heat and Collateral", if the message is only a list of well-known titles."""
    titles, parts = names.titles, [fold(part) for part in re.split(r",\s*(?:and )?| and | & ", text)]
    found = [match for part in parts if part and not is_everyday(part) for match in titles.whole_matches(part)[:1]]
    films = tuple(dict.fromkeys(match.film for match in found if match.exact and titles.is_known(match.film)))
    if not 1 < len(films) == len(parts):
        return None
    plainly = all(map(titles.is_famous, films)) or any(names.films_in_passing(part.split()) for part in parts)
    return Interpretation(Request(named=films)) if plainly else None


def name_by_filters(state: ParserState, asker: Asker) -> None:
    """The filters can show that plain words are a title ("heat pacino"), or which namesake ("dune by lynch")."""
    names = state.names

    def obeying(films: list[int]) -> list[int]:
        for film_filter in state.filters if films else ():
            obeyed = film_filter.obeyed(names.catalogue, asker)
            films = [film for film in films if obeyed[film]]
        return films

    opening, moods = state.opening
    text = _LEADING_TO_A_FILTER.sub("", untokenised(opening))
    kinds = {each.kind for each in state.filters if not each.negated}
    possible = opening and not (state.named or state.like or "genre" in kinds) and cues.PLURALS.isdisjoint(state.tokens)
    found = [match for match in names.titles.whole_matches(text) if match.exact] if possible else []
    films = [match.film for match in found]
    fits = (moods and obeying(films)) or any(map(names.titles.is_famous, films))
    if fits and (("person" in kinds and not names.is_subject(text)) or means_title(text, found[0], parse(names, text))):
        del state.moods[:moods]
        state.named.append(films[0])
        state.namesakes[films[0]] = films[1:]
    for place, film in enumerate(state.named):
        if fitting := obeying([film, *state.namesakes.pop(film, [])]):
            state.named[place], *state.namesakes[fitting[0]] = fitting


def _numbers(title: str) -> list[str]:
    return [word for word in TYPED_TITLES.normalise(words(title)) if word.isdigit()]


def _is_plain_request(state: ParserState) -> bool:
    """Whether a title's words also make one sound filter, or one subject of many films."""
    if state.unknown or state.missing or state.respelled or state.like or state.named:
        return False
    if not state.moods:
        return len(state.filters) == 1
    subject = state.moods[0].text
    alone = not state.filters and len(subject) > 2 and state.tokens in (subject.split(), [*subject.split(), "movie"])
    return alone and (state.names.is_subject(subject) or state.names.word_index.commonness(subject) > _COMMON_SUBJECT)
