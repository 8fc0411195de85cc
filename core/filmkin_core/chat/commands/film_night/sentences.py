"""Sentences about film night: "what should ann and I watch", "pick one for me", "another"."""

import re
from typing import NamedTuple

from filmkin_core.chat.commands.film_night import guests, picking
from filmkin_core.chat.context import Context
from filmkin_core.query.parse import SHORT
from filmkin_core.replies import Reply
from filmkin_core.store.accounts import User
from filmkin_core.text.english import word_set
from filmkin_core.text.lexicon import CHATTER, EVERYDAY
from filmkin_core.text.words import fold, words

_LEAD = r"(?:(?:ok|okay|no|nah|hmm|fine|just|now|you|please|pls|can you|could you|(?:i|we) cant (?:decide|choose)) )*"
_ONE = r"(?: (?:me |us )?(?:one|(?:a|any) (?:random )?(?:one|film|movie)|something(?: random)?))?"
_HOW = r"(?: (?:for (?:me|us)|at random|randomly|(?:of|from) (?:these|those|them|(?:the|this|that) list)|please|then))*"
_PICK = re.compile(rf"{_LEAD}(?:(?:pick|choose|draw|decide){_ONE}|(?:a )?random (?:one|pick)){_HOW}")
_ANOTHER = re.compile(
    rf"{_LEAD}(?:(?:pick |draw |choose |try |give me )?(?:another|again|a different one)(?: one)?(?: please)?"
    r"|no|nope|nah|not (?:that|this)(?: one)?|something else|re ?roll)"
)

_LONGEST = 4 * SHORT  # words; a longer message is a post, whose names are not accounts'
_LONGEST_COMPANY = 8  # words
_AND_ME = re.compile(r",? (?:and|&) (?:i|me|myself)\b", re.IGNORECASE)  # follows the names
_NIGHT = r"(?:film|movie) night|watch(?:ing)?(?: (?:something|a film|a movie))?(?: tonight| together)?"
_ME_AND = re.compile(rf"\b(?:(?:me|myself)(?:,| and| &)|(?:{_NIGHT}) with) ", re.IGNORECASE)  # comes before them
_LAST_JOINT = re.compile(r"\b(?:for|to)\s*$", re.IGNORECASE)
_WHAT_TO_WATCH = re.compile(  # as it is left without the names
    r"^what (?:should|shall|can|could|do) (?:watch|see)(?: tonight| together)*\b[?,:.]* *", re.IGNORECASE
)
_PAST = re.compile(r"\b(?:(?:re)?watched|saw)\b", re.IGNORECASE)
_ONLY_COMPANY = word_set("what which should can could shall do would we both together im am are is whats")


class NamedGuests(NamedTuple):
    accounts: list[User]
    before: str  # the rest of the message
    after: str


def draw(context: Context, text: str) -> Reply | None:
    """None if the message is about something else."""
    if picking.is_drawing(context) and _ANOTHER.fullmatch(fold(text)):
        return picking.another(context)
    return picking.pick(context, "") if _PICK.fullmatch(fold(text)) and not _is_known_title(context, text) else None


def with_guests(context: Context, text: str) -> Reply | None:
    """None unless the message names other accounts as company. The rest of it is the question."""
    if context.user is None or len(text.split()) > _LONGEST or _PAST.search(text):
        return None
    named = _before_me(context, text) or _after_me(context, text)
    others = [user for user in dict.fromkeys(named.accounts) if user != context.user] if named else []
    if not named or not others or _is_known_title(context, text):
        return None
    question = " ".join(f"{_LAST_JOINT.sub('', named.before)} {named.after}".split())
    question = _WHAT_TO_WATCH.sub("", question)
    asks_more = not (CHATTER | _ONLY_COMPANY).issuperset(words(question))
    return guests.gather(context, others, question if asks_more else "", then=text)


def _before_me(context: Context, text: str) -> NamedGuests | None:
    """As in "ann, ben and I"."""
    if not (me := _AND_ME.search(text)):
        return None
    for word in list(re.finditer(r"\S+", text[: me.start()]))[-_LONGEST_COMPANY:]:
        users, rest = guests.leading_accounts(context, text[word.start() : me.start()])
        if not rest:
            return NamedGuests(users, text[: word.start()], text[me.end() :])
    return None


def _after_me(context: Context, text: str) -> NamedGuests | None:
    """As in "me and ann" and "film night with ann", but not where a name goes on, as in "with ben stiller"."""
    for me in _ME_AND.finditer(text):
        users, rest = guests.leading_accounts(context, text[me.end() :])
        follows_a_pause = text.removesuffix(rest).rstrip().endswith((",", ":", "?", "!", "."))
        if users and (follows_a_pause or (EVERYDAY | _ONLY_COMPANY).issuperset(words(rest)[:1])):
            return NamedGuests(users, text[: me.start()], rest)
    return None


def _is_known_title(context: Context, text: str) -> bool:
    found = context.model.search.find(text)
    return found.exact and context.model.search.titles.is_known(found.films[0])
