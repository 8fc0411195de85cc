"""Reading one cell. A cell that makes no sense raises ValueError, with the reason."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from filmkin_core.records import MAX_LIST_NAME, MAX_REVIEW
from filmkin_core.text.facts.age_ratings import usual_spelling
from filmkin_core.text.genres import IMPORTED_GENRES
from filmkin_core.text.phrases import unused_name
from filmkin_core.text.words import fold, printable

MAX_TITLE = 1000
_BLANKS = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "none", "unknown", "tba", "tbd", "\\n"}
_BREAK = re.compile(r"<br\s*/?>|</?(?:p|blockquote|li)>", re.I)
_TAG = re.compile(r"</?(?:a|b|i|u|s|em|strong|span|del|ul|ol|cite|sup|sub)(?:\s+[\w-]+=[^<>]*)?>", re.I)
_ENTITY = re.compile(r"&#?\w+;")
_RESPELT_NUMBER = re.compile(
    r"\d{3,12}[.,]0{1,2}|\d{4,12}\.0+|\d([.,]\d{1,20})?[eE]\+0?\d", re.ASCII
)  # 1917.0, 1.917E+03
_CONTROLS = bytes([*range(9), *range(11, 32), 127])
_YES = {
    *("yes", "y", "yep", "yeah", "true", "t", "1", "1.0", "x", "[x]", *"✓✔✅☑☒♥❤"),
    *("wahr", "vrai", "verdadero", "ja", "oui", "si", "sí", "sì", "sim", "tak", "да"),
}
_NO = {
    *("no", "n", "nope", "false", "f", "0", "0.0", "[]", "[ ]", *"☐❌✗✘✕✖"),
    *("falsch", "faux", "falso", "nein", "nee", "nej", "nei", "non", "não", "nie", "нет"),
}

T = TypeVar("T")


def read_or_none(read: Callable[[str], T], cell: str) -> T | None:
    """For a cell that is not worth the loss of its row."""
    try:
        return read(cell)
    except ValueError:
        return None


def shown(cell: object) -> str:
    """A cell as a message quotes it."""
    return repr(str(cell).strip()[:40])


def is_blank(cell: str) -> bool:
    return cell.strip().lower() in _BLANKS


def line(cell: str) -> str:
    """Text on one line."""
    if cell.isascii() and cell.isprintable() and "  " not in cell:
        return cell.strip()
    return unicodedata.normalize("NFC", " ".join(printable(" ".join(cell.split())).split()))


def title(cell: str) -> str:
    if (text := line(cell)) in ("", "-", "–", "—"):
        raise ValueError("it has no title")
    if len(text) > MAX_TITLE:
        raise ValueError(f"its title is past the limit of {MAX_TITLE:,} characters")
    if text[0].isdigit() and _RESPELT_NUMBER.fullmatch(text) and not (number := Decimal(text.replace(",", "."))) % 1:
        return str(int(number))
    return text


def list_name(cell: str) -> str:
    return line(cell)[:MAX_LIST_NAME].strip() or "unnamed"


def list_description(cell: str) -> str:
    return prose(cell)[:MAX_REVIEW]


def distinct_names(names: Iterable[str]) -> list[str]:
    """Services let two lists have one name."""
    distinct: dict[str, None] = {}
    for name in names:
        distinct[unused_name(name, distinct)] = None
    return list(distinct)


def prose(cell: str) -> str:
    """Text that keeps its line breaks."""
    if "\r" in cell:
        cell = cell.replace("\r\n", "\n").replace("\r", "\n")
    # For ASCII this equals `printable`, and is many times quicker.
    return cell.encode().translate(None, _CONTROLS).decode() if cell.isascii() else printable(cell)


def review(cell: str) -> str:
    if len(text := prose(cell)) > MAX_REVIEW:
        raise ValueError(f"its review is past the limit of {MAX_REVIEW:,} characters")
    return text


def without_html(cell: str) -> str:
    """Only real tags and entities go, so that `<3` and `R&D` stay."""
    if "<" in cell:
        cell = re.sub(r"\n{3,}", "\n\n", _TAG.sub("", _BREAK.sub("\n", prose(cell))))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell) if "&" in cell else cell


def names(cell: str, separator: str = "|", limit: int | None = None) -> str:
    """A list as the store keeps it."""
    listed = dict.fromkeys(map(str.strip, line(cell).replace(separator, "|").split("|")))
    return "|".join([name for name in listed if name and name not in ("N/A", "\\N", "NULL")][:limit])


def people(cell: str, limit: int | None = None) -> str:
    """Names that commas separate."""
    return names(re.sub(r",\s*(Jr|Sr)\b", r" \1", cell), ",", limit)


@lru_cache(maxsize=4096)
def genres(cell: str, only_known: bool = False) -> str:
    """Under one set of names, whatever the source calls them."""
    listed = (name.strip() for name in re.split("[|,;/]", cell) if not is_blank(name))
    known = (IMPORTED_GENRES.get(fold(name), [] if only_known else [name]) for name in listed)
    return names("|".join(genre for each in known for genre in each))


@lru_cache(maxsize=256)
def age_rating(cell: str) -> str:
    """In its usual spelling, if Filmkin knows it."""
    return "" if is_blank(cell) else usual_spelling(line(cell))


@lru_cache(maxsize=4096)
def awards(cell: str) -> str:
    """A list, or IMDb's summary: `Won 1 Oscar, 4 wins & 2 nominations total`."""
    counted_apart = re.sub(r"(?:[,.]| &|\. Another) (?=\d+ (?:win|nomination))", "|", line(cell))
    return names(re.sub(r"^Awards\||(?: total)?\.?$", "", counted_apart))


def tags(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(line, cell.split(","))))


def number(cell: str, what: str) -> float | None:
    """With a decimal point or comma."""
    if is_blank(cell):
        return None
    cell = unicodedata.normalize("NFKC", cell)
    if not re.fullmatch(r"\+?(\d{1,12}([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?", text := cell.strip().lstrip("'")):
        raise ValueError(f"{shown(cell)} is not {what}")
    return float(text.replace(",", "."))


def count(cell: str, what: str) -> int | None:
    """A whole number, perhaps with its thousands set apart."""
    if cell.isdecimal() and len(cell) < 13:
        return int(cell)
    if grouped := re.fullmatch(r"(\d{1,3}([,.'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,]0+)?", cell.strip()):
        cell = grouped[1].replace(grouped[2], "")
    if (value := number(cell, what)) is not None and (value % 1 or value >= 1e12):
        raise ValueError(f"{shown(cell)} is not {what}")
    return None if value is None else int(value)


@lru_cache(maxsize=4096)
def year(cell: str) -> int | None:
    """From a year or a whole date."""
    found = re.findall(r"(?<!\d)(?:18[7-9]|19\d|20\d)\d(?!\d)", cell)
    value = int(found[0]) if found else count(cell, "a year")
    if value and not 1800 <= value < 2100:
        raise ValueError(f"{shown(cell)} is not a year")
    return value or None


@lru_cache(maxsize=4096)
def minutes(cell: str) -> int | None:
    text = cell.strip().lower()
    if timed := re.fullmatch(r"(\d\d?) ?(?:h[a-z]*|:) ?(\d\d?)?(?: ?m[a-z]*|:00)?", text):
        return int(timed[1]) * 60 + int(timed[2] or 0)
    return count(re.sub(r" ?m(in[a-z]*)?\.?$", "", text), "a running time") or None


def imdb_id(cell: str) -> str:
    """From an id, an address, or the digits alone (but not a rating); blank if there is none."""
    found = re.search(r"(?:\btt|^(?=\d{3}))0*([1-9]\d{0,8})(?:\.0+$|/|$|\?)", cell.strip().lower())
    return f"tt{found[1]:0>7}" if found else ""


def key(cell: str) -> str:
    """An id, without what a spreadsheet adds to it."""
    text = line(cell)
    if re.fullmatch(r"[tT]{2}\d{7,9}", text):
        return text.lower()
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)


def flag(cell: str) -> bool | None:
    word = cell.strip().lower().removesuffix("\ufe0f")
    if word in _YES:
        return True
    if word in _NO:
        return False
    if not is_blank(word):
        raise ValueError(f"{shown(cell)} is not yes or no")
    return None
