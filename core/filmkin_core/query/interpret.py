"""Settles what a whole message means: a follow-up, a title, or a request in words."""

import re
import unicodedata
from dataclasses import replace

from filmkin_core.query import cues, follow
from filmkin_core.query.names import NameRecogniser
from filmkin_core.query.parse import SHORT, Parse, parse
from filmkin_core.request import Answer, Asker, Interpretation, Request
from filmkin_core.retrieval.key_index import respelled
from filmkin_core.retrieval.title_index import MatchLevel, TitleMatch
from filmkin_core.text.lexicon import SPELLINGS, STOP_WORDS
from filmkin_core.text.words import fold, printable, words

LONGEST_MESSAGE, _LONGEST_TITLE, _OFFERS = 5000, 200, 4
_DICTIONARY = 10_000  # overviews, from which a library holds nearly every real word
_SOUGHT = re.compile(r"(?i:^(like|similar to)|directed by|written by|starring) ([^,.?!]{1,60})\W*$")
# How many times commoner than a film the words of a message may be, for each match level, and still mean the film.
_BENEFIT = dict(zip(MatchLevel, (300, 300, 8, 8, 0.5, 20), strict=True))
_TITLE_LIKE = 30  # times more if they look like a title
_POPULAR = 2e-5  # the share of popularity from which a title of everyday words is recognised


def interpret(names: NameRecogniser, text: str, asker: Asker, previous: Answer | None) -> Interpretation:
    if len(text) > LONGEST_MESSAGE:
        return Interpretation(None, [f"That is too long to search for; keep it under {LONGEST_MESSAGE:,} characters."])
    text = re.sub(r"[^\S\n]+", " ", unicodedata.normalize("NFC", printable(text))).strip()
    folded, last, liked = fold(text), previous or Answer(""), re.fullmatch(r"like (.+ \(\d{4}\))", text)
    found = names.titles.find(liked[1] if liked else text) if len(text) <= _LONGEST_TITLE else []
    if liked and found and found[0].dated and found[0].exact:
        return Interpretation(Request(like=(found[0].film,)))
    recalling = bool(last.request and last.request.recalling and follow.DETAIL.match(folded))
    parsed = parse(names, text, last.films if "like" in folded else last.named or last.films, recalling)
    is_title = " " in text and any(match.exact and names.titles.is_known(match.film) for match in found)
    if (last.request or last.films) and not is_title and (followed := follow.followed(folded, parsed, last)):
        return replace(followed, notes=parsed.notes)
    if found and not liked and _means_title(names, text, best := found[0], parsed):
        note = f"The library has no {names.catalogue.titles[best.film]} from that year; this is the nearest."
        offers = _naming(names, [] if best.dated else names.titles.namesakes(found))
        offers += [f"films from {text}"] if re.fullmatch(r"(?:19|20)\d\d", text) else []
        return Interpretation(Request(named=(best.film,)), [note] if best.misdated else [], offers)
    if follow.MORE.fullmatch(folded) or (re.fullmatch(r"(?:more )?like \d\d?", folded) and not parsed.mentions):
        return Interpretation(None, ["There is no such list to go on from."], ["surprise me"])
    meant = _in_words(names, text, parsed, asker)
    return replace(meant, offers=_naming(names, [match.film for match in found[:1] if match.exact]) + meant.offers)


def _means_title(names: NameRecogniser, text: str, match: TitleMatch, parsed: Parse) -> bool:
    """Whether most people would mean the film by the whole message, rather than what its words say."""
    typed, kinds = words(text)[: -1 if match.dated or match.misdated else None], [each.kind for each in parsed.mentions]
    known, whole = names.titles.is_known(match.film), match.level <= MatchLevel.SHORTENED
    capitals = text != text.lower() and text == names.catalogue.titles[match.film]
    if not typed or (capitals and len(typed) > 1) or (whole and (text[0] in '"“' or (match.dated and match.exact))):
        return True
    if kinds and not parsed.loose and {"age", "studio", "award"}.issuperset(kinds):  # "ghibli", "pg 13"
        return match.exact and names.titles.is_famous(match.film)
    english, phrase, share = all(map(names.is_word, typed)), " ".join(typed), names.titles.share(match.film)
    if not whole and ((english and not known) or cues.NO_TITLE.search(phrase)):
        return False
    explained = not parsed.loose and "film" not in kinds and len(typed) < (3 if typed[0] == "the" else 4)
    if explained and (english or match.exact):  # every word has another meaning
        rival = (kinds in (["genre"], ["origin"]) and typed[0] != "the") or names.outshone(match.film, typed)
        return match.exact and not rival and (share > _POPULAR or (known and (capitals or "person" in kinds)))
    title_like = capitals or (len(typed) > 1 and (not whole or not STOP_WORDS.isdisjoint(typed)) and not match.misdated)
    if not title_like and names.is_keyword(phrase):
        return match.exact and names.titles.is_famous(match.film)
    benefit = _BENEFIT[match.level] * (_TITLE_LIKE if title_like else 1)
    return not english or benefit * share > names.word_index.commonness(phrase, [match.film])


def _in_words(names: NameRecogniser, text: str, parsed: Parse, asker: Asker) -> Interpretation:
    """A message is given up if half its words are unknown, or if it is short and names someone who is."""
    size, chatter = min(len(words(text)), SHORT + 1), len(words(text)) - len(parsed.loose)
    unknown = [word for word in parsed.loose[:SHORT] if not names.is_word(word)]
    common = names.word_index.common_words if names.word_index.overview_count >= _DICTIONARY else []
    slips = [word for word in unknown if len(word) > (4 if common else 6)]
    mended = {word: respelled(word, SPELLINGS) or respelled(word, common) for word in slips}
    if (guesses := sum(map(bool, mended.values()))) and size <= SHORT:
        parsed = parse(names, re.sub(r"\w+", lambda word: mended.get(word[0].lower()) or word[0], text))
    nonsense = chatter < 2 and 2 * len(unknown) >= size and len(parsed.mentions) + guesses < max(len(unknown), 1)
    request, sought = parsed.request, size <= SHORT and _SOUGHT.search(parsed.request.description)
    sought = sought if sought and (unknown or sought[2][0].isupper()) else None  # and so not "starring a dog"
    notes = [f'The library has no {"film" if sought[1] else "one"} called "{sought[2]}".'] if sought else []
    if not notes and len(re.findall(r"\w \(\d{4}\)", text)) > sum(each.kind == "film" for each in parsed.mentions):
        notes = ["The library lacks a film that you named."]
    if nonsense or (sought and not sought[1]):
        offers = _naming(names, names.titles.nearest(sought[2] if sought else text[:_LONGEST_TITLE])[:2])
        return Interpretation(
            None, notes + parsed.notes or ["Nothing in the library matches that."], offers or ["surprise me"]
        )
    notes += parsed.notes + _unknowable(text, parsed)
    others = [request.swapping(each.value, other) for each in parsed.mentions for other in each.namesakes[:_OFFERS]]
    if len(request.named) == 1 and request.filters:  # they tell which namesake is meant: "dune by lynch"
        obeyed = [each.obeyed(names.catalogue, asker) for each in request.filters]
        request, others = max([request, *others], key=lambda each: all(mask[each.named[0]] for mask in obeyed)), []
    offers = [other.text(names.catalogue) for other in others if size <= SHORT and other != request]
    return Interpretation(request, notes, offers[:_OFFERS])


def _unknowable(text: str, parsed: Parse) -> list[str]:
    """After "produced by" and in "Netflix originals" there may be a studio, which the library does know."""
    has_studio = any(each.kind == "studio" for each in parsed.mentions)
    asked = fold(parsed.request.description if has_studio else text)
    return [f"The library does not know {fact}." for fact, cue in cues.UNKNOWABLE.items() if cue.search(asked)]


def _naming(names: NameRecogniser, films: list[int]) -> list[str]:
    return [Request(named=(film,)).text(names.catalogue) for film in films[:_OFFERS]]
