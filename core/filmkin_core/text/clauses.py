"""Reads one sentence of a review: which aspects it names, and what the clause around each says of it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from filmkin_core.text import opinion_words as lexicon
from filmkin_core.text.english import DENYING, LACKING

PLAIN = 2  # the strength of a verdict that stands right by its aspect; any other has 1

_ASPECT_OF = {word: aspect for aspect, names in lexicon.ASPECTS.items() for word in names}
_ASPECT_OF |= {word: aspect for word, (aspect, _) in lexicon.VERDICTS.items()}
_TONE_OF = dict.fromkeys(lexicon.PRAISE, 1) | dict.fromkeys(lexicon.BLAME, -1)
_TONE_OF |= {word: tone for word, (_, tone) in lexicon.VERDICTS.items()}
_NAMING = frozenset([*_ASPECT_OF, *(last for _, last in lexicon.PAIRS)])
_JOINTS = frozenset([",", "and", "with"])  # a verdict may carry over these
_STOPS = frozenset([";", *lexicon.CONTRASTS])  # but not over these
_SIGNALS = frozenset([*_NAMING, *_TONE_OF, *(last for _, last in lexicon.JUDGING_PAIRS), *_JOINTS, *_STOPS])
_DASH = re.compile(" - |--|[–—]")
_BYTES = bytes(ord(c.lower() if c.isalnum() or c == "," else ";" if c in ";:()" else " ") for c in map(chr, range(128)))
_REACH = -5, 9  # a verdict stands between so many words before its aspect and after it


class _Phrase(NamedTuple):
    """The words between two joints or stops. Places are counted in the sentence."""

    start: int
    stop: int
    aspects: list[tuple[int, str]]
    tones: list[tuple[int, int]]


def verdicts(sentence: str) -> dict[str, int]:
    """For each aspect named: above zero if praised, below if panned, and zero if it is only mentioned."""
    if "-" in sentence or not sentence.isascii():
        sentence = _DASH.sub(";", sentence.lower()).replace("’", "").replace("é", "e")
    plain = sentence.encode("ascii", "replace").translate(_BYTES * 2, b"'").decode()
    words = plain.replace(",", " , ").replace(";", " ; ").split()
    found: dict[str, int] = {}
    if not _NAMING.isdisjoint(words):
        for clause in _clauses(["", *words, ";"]):
            for aspect, tone in clause:
                found[aspect] = found.get(aspect, 0) + tone
    return found


def _clauses(words: list[str]) -> Iterator[Iterator[tuple[str, int]]]:
    clause: list[_Phrase] = []
    start = 1
    aspects: list[tuple[int, str]] = []
    tones: list[tuple[int, int]] = []
    for place in [place for place, word in enumerate(words) if word in _SIGNALS]:
        word = words[place]
        if word in _JOINTS or word in _STOPS:
            if place > start:
                clause.append(_Phrase(start, place, aspects, tones))
            start, aspects, tones = place + 1, [], []
            if word in _STOPS:
                yield _judged(words, clause)
                clause = []
            continue
        if word in _NAMING and (aspect := _aspect(words, place)):
            aspects.append((place, aspect))
        if tone := _tone(words, start, place):
            tones.append((place, tone))


def _aspect(words: list[str], place: int) -> str | None:
    before, word, after = words[place - 1 : place + 2]
    if (word, after) in lexicon.PAIRS:
        return None
    if (before, word) in lexicon.PAIRS:
        return lexicon.PAIRS[before, word]
    if before in lexicon.NOT_BEFORE.get(word, ()) or after in lexicon.NOT_AFTER.get(word, ()):
        return None
    return _ASPECT_OF.get(word)


def _tone(words: list[str], start: int, place: int) -> int:
    """A word's tone, after any negation or supposing earlier in its phrase."""
    before, word, after = words[place - 1 : place + 2]
    tone = lexicon.JUDGING_PAIRS.get((before, word), _TONE_OF.get(word, 0))
    if not tone or (word, after) in lexicon.JUDGING_PAIRS:
        return 0
    lead = words[max(start, place - 5) : place]
    if not DENYING.isdisjoint(lead) and lexicon.UNDOING.isdisjoint(lead):
        return -tone
    return 0 if tone > 0 and not lexicon.SUPPOSING.isdisjoint(lead) else tone


def _judged(words: list[str], clause: list[_Phrase]) -> Iterator[tuple[str, int]]:
    for number, phrase in enumerate(clause):
        for place, aspect in phrase.aspects:
            first, last = (bisect_left(phrase.tones, (place + offset,)) for offset in _REACH)
            if near := [(abs(at - place), tone) for at, tone in phrase.tones[first:last]]:
                distance, tone = min(near)
                yield aspect, tone * (PLAIN if distance <= 3 else 1)
            elif words[place] in lexicon.VERDICTS:
                yield aspect, 0
            elif words[place - 1] in LACKING or words[place - 2 : place] == ["lack", "of"]:
                yield aspect, -PLAIN
            else:
                earlier, later = clause[max(number - 5, 0) : number], clause[number + 1 : number + 6]
                yield aspect, _from_earlier(earlier, phrase, place) or _from_later(words, later, phrase, place)


def _from_earlier(earlier: list[_Phrase], phrase: _Phrase, place: int) -> int:
    """The verdict in "a lovely and sad ending", or in "a fine cast, plot and music"."""
    if place - phrase.start > 1:
        return 0
    for other in reversed(earlier):
        if other.tones:
            at, tone = other.tones[-1]
            if other.aspects:
                return tone if at < other.aspects[-1][0] and place == phrase.stop - 1 else 0
            return tone if at == other.stop - 1 == place - 3 else 0
        if other.stop - other.start > 2:
            break
    return 0


def _from_later(words: list[str], later: list[_Phrase], phrase: _Phrase, place: int) -> int:
    """The verdict in "the plot is simple and lovely", or in "the cast, plot and music are fine"."""
    is_listed = place == phrase.stop - 1
    for other in later:
        if other.tones:
            at, tone = other.tones[0]
            if is_listed:
                return tone if at - other.start < 7 and lexicon.LINKING.intersection(words[other.start : at]) else 0
            return tone if other.stop - other.start <= 3 and not other.aspects else 0
        if not is_listed or other.stop - other.start > 3:
            break
    return 0
