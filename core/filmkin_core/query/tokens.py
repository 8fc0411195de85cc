"""Splits a message into folded words, keeping the little punctuation that means something."""

import re

from filmkin_core.text.words import words

PAUSE = ","  # stands for any break between clauses
_QUOTED = re.compile(r"""["“”]([^"“”]+)["“”]|(?<!\w)['‘](?!\d0s)(\w[^"]*?)['’](?!\w)""")
_SYMBOLS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in {
        r"(?<=\d)[.,](?=\d\d?\s*(?:h|star|\+|/))": "point",
        r"((?:rat(?:ed|ing)|imdb)\D{1,16}\d)[.,](?=\d)": r"\1point",
        r"(?:<=|≤)(?=\s*\d)": " up to ",
        r"(?:>=|≥)(?=\s*\d)": " at least ",
        r"<(?=\s*\d\d|\s*\d[\dpoint]*\s*h)": " under ",
        r">(?=\s*\d)": " over ",
        r"(?<=[\dhs])\+": " plus ",
        r"(?<=\d0s)\s*[-–]\s*(?=\d+s)": " to ",
        r"(?<=\d)\s*/\s*10\b": "",
        r"\bw/o\b": " without ",
        r"\bw/": " with ",
        r"(?<=\s)[&+](?=\s)": " and ",
        r"(?<=\s)-(?=[a-z]{3})": " no ",
    }.items()
]


def tokens(text: str) -> list[str]:
    """Words and pauses. Quoted words make one token, which starts with a quotation mark and has _ for spaces."""
    found: list[str] = []
    for place, part in enumerate(_QUOTED.split(text)):
        if place % 3 == 0:
            found += _unquoted(part)
        elif part:
            found.append('"' + "_".join(part.replace("_", " ").split()))
    return found


def _unquoted(text: str) -> list[str]:
    for pattern, replacement in _SYMBOLS:
        text = pattern.sub(replacement, text)
    return [token for clause in re.split(r"[,;·]\s|[;?]|,(?!\d)", text) for token in [PAUSE, *words(clause)]][1:]


def is_quoted(token: str) -> bool:
    return token.startswith('"')


def untokenised(span: list[str]) -> str:
    return " ".join(token.removeprefix('"').replace("_", " ") for token in span if token != PAUSE)
