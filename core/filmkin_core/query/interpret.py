"""Settles what a whole message means: a follow-up, a title, or a request in words."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from filmkin_core.query import follow, titled
from filmkin_core.query.names import NameRecogniser
from filmkin_core.query.parse import BRIEF, Parse, parse
from filmkin_core.request import Answer, Asker, Filter, Interpretation, Request
from filmkin_core.retrieval.key_index import respelled
from filmkin_core.text.lexicon import SPELLINGS
from filmkin_core.text.words import fold, printable

LONGEST_MESSAGE, _LONGEST_TITLE = 5000, 200  # characters
_DICTIONARY = 10_000  # overviews, from which a library holds nearly every real word
_LIKE_ONE_FILM = re.compile(r"like (.+ \(\d{4}\))")
_SOUGHT = re.compile(r"(?i:(like|similar to)|directed by|written by|starring) ((?(1)[A-Z])[^,.?!]*)\W*$")


def interpret(names: NameRecogniser, text: str, asker: Asker, previous: Answer | None) -> Interpretation:
    if len(text) > LONGEST_MESSAGE:
        return Interpretation(None, [f"That is too long to search for; keep it under {LONGEST_MESSAGE:,} characters."])
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFC", printable(text))).strip()
    folded, old = fold(text), previous and previous.request
    if more := follow.MORE.fullmatch(folded):
        if previous and (old or previous.films):
            request = replace(old or Request(), count=int(more[1])) if more[1] else old or Request()
            return Interpretation(request, skipped=(*previous.skipped, *previous.films))
        if not any(match.exact and text == names.catalogue.titles[match.film] for match in names.titles.find(text)):
            return Interpretation(None, ["There is no list to go on from yet."], ["surprise me"])
    if old and (rest := follow.taken_back(folded, old)):
        return Interpretation(rest)
    liked = _LIKE_ONE_FILM.fullmatch(text[:_LONGEST_TITLE])
    for match in names.titles.find(liked[1])[:1] if liked else ():
        if match.dated and match.exact:
            return Interpretation(Request(like=(match.film,)))
    listed = (previous.named or previous.films) if previous and "like" not in folded else previous and previous.films
    recalling = bool(old and old.recalling and follow.DETAIL.match(folded))
    parsed = parse(names, text, listed or (), recalling)
    found = names.titles.find(text) if len(text) <= _LONGEST_TITLE else []
    followed = previous and follow.refined(names.catalogue, folded, parsed, previous)
    if followed and not any(match.exact and " " in text and names.titles.is_known(match.film) for match in found):
        return replace(followed, notes=parsed.notes)
    if film := titled.as_title(names, text, found, parsed) or _asked_for(names, text):
        return film
    interpretation = _in_words(names, text, parsed, asker)
    if not (parsed.request.named or parsed.request.like):
        interpretation.offers[:0] = [titled.naming(names, match.film) for match in found[:1] if match.exact]
    return interpretation


def _asked_for(names: NameRecogniser, text: str) -> Interpretation | None:
    """Reads "I want to watch Heat"."""
    asking = titled.ASKING.fullmatch(text) if len(text) <= _LONGEST_TITLE else None
    title = asking and (asking[1] or asking[2])
    found = [match for match in names.titles.whole_matches(title) if names.titles.is_known(match.film)] if title else []
    return titled.as_title(names, title, found, parse(names, title)) if title and found else None


def _in_words(names: NameRecogniser, text: str, parsed: Parse, asker: Asker) -> Interpretation:
    """A message is given up if half its words are unknown, or if it is brief and names someone who is."""
    size = len(fold(text).split())
    unknown = [word for word in parsed.loose[: 2 * BRIEF] if not names.is_word(word)] if size <= 2 * BRIEF else []
    if unknown and size <= BRIEF and (mended := _respelt(names, text, unknown)) != text:
        parsed, unknown = parse(names, mended), [word for word in unknown if word in fold(mended).split()]
    sought = _SOUGHT.search(parsed.request.description) if parsed.brief else None
    notes = [f'The library has no {"film" if sought[1] else "one"} called "{sought[2]}".'] if sought else []
    if (sought and not sought[1]) or (2 * len(unknown) >= size and not parsed.mentions):
        offers = [titled.naming(names, film) for film in names.titles.nearest(sought[2] if sought else text[:80])[:2]]
        return Interpretation(
            None, notes or [f'Nothing in the library matches "{text[:80]}".'], offers or ["surprise me"]
        )
    request = _fitting_namesake(names, parsed, asker)
    others = _alternatives(names, parsed) if parsed.brief and request == parsed.request else ()
    return Interpretation(request, parsed.notes + notes, [other.text(names.catalogue) for other in others])


def _respelt(names: NameRecogniser, text: str, unknown: list[str]) -> str:
    """A small library lacks many real words, so there a word is respelt only as a genre, a mood or the like."""
    common = names.word_index.common_words if names.word_index.overview_count >= _DICTIONARY else []
    for word in unknown:
        if len(word) > 4 and (meant := respelled(word, SPELLINGS) or respelled(word, common)):
            text = re.sub(rf"\b{word}\b", meant, text, flags=re.IGNORECASE)
    return text


def _fitting_namesake(names: NameRecogniser, parsed: Parse, asker: Asker) -> Request:
    """The filters tell which film of a title is meant: "dune by lynch"."""
    request = parsed.request
    for each in parsed.mentions:
        if request.named == (each.value,) and request.filters:
            obeyed = [film_filter.obeyed(names.catalogue, asker) for film_filter in request.filters]
            films = [film for film in (each.value, *each.namesakes) if isinstance(film, int)]
            return replace(request, named=(max(films, key=lambda film: all(mask[film] for mask in obeyed)),))
    return request


def _alternatives(names: NameRecogniser, parsed: Parse) -> Iterator[Request]:
    """The request with a namesake in place of each film or person."""
    request = parsed.request
    for each in parsed.mentions:
        for other in each.namesakes[: titled.NAMESAKES]:
            if isinstance(other, Filter) and each.value in request.filters:
                yield replace(request, filters=tuple(other if part == each.value else part for part in request.filters))
            elif isinstance(other, int) and each.value in request.like and names.titles.is_known(other):
                yield replace(request, like=tuple(other if film == each.value else film for film in request.like))
