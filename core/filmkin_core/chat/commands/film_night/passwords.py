"""Telling a question after the names of /with from a password that was typed there too early.

It goes by the words alone. Trying them against the guest's password would let a host guess at it without limit.
"""

import re
from enum import Enum, auto

from filmkin_core.chat.context import Context
from filmkin_core.query.parse import Parse
from filmkin_core.text.english import word_set
from filmkin_core.text.lexicon import KINDS
from filmkin_core.text.words import words

_ASKING = word_set("something anything film films movie movies flick watch recommend suggest surprise similar")
_NUMBER = r"\d{1,4}(?:[.,:]\d\d?)?(?:'?s|h|hrs?|m|mins?|st|nd|rd|th|yo|d|\+)?"  # 80s, 2h, 1.5, 21st
_PART = rf"(?:[^\W\d_]+(?:['’.][^\W\d_]+)*|{_NUMBER}|pg13|nc17)"
_EVERYDAY_TOKEN = re.compile(rf"[(\"“']*(?:{_PART}(?:[-–/,]{_PART})*|[-–&<>])[)\"”'’.,:;?!]*", re.IGNORECASE)


class Reading(Enum):
    QUESTION = auto()  # it asks for films in so many words, or holds a limit, a mood, a person or a likeness
    DOUBTFUL = auto()  # only words or a title that the library knows, such as "sunshine"
    SECRET = auto()


def reading_of(context: Context, text: str) -> Reading:
    if not text:
        return Reading.QUESTION
    search = context.model.search
    parsed = search.parse(text, [])
    is_everyday = all(map(_EVERYDAY_TOKEN.fullmatch, text.split()))
    unknown = [word for word in parsed.loose if not search.is_word(word)]
    asks = not _ASKING.isdisjoint(words(text))
    if is_everyday and (asks or (_names_a_kind(parsed) and not unknown)):
        return Reading.QUESTION
    is_prose = is_everyday and not text.isdigit() and 2 * len(unknown) < len(words(text))
    return Reading.DOUBTFUL if is_prose or asks or search.find(text).exact else Reading.SECRET


def _names_a_kind(parsed: Parse) -> bool:
    """A year alone is also a PIN."""
    request = parsed.request
    limits = [each for each in request.filters + request.wishes if not each.text.split()[-1].isdigit()]
    return bool(limits or request.like or request.avoided or not KINDS.isdisjoint(parsed.loose))
