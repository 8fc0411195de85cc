"""One text at a time: making it safe to show, and reducing it to comparable words."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

SUBTITLE_BREAK = r": | [-–—] | \("  # a pattern for the punctuation that ends a main title

_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ACCENT_OR_APOSTROPHE = re.compile("[\u0300-\u036f'’]")
_NON_ASCII = re.compile(r"[^\x00-\x7f]+")
# Letters that Unicode does not decompose, and apostrophes, which join rather than split.
_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "’": "", "‘": "", "´": ""}
)
_BYTES = bytes(b if b > 127 else ord(chr(b).lower() if chr(b).isalnum() else " ") for b in range(256))


def printable(text: str) -> str:
    """The text without anything that a terminal would obey. Line breaks and tabs stay."""
    return _UNSAFE.sub("", text)


def tidied(text: str) -> str:
    """With single spaces and straight apostrophes, as the patterns for sentences are written."""
    return " ".join(text.replace("’", "'").split())


@lru_cache(maxsize=4096)
def _unaccented(run: str) -> str:
    letters = unicodedata.normalize("NFKD", run.casefold().translate(_LETTERS))
    return "".join(c if c.isalnum() else " " for c in letters if unicodedata.category(c)[0] != "M")


def folded_bytes(text: str) -> bytes:
    """UTF-8 in lower case, without accents or apostrophes, and with a space for everything between words."""
    if not text.isascii():
        text = _NON_ASCII.sub(lambda run: _unaccented(run[0]), text)
    return text.encode().translate(_BYTES, b"'")


def words(text: str) -> list[str]:
    """The folded words of a text: "Amélie's WALL·E" gives amelies, wall, e."""
    return folded_bytes(text).decode().split()


def fold(text: str) -> str:
    """A key under which spellings that differ in case, accents or punctuation are equal."""
    return " ".join(words(text))


def name_key(name: str) -> str:
    """As `fold`, but it keeps what may be all that tells two names apart: symbols, and the marks of other scripts."""
    letters = _ACCENT_OR_APOSTROPHE.sub("", unicodedata.normalize("NFKD", name.casefold()))
    spaced = (" " if unicodedata.category(each)[0] == "P" or each in "<>|" else each for each in letters)
    return " ".join("".join(spaced).split()) or name


def stem(folded_words: list[str]) -> list[str]:
    """English stems. A stemmer is cheap to make and unsafe to share between threads."""
    return Stemmer.Stemmer("english", 0).stemWords(folded_words)
