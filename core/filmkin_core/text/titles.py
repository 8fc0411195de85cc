"""Reduces the spellings of one title to the same words."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from filmkin_core.text.numbers import DIGITS, ROMAN

ARTICLES = frozenset({"the", "a", "an"})
_DROPPED = ""


@dataclass(frozen=True)
class TitleNormaliser:
    """What takes the place of a title's first word, of its inner words, and of its last."""

    first: Mapping[str, str]
    inner: Mapping[str, str]
    last: Mapping[str, str]

    @cached_property
    def _replaceable(self) -> frozenset[str]:
        return frozenset({*self.first, *self.inner, *self.last})

    def normalise(self, words: list[str]) -> list[str]:
        """Folded words without their leading article, and with the replacements made."""
        if len(words) > 1 and words[0] in ARTICLES and self.first.get(words[1]) != _DROPPED:
            words = words[1:]
        if self._replaceable.isdisjoint(words):
            return words
        replaced = list(map(self.inner.get, words, words))
        replaced[-1] = self.last.get(words[-1], words[-1])
        replaced[0] = self.first.get(words[0], words[0])
        return list(filter(None, replaced)) if _DROPPED in replaced else replaced


_DIGITS_AND_NO_AND = DIGITS | {"and": _DROPPED}  # folding has already dropped "&"
_LARGER_NUMBERS = {
    **dict(zip(("sixteen", "seventeen", "eighteen", "nineteen"), ("16", "17", "18", "19"), strict=True)),
    **{"twenty": "20", "thirty": "30", "forty": "40", "fifty": "50"},
    **{"sixty": "60", "seventy": "70", "eighty": "80", "ninety": "90"},
}
_ABBREVIATIONS = {"volume": "vol", "versus": "vs", "doctor": "dr", "mister": "mr", "saint": "st", "pt": "part"}
_SOURCE_VARIANTS = DIGITS | _LARGER_NUMBERS | _ABBREVIATIONS | {"colours": "colors"}

# Two sources both give a whole title, so a leading "I" is a numeral too. Only an inner "and" can stand for "&".
IMPORTED_TITLES = TitleNormaliser(
    first=_SOURCE_VARIANTS, inner=_SOURCE_VARIANTS | _DIGITS_AND_NO_AND, last=_SOURCE_VARIANTS
)
# Typed words may be part of a sentence, where a leading "I" is no numeral and an outer "and" is no part of a title.
TYPED_TITLES = TitleNormaliser(
    first={word: digits for word, digits in DIGITS.items() if word not in ROMAN}, inner=_DIGITS_AND_NO_AND, last=DIGITS
)
