"""Settles what a whole message means: a follow-up, a title, or a request in words."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from filmkin_core.query import cues, follow, titled
from filmkin_core.query.names import NameRecogniser
from filmkin_core.query.parse import SHORT, Parse, parse
from filmkin_core.request import Answer, Asker, Filter, Interpretation, Request
from filmkin_core.retrieval.key_index import respelled
from filmkin_core.text.lexicon import SPELLINGS
from filmkin_core.text.words import fold, printable

LONGEST_MESSAGE, _LONGEST_TITLE = 5000, 200  # characters
_DICTIONARY = 10_000  # overviews, from which a library holds nearly every real word
_SOUGHT = re.compile(r"(?i:^(like|similar to)|directed by|written by|starring) ((?(1)[A-Z])[^,.?!]{1,60})\W*$")


def interpret(names: NameRecogniser, text: str, asker: Asker, previous: Answer | None) -> Interpretation:
    if len(text) > LONGEST_MESSAGE:
        return Interpretation(None, [f"That is too long to search for; keep it under {LONGEST_MESSAGE:,} characters."])
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFC", printable(text))).strip()
    folded, last = fold(text), previous or Answer("")
    old = last.request or Request()
    if (more := follow.MORE.fullmatch(folded)) and previous:
        return Interpretation(
            replace(old, count=int(more[1])) if more[1] else old, skipped=(*last.skipped, *last.films)
        )
    liked = re.fullmatch(r"like (.+ \(\d{4}\))", text)
    title = liked[1] if liked else titled.ASKING.sub("", text, 1) if titled.ASKING.match(text) else text
    found = [
        each
        for words in dict.fromkeys([title] if liked else [text, title])
        if len(words) <= _LONGEST_TITLE
        for each in names.titles.find(words)
    ]
    if liked and found and found[0].dated and found[0].exact:
        return Interpretation(Request(like=(found[0].film,)))
    listed = last.films if "like" in folded else last.named or last.films
    parsed = parse(names, text, listed, old.recalling and bool(follow.DETAIL.match(folded)))
    is_title = " " in text and any(match.exact and names.titles.is_known(match.film) for match in found)
    if previous and not is_title and (followed := follow.followed(folded, parsed, previous)):
        return followed
    if not liked and (film := titled.as_title(names, title, found, parsed)):
        return film
    if more or (re.fullmatch(r"(?:more )?like \d\d?", folded) and not parsed.mentions):
        return Interpretation(None, ["There is no such list to go on from."], ["surprise me"])
    interpretation = _in_words(names, text, parsed, asker)
    interpretation.offers[:0] = titled.naming(names, [match.film for match in found[:1] if match.exact])
    return interpretation


def _in_words(names: NameRecogniser, text: str, parsed: Parse, asker: Asker) -> Interpretation:
    """A message is given up if half its words are unknown, or if it is short and names someone who is."""
    size, unknown = len(fold(text).split()), [word for word in parsed.loose[:SHORT] if not names.is_word(word)]
    common = names.word_index.common_words if names.word_index.overview_count >= _DICTIONARY else []
    for word in list(unknown) if size <= SHORT else ():
        if len(word) > 4 and (meant := respelled(word, SPELLINGS) or respelled(word, common)):
            parsed = parse(names, text := re.sub(rf"(?i)\b{word}\b", meant, text))
            unknown.remove(word)
    request, sought = parsed.request, _SOUGHT.search(parsed.request.description) if size <= SHORT else None
    notes = [f'The library has no {"film" if sought[1] else "one"} called "{sought[2]}".'] if sought else []
    if (sought and not sought[1]) or (2 * len(unknown) >= min(size, SHORT) and not parsed.mentions):
        offers = titled.naming(names, names.titles.nearest(sought[2] if sought else text[:_LONGEST_TITLE])[:2])
        return Interpretation(None, notes or ["Nothing in the library matches that."], offers or ["surprise me"])
    notes += [f"The library does not know {fact}." for fact, cue in cues.UNKNOWABLE.items() if cue.search(fold(text))]
    others = list(_alternatives(names, parsed)) if size <= SHORT else []
    if len(request.named) == 1 and request.filters:  # they tell which namesake is meant: "dune by lynch"
        obeyed = [each.obeyed(names.catalogue, asker) for each in request.filters]
        request, others = max([request, *others], key=lambda each: all(mask[each.named[0]] for mask in obeyed)), []
    return Interpretation(request, notes, [other.text(names.catalogue) for other in others])


def _alternatives(names: NameRecogniser, parsed: Parse) -> Iterator[Request]:
    """The request with a namesake in place of each film or person."""
    for each in parsed.mentions:
        for part in ("named", "like", "filters"):
            values = getattr(parsed.request, part)
            for other in each.namesakes[:3] if each.value in values else ():
                if isinstance(other, Filter) or part == "named" or names.titles.is_known(other):
                    yield replace(parsed.request, **{part: tuple(other if v == each.value else v for v in values)})
