"""The few words of a text that earned a match.

This is a keyword-in-context snippet: the sentence with the most terms, cut down around the first of them. A review's
sentence is never cut, since a part of it can say the opposite of the whole.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from filmkin_core.retrieval.word_index import content
from filmkin_core.text.aspects import GIVES_AWAY, sentences
from filmkin_core.text.english import DENYING, word_set
from filmkin_core.text.lexicon import MOODS
from filmkin_core.text.opinion_words import BLAME, SUPPOSING
from filmkin_core.text.words import fold, folded_bytes, printable, stem

_IDEAL, _LONGEST = 10, 24  # words
_REACH = 6  # words on either side of a term that bear on it
# Before a term, these deny it, or grant it only to say the opposite.
_UNSETTLING = (
    DENYING
    | SUPPOSING
    | word_set(
        """less too little meant intended try tried attempt attempts wants pretends seems seemingly supposedly might
        despite although though while unlike instead than beneath behind opposite other others most usual typical
        couldve wouldve shouldve"""
    )
)
_TURNS_AWAY = re.compile(r"\b(?:anything but|far from|devoid of|free of|short on)\b")
_TAKING_BACK = DENYING | word_set("but yet until however though")  # after a term: "cosy it is not"
_MOCKING = word_set("unintentional unintentionally laughably allegedly saccharine")
_ASKS_OR_QUOTES = re.compile(r"""[?"“”<>]""")


def terms(wanted: Sequence[str]) -> list[str]:
    """What to look for in a text, given the folded moods and words that are wanted, the most telling first."""
    phrases = [phrase for text in wanted for phrase in (MOODS[text][0] if text in MOODS else [text])]
    words = [word for text in wanted if text not in MOODS for word in content(text)]
    return list(dict.fromkeys(map(_leading_letters, dict.fromkeys(phrases + words))))


def _leading_letters(phrase: str) -> str:
    """Of "twists", "twist"; but "scary" and "heroine" stay whole, since less of them is another word."""
    start, _, last = phrase.rpartition(" ")
    shared = last[: Prefix.similarity(last, stem([last])[0])]
    suffices = shared == last.removesuffix("s") or (len(shared) > 4 and last != f"{shared}e")
    return f"{start} {shared if suffices else last}".strip()


MOOD_TERMS = frozenset(terms(list(MOODS)))


class Passage(NamedTuple):
    text: str
    terms: int  # how many it uses


class Quoter:
    """Finds the passages that use a request's terms."""

    def __init__(self, terms: Sequence[str]) -> None:
        self.terms = [term for term in map(fold, terms) if term]
        self.first_words = [term.split()[0] for term in self.terms]
        self._pattern = re.compile(rf"\b(?:{'|'.join(f'({_pattern(term)})' for term in self.terms)})")

    def uses(self, text: str) -> bool:
        return self._may_use(text) and self.uses_folded(fold(text))

    def uses_folded(self, folded: str) -> bool:
        starts = [start for start in map(folded.find, self.first_words) if start >= 0]
        return bool(starts and self._pattern.search(folded, min(starts)))

    def in_story(self, overview: str) -> Passage | None:
        return self._best(sentences(overview), lambda sentence, hit: True) if self._may_use(overview) else None

    def in_review(self, review: str) -> Passage | None:
        """A whole sentence that neither denies, doubts nor mocks its terms, and gives no plot away."""
        paragraphs = filter(self._may_use, review.splitlines())
        whole = (each for paragraph in paragraphs for each in sentences(paragraph) if len(each.split()) <= _LONGEST)
        return self._best(whole, self._is_meant)

    def _best(self, candidates: Iterable[str], counts: Callable[[str, re.Match[str]], bool]) -> Passage | None:
        """The sentence that uses most of the terms, and of those the nearest to a line's length."""
        found = []
        for sentence in map(printable, filter(self._may_use, candidates)):
            folded = fold(sentence)
            if hits := [hit for hit in self._pattern.finditer(folded) if counts(sentence, hit)]:
                used = {hit.lastindex: len(hit[0].split()) for hit in hits}
                worth = sum(used.values()), -abs(folded.count(" ") - _IDEAL)
                found.append((worth, len(used), sentence, folded.count(" ", 0, hits[0].start())))
        if not found:
            return None
        _, used_terms, sentence, place = max(found)
        return Passage(_around(sentence.split(), place), used_terms)

    def _may_use(self, text: str) -> bool:
        """A quick test, which most texts fail."""
        return any(map(folded_bytes(text).decode().__contains__, self.first_words))

    def _is_meant(self, sentence: str, hit: re.Match[str]) -> bool:
        before, after = hit.string[: hit.start()].split(), hit.string[hit.end() :].split()
        faults = (BLAME | _MOCKING).intersection(before + after)
        return not (
            not _UNSETTLING.isdisjoint(before[-_REACH:])
            or _TURNS_AWAY.search(" ".join(before[-_REACH:]))
            or not _TAKING_BACK.isdisjoint(after[:_REACH])
            or any(not self._pattern.match(word) for word in faults)
            or _ASKS_OR_QUOTES.search(sentence)
            or (GIVES_AWAY.search(sentence) and not GIVES_AWAY.search(hit[0]))
        )


def _pattern(term: str) -> str:
    """A short term takes only a plain ending, so that "war" does not find "warm"; none takes "less"."""
    ending = r"(?!\w*less)\w*" if len(term) > 4 else r"(?:e?s|e?d|[a-z]?ing|ly|ness)?\b"
    return r"\w{0,3} (?:\w{1,4} ){0,2}?".join(term.split()) + ending


def opening(text: str) -> str:
    return _around(text.split(), 0) if fold(text) else ""


def _around(sentence: list[str], folded_place: int) -> str:
    """A line or two of the sentence's words, around the one that holds a given folded word."""
    place = 0
    while (folded_place := folded_place - len(fold(sentence[place]).split())) >= 0:
        place += 1
    start = max(0, min(place - _LONGEST // 2, len(sentence) - _LONGEST))
    stop = start + _LONGEST
    before, after = "…" if start > 0 else "", "…" if stop < len(sentence) else ""
    return before + " ".join(sentence[start:stop]) + after
