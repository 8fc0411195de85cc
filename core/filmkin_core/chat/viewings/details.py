"""Reading what follows a film's title: "again on Friday, 4.5 stars, the diner scene is perfect"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from filmkin_core.chat import arguments, namesakes
from filmkin_core.chat.context import Context
from filmkin_core.chat.viewings.dates import leading_date, leading_vague_time
from filmkin_core.text.numbers import NUMBERS
from filmkin_core.text.words import tidied

_NUMBER = rf"(?:\d{{1,3}}(?:[.,]\d\d?)?|\.5|zero|{'|'.join(list(NUMBERS)[:10])})"
_HALF = r"(?: ?½| 1/2| (?:and|&) (?:a )?half| point five|-and-a-half)"
_GLYPHS = r"(?P<glyphs>(?:[★⭐]\ufe0f?){1,5}|\*{2,5})"
_AMOUNT = rf"(?:{_GLYPHS}|★ ?(?=\d)|)(?(glyphs)|(?P<number>{_NUMBER}))"  # ★★★★, ★ 4 or 4
_UNIT = r"(?P<unit>[ -]?(?:stars?\b|[★⭐*☆]+\ufe0f?))"
_OUT_OF = "(?:(?: ?/ ?| out of )(?P<out_of>5|10|five|ten)(?: stars)?)"
_SCORE = f"{_AMOUNT}(?P<half>{_HALF})?{_UNIT}?(?P<late_half> and a half)?{_OUT_OF}?"
_GIVING = (
    r"(?P<giving>(?:i(?:'d| would|'ll)? )?(?:gave|give|giving|rated?|rating:?)(?: it| that| this)? "
    r"|(?:it'?s |still )(?=an? ))?"
)
_STARS = re.compile(
    rf"{_GIVING}(?:(?:an? )?(?:solid|easy|strong|good|full) |an? )?(?:(?P<only_half>half a star|½)|{_SCORE})"
    r"(?: (?:from|for) me)?(?![\w/]|[-.]\d)",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"(?:[\s,;:.!()…–—]|-(?!\d)|(?:and|but|lol)\b)*", re.IGNORECASE)
_PAUSE = re.compile(r"\s*(?:[,;:.!()…–—\n-]|(?:and|but)\b|$)", re.IGNORECASE)
_CLAUSE_START = re.compile(r"(?:[,;.!…–—]| -|\band\b)\s+", re.IGNORECASE)
_END = re.compile(r"[\s.!)]*")
_LONGEST_SEARCHED = 1000  # characters of words, for stars that come after them

_AGAIN = r"(?:yet |once )?again|(?:as )?(?:an? )?re-?watch(?:ed)?(?: yes)?|for the (?:second|third|\w+th|2nd|3rd) time"
_FIRST_TIME = r"(?:for the |my |a )?first (?:time|watch|viewing)(?: ever)?|not? (?:a )?re-?watch|rewatch no"
_VENUES = "cinema|movies|movie theater|theater|theatre|pictures|imax|drive-in|home|plane|flight|train|tv|big screen"
_MEDIA = "netflix|mubi|prime|hulu|disney plus|dvd|blu-?ray|vhs|4k|3d|35mm|70mm"
_PLACE = f"(?:at|in|on) (?:the |a )?(?P<tag>(?:{_VENUES}|{_MEDIA})s?)"
_PERSON = r"(?:my |our |some |the (?=kids|family)|a (?=friend)|(?!(?:an?|the)\b))\w+"
_OTHER_PERSON = rf"(?:my |(?-i:(?=[A-Z][a-z])))\w+(?={_PAUSE.pattern}| on | last )"
_COMPANY = f"with ({_PERSON})(?: (?:and|&) ({_OTHER_PERSON}))?"


@dataclass(frozen=True)
class Details:
    """What was said of a viewing. Neither the stars nor the day have been checked, as this may be a wrong reading."""

    stars: float | None = None
    plainly_stars: bool = False  # more than a bare whole number
    day: str = ""  # as it was typed
    vague: str = ""  # a time that is no day, such as "years ago"
    rewatch: bool | None = None
    tags: tuple[str, ...] = ()
    cleared: frozenset[str] = frozenset()  # "stars", "date", "tags" or "review", after "no"
    words: str = ""

    @property
    def says_more_than_words(self) -> bool:
        return self != Details(words=self.words)


Found = tuple[Details, int] | None  # with the next detail, and the length of its text


def read(text: str) -> Details:
    """Details in any order, and then the user's own words, which may end in the stars."""
    text = re.sub(r"[^\S\n]+", " ", text).strip()
    plain = text.replace("’", "'")
    details, place = Details(), 0
    settled, settled_at = details, place  # a detail that runs on into words is the start of those
    while found := _next_detail(details, plain[(start := _skip(plain, place)) :]):
        is_verdict = found[0].stars != details.stars and (found[0].plainly_stars or start == 0)
        follows_title = details.stars is None and settled_at == place and not _PAUSE.match(plain, place)
        details, place = found[0], start + found[1]
        if is_verdict or follows_title or _PAUSE.match(plain, place):
            settled, settled_at = details, place
    words = text[_skip(plain, settled_at) :]
    return _with_late_stars(replace(settled, words=words))


def may_hold_stars(text: str) -> bool:
    """A quick test, which spares most messages a reading."""
    return bool(_STARS.search(tidied(text)))


def _skip(text: str, place: int) -> int:
    between = _BETWEEN.match(text, place)
    return between.end() if between else place


def _next_detail(details: Details, text: str) -> Found:
    return next(filter(None, (reader(details, text) for reader in _READERS)), None)


def _day(details: Details, text: str) -> Found:
    label = re.match(r"(?:date[:=]? ?|for |from |as watched )?", text, re.IGNORECASE)
    start = label.end() if label else 0
    if not details.day and (day := leading_date(text[start:])):
        return replace(details, day=day), start + len(day)
    if not details.vague and (vague := leading_vague_time(text)):
        return replace(details, vague=vague), len(vague)
    return None


def _stars(details: Details, text: str) -> Found:
    if details.stars is not None or not (found := _STARS.match(text)):
        return None
    number = (found["number"] or "0").casefold()
    value = NUMBERS.get(number) or float(number.replace(",", ".").replace("zero", "0"))
    value += len((found["glyphs"] or "").replace("\ufe0f", ""))
    value += 0.5 if found["half"] or found["late_half"] or found["only_half"] else 0
    is_bare = value % 1 == 0 and not any(found[part] for part in ("giving", "glyphs", "unit", "out_of"))
    if is_bare and not found[0][0].isdigit() and not _END.fullmatch(text, found.end()):  # "one of the best"
        return None
    stars = value / 2 if (found["out_of"] or "").casefold() in ("10", "ten") else value
    return replace(details, stars=stars, plainly_stars=not is_bare), found.end()


def _worded(wording: str, change: Callable[[Details, re.Match[str]], Details]) -> Callable[[Details, str], Found]:
    pattern = re.compile(rf"(?:{wording})(?![\w'])", re.IGNORECASE)
    return lambda details, text: (change(details, found), found.end()) if (found := pattern.match(text)) else None


def _tagged(details: Details, found: re.Match[str]) -> Details:
    return replace(details, tags=(*details.tags, *filter(None, map(str.strip, found["tag"].split(",")))))


def _accompanied(details: Details, found: re.Match[str]) -> Details:
    return replace(details, tags=(*details.tags, *(f"with {name}" for name in found.groups() if name)))


_READERS = (
    _worded(_AGAIN, lambda details, _: replace(details, rewatch=True)),
    _worded(_FIRST_TIME, lambda details, _: replace(details, rewatch=False)),
    _day,
    _stars,
    _worded(
        "no (?P<what>stars|date|tags|review)",
        lambda details, found: replace(details, cleared=details.cleared | {found["what"].casefold()}),
    ),
    _worded("(?:tags?[:=] ?|tags |tagged )(?P<tag>.{1,200})$", _tagged),
    _worded(_PLACE, _tagged),
    _worded(_COMPANY, _accompanied),
)


def _with_late_stars(details: Details) -> Details:
    """As in "loved it, 5 stars"."""
    words = details.words
    if details.stars is None and len(words) <= _LONGEST_SEARCHED:
        for gap in _CLAUSE_START.finditer(words):
            found = _stars(details, rest := words[gap.end() :].replace("’", "'"))
            if found and found[0].plainly_stars and _END.fullmatch(rest, found[1]):
                return replace(found[0], words=words[: gap.start()].rstrip(" ,"))
    return details


@dataclass(frozen=True)
class TitleAndDetails:
    title: str
    rest: str
    details: Details

    @property
    def quoted_title(self) -> str:
        """So that a command knows where it ends."""
        return self.title if arguments.is_reference(self.title) or '"' in self.title else f'"{self.title}"'


def cuts(text: str) -> list[TitleAndDetails]:
    """Each way to cut the text into a title and what is said after it. The best leaves the fewest words over."""
    if quoted := arguments.QUOTED.fullmatch(text):
        return [TitleAndDetails(f'"{quoted[1]}" {quoted[2] or ""}'.strip(), quoted[3], read(quoted[3]))]
    found = []
    for end in reversed(_title_ends(text)):
        title, rest = text[:end], text[end:]
        details = read(rest)
        is_marked = _PAUSE.match(rest) or re.search(r"\s\(?\d{4}\)?$", title) or arguments.is_reference(title)
        if is_marked or (details.says_more_than_words and _next_detail(Details(), rest.strip().replace("’", "'"))):
            found.append(TitleAndDetails(title, rest, details))
    return sorted(found, key=lambda cut: len(cut.details.words))


def _title_ends(text: str) -> list[int]:
    """After a word, but for its punctuation. In "Rocky, 4" the number is no part of the title."""
    ends = re.finditer(r"(?<!\S)[^\s★⭐]*\w[)!?]?(?=[^\w\s]*(?:\s|$))", text.partition("\n")[0])
    first = [word.end() for word in ends][: arguments.LONGEST_TITLE]
    return [end for end in first if not re.search(r"(?:[,;]| -) \d\d?$", text[:end])]


def exact_cut(context: Context, text: str, needs_stars: bool = False) -> TitleAndDetails | None:
    """The best cut whose title is that of a film, or refers to one. "Toy Story 3 March 2024" has two, and asks."""
    if needs_stars:
        exact = [cut for cut in cuts(text) if cut.details.stars is not None and _names_a_film(context, cut.title)]
    else:
        exact = [cut for cut in cuts(text) if _names_a_film(context, cut.title) and not _is_sequel(context, cut)]
    if not exact:
        return None
    best = exact[0]
    if not (best.title[-1].isdigit() and best.details.vague):
        return best
    rivals = [
        cut for cut in exact if (cut.details.stars, cut.details.words) == (best.details.stars, best.details.words)
    ]
    by_film = {arguments.film_to_read(context, cut.title): cut for cut in reversed(rivals)}
    return by_film[namesakes.one_of(context, list(reversed(by_film)))]


def _names_a_film(context: Context, title: str) -> bool:
    return arguments.is_reference(title) or context.model.search.find(title).exact


def _is_sequel(context: Context, cut: TitleAndDetails) -> bool:
    """The 2 of "Terminator 2" is no stars, though the whole title is longer."""
    is_bare = cut.details.stars and not cut.details.plainly_stars and not arguments.is_reference(cut.title)
    return bool(is_bare) and arguments.is_sequel(context, cut.title, cut.rest.split()[0].rstrip(",.!"))


def likeliest_cut(text: str) -> TitleAndDetails:
    """For a title that no film has: the shortest that leaves a day or stars, and the fewest words."""
    told = [cut for cut in cuts(text) if cut.details.plainly_stars or cut.details.day or cut.details.vague]
    whole = TitleAndDetails(text, "", Details())
    told = [cut for cut in told if cut.details.stars is None or cut.details.plainly_stars]
    return min(told, key=lambda cut: (len(cut.details.words), len(cut.title)), default=whole)


def film_and_details(context: Context, text: str) -> tuple[int, Details]:
    cut = exact_cut(context, text) or likeliest_cut(text)
    return arguments.film(context, cut.title), cut.details
