"""What reviews say of a film's story, acting, music and so on."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from filmkin_core.text.clauses import PLAIN, verdicts
from filmkin_core.text.words import printable

_SENTENCE_END = re.compile(
    r"([.!?\n](?<![.!?].)(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|Jr|St|vs)\.)(?<!\bMrs\.)[.!?]*+[\"”)]?)(?=\s|[A-Z]|$|(?<=\n))"
)
_LEANS_ON_CONTEXT = re.compile(
    r"(And|But|Also|So|Or|Yet|Still|Then|However|Plus|He|She|His|Her|They|That|Which|Though|Not to|As I|Another)\b"
)
_HEDGED = re.compile(r"\b(but|though|although|however|sometimes|if)\b")
_UNTIDY = re.compile(r"\.\.|[!?]{2}|[<>*/_()\d]| [,.!]|,\w|\bi\b|[A-Z]{4}")
GIVES_AWAY = re.compile(r"\b(die[sd]|dead|death|kill\w*|turns out|reveal\w*|spoil\w*)\b", re.IGNORECASE)
_SHORT_REVIEW = 300  # characters; in so few, whatever is mentioned is a reason for the stars
_IDEAL_QUOTE, _LONGEST_QUOTE = 70, 180


class Aspect(NamedTuple):
    """The counts are of reviews."""

    name: str
    mentions: int
    praised: int
    panned: int
    quote: str  # a sentence that takes the majority's side; empty if none is fit to show


class _Remark(NamedTuple):
    sentence: str
    tone: int
    aspects: int  # how many the sentence names
    leaning: int  # of its review's stars


def opinions_on_aspects(reviews: Sequence[tuple[str, float | None]]) -> list[Aspect]:
    """From reviews' texts and their stars. The most mentioned comes first, and one that nobody judges is left out."""
    counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
    remarks: defaultdict[str, list[_Remark]] = defaultdict(list)
    for text, stars in reviews:
        leaning = 0 if stars is None else (stars >= 4) - (stars <= 2)
        tones: dict[str, int] = {}
        for sentence in sentences(text):
            found = verdicts(sentence)
            for name, tone in found.items():
                tone = 0 if abs(tone) < PLAIN and tone * leaning < 0 else tone  # probably misread
                tones[name] = tones.get(name, 0) + tone
                remarks[name].append(_Remark(sentence, tone, len(found), leaning))
        for name, tone in tones.items():
            counts[name][_sign(tone) or (leaning if len(text) <= _SHORT_REVIEW else 0)] += 1
    aspects: list[Aspect] = []
    for name, count in sorted(counts.items(), key=lambda item: (-item[1].total(), item[0])):
        if not (count[1] or count[-1]):
            continue
        quote = _quote(remarks[name], _sign(count[1] - count[-1]), {aspect.quote for aspect in aspects})
        aspects.append(Aspect(name, count.total(), count[1], count[-1], quote))
    return aspects


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def sentences(text: str) -> list[str]:
    parts = _SENTENCE_END.split(text)
    return [words + end for words, end in zip(parts[::2], [*parts[1::2], ""], strict=True)]


def is_quotable(sentence: str) -> bool:
    """Not a question, half of a quotation or a likely spoiler."""
    return not (sentence.endswith("?") or sentence.count('"') % 2 or GIVES_AWAY.search(sentence))


def untidiness(sentence: str) -> float:
    """How badly it reads by itself: zero for a well-formed sentence that needs no context."""
    slips = [not sentence[0].isupper(), sentence[-1] not in ".!", bool(_UNTIDY.search(sentence))]
    return 2 * sum(slips) + 1.5 * bool(_LEANS_ON_CONTEXT.match(sentence))


def _quote(remarks: list[_Remark], majority: int, taken: set[str]) -> str:
    """The best-formed sentence on the majority's side, from a review that agrees and on this aspect alone."""
    best, least = "", float("inf")
    for remark in remarks:
        if (remark.tone or remark.leaning) * majority < 0 or len(remark.sentence) > _LONGEST_QUOTE:
            continue
        faults = 1.5 * max(PLAIN - abs(remark.tone), 0) + (remark.leaning != majority) + 0.7 * remark.aspects
        faults += abs(len(remark.sentence) - _IDEAL_QUOTE) / 30
        if faults >= least:
            continue
        line = " ".join(printable(remark.sentence).split())
        if line in taken or not is_quotable(line):
            continue
        faults += untidiness(line) + 1.5 * bool(_HEDGED.search(line))
        if faults < least:
            best, least = line, faults
    return best
