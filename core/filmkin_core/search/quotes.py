"""The few words of a text that earned a match."""

import re
from collections.abc import Sequence

from filmkin_core.search.lexicon import NEGATIONS
from filmkin_core.text.words import fold, printable

_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+(?=\W?[A-Z0-9])|\n+")
_LONGEST = 18  # words
_ENDINGS = r"(?:e?s|e?d|[a-z]?ing|[a-z]?e[dr]s?|i?est|i?ly|ie[srd]|[ey]|ful|n?ess|ous|al|ive|ic|i?s[mt]s?|[ao]ble|[aeiot]+n(?:s|al|t|ce|tly)?|ity|y?ingly)?"


def quote(text: str, terms: Sequence[str]) -> str | None:
    """The passage that uses most of the terms, and does not deny them, cut to a line. None if there is none."""
    patterns = [re.compile(rf"\b{_GAP.join(fold(term).split())}{_ENDINGS}\b") for term in terms if fold(term)]
    best, best_worth = None, 0.0
    for sentence in _SENTENCE_END.split(printable(text)):
        folded = fold(sentence)
        hits = [hit for pattern in patterns if (hit := pattern.search(folded)) and not _denied(folded[: hit.start()])]
        worth = sum(len(hit[0].split()) for hit in hits) - abs(folded.count(" ") - 10) / 1000
        if hits and worth > best_worth:
            best, best_worth = _around(sentence.split(), folded[: hits[0].start()].count(" ")), worth
    return best


_GAP = r"\w{0,3} (?:\w{1,4} ){0,2}?"


def _denied(before: str) -> bool:
    return not NEGATIONS.isdisjoint(before.split()[-3:])


def _around(sentence: list[str], folded_place: int) -> str:
    """A line's worth of the sentence's words, around the one that holds a given folded word."""
    place = 0
    while (folded_place := folded_place - len(fold(sentence[place]).split())) >= 0:
        place += 1
    start = max(0, min(place - _LONGEST // 2, len(sentence) - _LONGEST))
    stop = start + _LONGEST
    return "…" * (start > 0) + " ".join(sentence[start:stop]) + "…" * (stop < len(sentence))
