"""Telling a question after the names of /with from a password that was typed there too early.

It goes by the words alone. Trying them against the guest's password would let a host guess at it without limit.
"""

import re
from enum import Enum, auto

from filmkin_core.chat.context import Context
from filmkin_core.query.parse import Parse
from filmkin_core.text.english import word_set
from filmkin_core.text.lexicon import KINDS
from filmkin_core.text.words import fold

_LONGEST_PASSPHRASE = 8  # words
_ASKING = word_set("something anything film films movie movies flick watch recommend suggest surprise similar")
_NUMBER = r"\d{1,4}(?:[.,:]\d\d?)?(?:'?s|h|hrs?|m|mins?|st|nd|rd|th|yo|d|\+)?"  # 80s, 2h, 1.5, 21st
_PART = rf"(?:[^\W\d_]+(?:['’.][^\W\d_]+)*|{_NUMBER}|pg13|nc17)"
_EVERYDAY_TOKEN = re.compile(rf"[(\"“']*(?:{_PART}(?:[-–/,]{_PART})*|[-–&<>.,])[)\"”'’.,:;?!]*", re.IGNORECASE)


class Reading(Enum):
    QUESTION = auto()  # it asks for films in so many words, or holds a limit, a mood, a person or a likeness
    DOUBTFUL = auto()  # only words or a title that the library knows, such as "sunshine"
    SECRET = auto()


def reading_of(context: Context, text: str) -> Reading:
    if not text:
        return Reading.QUESTION
    if text.isdigit():  # a PIN, though it may also be a year or a title
        return Reading.SECRET
    search, tokens = context.model.search, text.split()
    parsed = search.parse(text, context.rows(context.listed))
    odd = [token for token in tokens if not _EVERYDAY_TOKEN.fullmatch(token)]
    unknown = [word for word in parsed.loose if not search.is_word(word)]
    asks = len(tokens) > _LONGEST_PASSPHRASE or not _ASKING.isdisjoint(map(fold, tokens))
    if not odd and (asks or (_names_a_kind(parsed) and not unknown)):
        return Reading.QUESTION
    is_mostly_words = 2 * max(len(odd), len(unknown)) < len(tokens)
    is_all_known = len(tokens) > 1 and not parsed.loose and bool(parsed.mentions)  # as "like Se7en" is
    return (
        Reading.DOUBTFUL
        if asks or is_mostly_words or is_all_known or _is_spaced_title(context, text)
        else Reading.SECRET
    )


def _names_a_kind(parsed: Parse) -> bool:
    request = parsed.request
    has_limits = request.filters or request.wishes or request.like or request.avoided
    return bool(has_limits) or not KINDS.isdisjoint(parsed.loose)


def _is_spaced_title(context: Context, text: str) -> bool:
    """With its spaces: "letmein" is a password."""
    found = context.model.search.find(text)
    return found.exact and fold(text) in fold(context.label(found.films[0]))
