"""Questions that draw on a list: "more like my Halloween list", "something short from my noir list"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from filmkin_core.chat.commands import asking
from filmkin_core.chat.commands.named_lists import running
from filmkin_core.chat.commands.named_lists.names import NoSuchList, UserLists, unquoted
from filmkin_core.chat.commands.named_lists.syntax import ListCommand
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.records import MAX_LIST_NAME
from filmkin_core.replies import Reply
from filmkin_core.retrieval import filters

_LONGEST = 400  # characters; a longer message only mentions a list
_ITS_FILMS = r"(?:(?:the (?:\w+ )?(?:films|movies|ones|stuff)|those|what'?s|what is|what i have) (?:on|in|from) )?"
_LIKE = r"(?:like|similar to|based on|inspired by|in the (?:vein|style|spirit) of|that (?:would )?fits?)"
_LEAD = re.compile(
    rf"\b(?P<negated>(?:not|nothing|isn'?t|aren'?t) (?:already )?)?"
    rf"(?:(?P<like>{_LIKE}) {_ITS_FILMS}|(?:on|in|from|off) )"
    r"(?P<owner>my|this|that|the) ",
    re.IGNORECASE,
)
_LIST = re.compile(r"(?:(?P<watchlist>watch ?list)|list)\b", re.IGNORECASE)


def answer(context: Context, lists: UserLists, text: str) -> Reply | None:
    for lead in _LEAD.finditer(text) if len(text) <= _LONGEST else ():
        try:
            found = _list_after(context, lists, lead)
        except NoSuchList as error:
            return running.which_list(str(error), ListCommand(""), error.near)
        if found:
            name, films, end = found
            return _asked(context, f"{text[: lead.start()]} films {text[end:]}", lead, name, context.rows(films))
    return None


def _list_after(context: Context, lists: UserLists, lead: re.Match[str]) -> tuple[str, list[int], int] | None:
    """What to call the list, its films, and where its mention ends. "On my watchlist" is a filter like any other."""
    text, start, is_mine = lead.string, lead.end(), lead["owner"].casefold() == "my"
    if (bare := _LIST.match(text, start)) and bare["watchlist"]:
        wanted = [film for film, record in context.records.items() if record.watchlist] if lead["like"] else None
        return None if wanted is None else ("watchlist", wanted, bare.end())
    if bare and text[bare.end() :].split()[:1] not in (["of"], ["called"], ["named"]):
        if not lead["like"] or context.open_list not in lists.headings:
            return None
        return _described(lists, context.open_list, bare.end())
    mentions = list(_mentions(text, start)) if is_mine else []
    for name, end in reversed(mentions):
        if (key := lists.find(name)) is not None:
            return _described(lists, key, end)
    for name, end in mentions[:1]:
        if not bare and not lists.is_watchlist(name) and (lists.near(name) or (lead["like"] and " " not in name)):
            return _described(lists, lists.named(name, exact=False), end)
    return None


def _mentions(text: str, start: int) -> Iterator[tuple[str, int]]:
    """Each name that the text may give from here, as "NAME list" or "list of NAME", and where that ends."""
    if called := re.compile(r"list (?:of|called|named) ", re.IGNORECASE).match(text, start):
        for word in re.compile(r"[^\s,]+").finditer(text, called.end(), called.end() + MAX_LIST_NAME):
            yield unquoted(text[called.end() : word.end()]), word.end()
    for word in re.compile(r" list\b", re.IGNORECASE).finditer(text, start):
        yield unquoted(text[start : word.start()]), word.end()


def _described(lists: UserLists, key: str, end: int) -> tuple[str, list[int], int]:
    name = lists.name(key)
    return name if name.casefold().endswith(" list") else f"{name} list", list(lists.items(key)), end


def _asked(context: Context, rest: str, lead: re.Match[str], name: str, rows: list[int]) -> Reply:
    """`rest` is the question without the list."""
    if not rows:
        raise FilmkinError(f"Your {name} is empty.")
    request = context.model.search.parse(rest, rows).request
    if lead["like"] and not lead["negated"]:
        like = (*request.named, *request.like, *rows)
        return asking.answer(context, replace(request, named=(), like=like, liked_list=name))
    on_list = filters.films(f"on your {name}", f"on my {name}", rows)
    on_list = on_list.negation() if lead["negated"] else on_list
    return asking.answer(context, replace(request, filters=(*request.filters, on_list)))
