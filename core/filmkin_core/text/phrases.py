"""Small phrases that several replies use."""

import itertools
import re
import shlex
from collections.abc import Container
from datetime import date, timedelta

EPOCH = date(1970, 1, 1)  # from which days are counted


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def starred(rating: float | None) -> str:
    return "no stars" if rating is None else f"★ {round(rating, 1):g}"


def readers(published: bool) -> str:
    """Who can read a review."""
    return "Everyone who uses this library can read it." if published else "Only you can read it."


def film_label(title: str, year: int | None) -> str:
    return f"{title} ({year})" if year else title


def format_list(names: list[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def sentence(text: str) -> str:
    """With a capital and a full stop, unless it ends in one already, as "Jr." does."""
    stop = "" if not text or text.rstrip('"”)').endswith((".", "!", "?", "…")) else "."
    return text[:1].upper() + text[1:] + stop


def sampled(names: list[str], most: int = 5) -> str:
    """The first few, and how many more there are."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def unused_name(name: str, used: Container[str]) -> str:
    """The name, with a number after it if need be."""
    numbered = (f"{name} ({number})" if number > 1 else name for number in itertools.count(1))
    return next(each for each in numbered if each not in used)


def quoted(text: str) -> str:
    """As one word of a command, for the chat and for a shell."""
    if re.fullmatch(r"[\w@%+=:,./-]+", text):
        return text
    return shlex.quote(text) if re.search(r'["$`!]|\\(\\|$)', text) else f'"{text}"'


def today() -> str:
    return date.today().isoformat()


def spelt_date(day: str) -> str:
    """An ISO date as Friday 3 March 2023."""
    parsed = date.fromisoformat(day)
    return f"{parsed:%A} {parsed.day} {parsed:%B %Y}"


def date_of(day: int | None) -> str | None:
    return None if day is None else (EPOCH + timedelta(day)).isoformat()
