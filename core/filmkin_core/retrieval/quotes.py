"""The few words of a text that earned a match.

This is a keyword-in-context snippet: the sentence with the most terms, cut down around the first of them.
"""

import re
from collections.abc import Sequence

from rapidfuzz.distance import Prefix

from filmkin_core.retrieval.word_index import content
from filmkin_core.text.english import NEGATIONS
from filmkin_core.text.lexicon import MOODS
from filmkin_core.text.words import fold, printable, stem

_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+(?=\W?[A-Z0-9])|\n+")
_LONGEST = 18  # words


def terms(wanted: Sequence[str]) -> list[str]:
    """What to look for in a text, given the folded moods and words that are wanted, the most telling first."""
    phrases = [phrase for text in wanted for phrase in (MOODS[text][0] if text in MOODS else [text])]
    words = [word for text in wanted if text not in MOODS for word in content(text)]
    return list(dict.fromkeys(map(_leading_letters, phrases + words)))


def _leading_letters(phrase: str) -> str:
    """Of "twists", "twist"; but of "scary", "scary", since "scar" is another word."""
    start, _, last = phrase.rpartition(" ")
    shared = last[: Prefix.similarity(last, stem([last])[0])]
    return f"{start} {shared if len(shared) > 4 or shared == last.removesuffix('s') else last}".strip()


def quote(text: str, terms: Sequence[str]) -> str | None:
    """The sentence that uses most of the terms without denying them, cut to a line. None if there is none."""
    patterns = [_pattern(term) for term in map(fold, terms) if term]
    best, best_worth = None, 0.0
    for sentence in _SENTENCE_END.split(printable(text)):
        folded = fold(sentence)
        hits = [hit for pattern in patterns if (hit := pattern.search(folded)) and not _denied(folded[: hit.start()])]
        worth = sum(len(hit[0].split()) for hit in hits) + 1 / (2 + abs(folded.count(" ") - 10))
        if hits and worth > best_worth:
            best, best_worth = _around(sentence.split(), folded[: hits[0].start()].count(" ")), worth
    return best


def _pattern(term: str) -> re.Pattern[str]:
    """A short term takes only a plain ending, so that "war" does not find "warm"."""
    ending = r"\w*" if len(term) > 4 else r"(?:e?s|e?d|[a-z]?ing|ly|ness)?\b"
    return re.compile(r"\b" + r"\w{0,3} (?:\w{1,4} ){0,2}?".join(term.split()) + ending)


def _denied(before: str) -> bool:
    return not NEGATIONS.isdisjoint(before.split()[-3:])


def _around(sentence: list[str], folded_place: int) -> str:
    """A line's worth of the sentence's words, around the one that holds a given folded word."""
    place = 0
    while (folded_place := folded_place - len(fold(sentence[place]).split())) >= 0:
        place += 1
    start = max(0, min(place - _LONGEST // 2, len(sentence) - _LONGEST))
    stop = start + _LONGEST
    before, after = "…" if start > 0 else "", "…" if stop < len(sentence) else ""
    return before + " ".join(sentence[start:stop]) + after
