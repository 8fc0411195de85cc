"""Questions that draw on a list: "more like my Halloween list", "something short from my noir list"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from filmkin_core.chat.commands import asking
from filmkin_core.chat.commands.named_lists import running, showing
from filmkin_core.chat.commands.named_lists.names import NoSuchList, UserLists, unquoted
from filmkin_core.chat.commands.named_lists.syntax import ListCommand
from filmkin_core.chat.context import Context
from filmkin_core.chat.history import narrowing, own_lists
from filmkin_core.chat.history.listing import Listing
from filmkin_core.errors import FilmkinError
from filmkin_core.records import MAX_LIST_NAME
from filmkin_core.replies import Reply
from filmkin_core.retrieval import filters

_LONGEST = 400  # characters; a longer message only mentions a list
_ITS_FILMS = r"(?:(?:the (?:\w+ )?(?:films|movies|ones|stuff)|those|what'?s|what is|what i have) (?:on|in|from) )?"
_LIKE = r"(?:like|similar to|based on|inspired by|in the (?:vein|style|spirit) of|that (?:would )?fits?)"
_LEAD = re.compile(
    r"\b(?P<negated>(?:not|nothing|isn'?t|aren'?t) (?:already )?)?"
    rf"(?:(?P<like>{_LIKE}) {_ITS_FILMS}|(?:on|in|from|off) )(?P<owner>my|this|that|the) ",
    re.IGNORECASE,
)
_WATCHLIST = re.compile(r"(?:to.)?watch ?list\b", re.IGNORECASE)
_UNNAMED = re.compile(r"list\b(?! of | called | named )", re.IGNORECASE)
_CALLED = re.compile(r"list (?:of|called|named) ", re.IGNORECASE)
_LIST = re.compile(r" list\b", re.IGNORECASE)
_WORD = re.compile(r"[^\s,]+")


class MentionedList(NamedTuple):
    noun: str  # such as "noir list"
    listing: Listing
    end: int  # of its mention in the message


def answer(context: Context, lists: UserLists, text: str) -> Reply | None:
    for lead in _LEAD.finditer(text) if len(text) <= _LONGEST else ():
        try:
            if mentioned := _list_after(context, lists, lead):
                return _asked(context, lead, mentioned)
        except NoSuchList as error:
            return running.which_list(str(error), ListCommand(""), error.near)
    return None


def _list_after(context: Context, lists: UserLists, lead: re.Match[str]) -> MentionedList | None:
    """None for "on my watchlist" and "on this list", which the search and follow-ups understand."""

    def mentioned(key: str, end: int) -> MentionedList:
        noun = re.sub(r"(?i) list$", "", lists.name(key)) + " list"
        return MentionedList(noun, showing.listing_of(context, key), end)

    text, start = lead.string, lead.end()
    names = list(_names(text, start)) if lead["owner"].casefold() == "my" else []
    for name, end in reversed(names):
        if (key := lists.find(name)) is not None:
            return mentioned(key, end)
    if word := _WATCHLIST.match(text, start):
        return MentionedList("watchlist", own_lists.watchlist(context), word.end()) if lead["like"] else None
    if word := _UNNAMED.match(text, start):
        is_meant = lead["like"] and context.open_list in lists.headings
        return mentioned(str(context.open_list), word.end()) if is_meant else None
    for name, end in names[:1]:
        if lists.near(name) or (lead["like"] and " " not in name):
            return mentioned(lists.named(name, exact=False), end)
    return None


def _names(text: str, start: int) -> Iterator[tuple[str, int]]:
    """Each name that the text may give from here, as "NAME list" or "list of NAME", and where that ends."""
    if called := _CALLED.match(text, start):
        for word in _WORD.finditer(text, called.end(), called.end() + MAX_LIST_NAME):
            yield unquoted(text[called.end() : word.end()]), word.end()
    for word in _LIST.finditer(text, start):
        yield unquoted(text[start : word.start()]), word.end()


def _asked(context: Context, lead: re.Match[str], mentioned: MentionedList) -> Reply:
    noun, rows = mentioned.noun, mentioned.listing.rows.tolist()
    if not rows:
        raise FilmkinError(f"Your {noun} is empty.")
    before, after = lead.string[: lead.start()].strip(), lead.string[mentioned.end :].strip()
    is_of_its_films = not (lead["like"] or lead["negated"])
    if is_of_its_films and (
        reply := narrowing.narrow(context, mentioned.listing, f"of these, {before} {after}".strip(" ?"))
    ):
        return reply
    request = context.model.search.parse(f"{before or 'films'} {after}", rows).request
    if lead["like"] and not lead["negated"]:
        like = (*request.named, *request.like, *rows)
        return asking.answer(context, replace(request, named=(), like=like, liked_list=noun))
    on_list = filters.films(f"on your {noun}", f"on my {noun}", rows)
    wanted = on_list if is_of_its_films else on_list.negation()
    return asking.answer(context, replace(request, filters=(*request.filters, wanted)))
