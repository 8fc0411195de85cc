"""Reading several films in one breath: "Speed and Twister last night", "Drive on Friday, 4 stars, then Up today"."""

import re
from dataclasses import replace

from filmkin_core.chat import arguments, namesakes
from filmkin_core.chat.context import Context
from filmkin_core.chat.viewings.details import Details, TitleAndDetails, exact_cut, read
from filmkin_core.errors import FilmkinError

_LONGEST = 300  # characters
_MOST_JOINS = 12
_JOIN = re.compile(
    r"[,;.]? (?P<word>(?:and )?then|and|&|followed by) (?:(?:i |we )?(?:also )?(?:watched|saw) )?|[,;] ", re.IGNORECASE
)
_BOTH = re.compile(r",? (?:both|each)\b", re.IGNORECASE)


def parts(context: Context, text: str) -> list[TitleAndDetails]:
    """Empty unless the text is nothing but two or more films, each with any details of its own."""
    if len(text) > _LONGEST or not 0 < len(_JOIN.findall(text)) <= _MOST_JOINS:
        return []
    found = _split(context, _BOTH.sub(",", text)) if not _film(context, text) else []
    is_sure = all(_is_surely_a_film(context, each, is_first=each is found[0]) for each in found)
    return found if len(found) > 1 and is_sure else []


def as_rewatches(text: str, found: list[TitleAndDetails]) -> str:
    """With "again" after each title."""
    done = ""
    for each in found:
        before, title, text = text.partition(each.title)
        done += f"{before}{title} again"
    return done + text


def _film(context: Context, text: str) -> TitleAndDetails | None:
    cut = exact_cut(context, text)
    return cut if cut and not cut.details.words else None


def _split(context: Context, text: str) -> list[TitleAndDetails]:
    """The longest first title wins, as in "Harold and Maude and Heat"."""
    if only := _film(context, text):
        return [only]
    for join in reversed(list(_JOIN.finditer(text))):
        if (first := _film(context, text[: join.start()])) and (others := _split(context, text[join.end() :])):
            return [first, *others] if join["word"] or _is_a_list(first.details, others) else []
    return []


def _is_a_list(first: Details, others: list[TitleAndDetails]) -> bool:
    """After a mere comma, a word such as "epic" is a review though it is also a title."""
    second = others[0].details
    return len(others) > 1 or bool(first.day and second.day) or bool(first.stars and second.stars)


def _is_surely_a_film(context: Context, cut: TitleAndDetails, is_first: bool) -> bool:
    """A bare word in lower case may be an opinion, as in "5 stars and perfect"."""
    if arguments.is_reference(title := cut.title):
        return False
    is_marked = is_first or not title.islower() or cut.details.says_more_than_words
    is_known = namesakes.is_well_known(context, arguments.film_to_read(context, title))
    return (is_marked and is_known) or arguments.is_surely_a_title(context, title)


def viewings(context: Context, text: str) -> list[tuple[int, Details]]:
    """The row and the details of each film. A day that is said once is the day of them all."""
    if not (found := parts(context, text)):
        return []
    told = [each.details for each in found]
    *earlier, last = told
    if _BOTH.search(text):
        told = [read(f"{each.rest}, {found[-1].rest}") if each is not found[-1] else last for each in found]
    elif all(each == Details(rewatch=each.rewatch) for each in earlier):
        if last.stars is not None:
            raise FilmkinError("Nothing was saved. Put the stars after each film, or say “both 4 stars”.")
        told = [replace(last, rewatch=each.rewatch) for each in told]
    days = {each.day for each in told} - {""}
    if (len(days) > 1 and not all(each.day or each.vague for each in told)) or any(each.words for each in told):
        raise FilmkinError("Nothing was saved. Put the day and the stars after each film.")
    day, cleared = next(iter(days), ""), told[0].cleared | last.cleared
    told = [each if each.day or each.vague else replace(each, day=day, cleared=cleared) for each in told]
    return [(arguments.film(context, each.title), said) for each, said in zip(found, told, strict=True)]
