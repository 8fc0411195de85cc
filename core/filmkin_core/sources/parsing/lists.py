"""Reading a list in plain text or Markdown, with a film to a line, as the rows of a table."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.dates import is_date
from filmkin_core.sources.parsing.statuses import status_in_words, status_of
from filmkin_core.sources.parsing.tables import TITLES, NumberedCells, heading
from filmkin_core.text.stars import cell_score

LIST_HEADER = ["title", "year", "imdb id", "rating", "date", "status", "comment", "section"]
MARKER = re.compile(r"\s*(?:[-*+–—]\s+|[•◦▪‣·]\s*|\d{1,6}[.)]\s+)")
MARKDOWN_HEADING = re.compile(r"#{1,6}\s+(.*)")

_BOX = re.compile(r"(\[[ xX]?\](?!\()|[☐☑☒✅✓✔❌✗])\ufe0f?\s*")
_RULE = re.compile(r"[-=_*\s]*|```.*")
_LINK = re.compile(r"\[([^\[\]]+)\]\((\w+://\S+)\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|__|[*_`])(?=\w)([^*_`]+)\1(?![\w*])|\[\[([^\[\]]+)\]\]")
_CROSSED_OUT = re.compile(r"~~([^~]+)~~")
_IMDB_ID = re.compile(r"[(\[]?(?:(?<!\S)\S*imdb\.com/\S*?)?\b(tt\d{7,9})\b\S*", re.I)
_YEAR = r"(?:18[7-9]|19\d|20[0-3])\d"
_BREAK = r"(?: [-–—|] |[—\t;]|[,:] |,(?=\d{4}\b))"
_STATED_SCORE = r"(?:\d{1,3}(?:[.,]\d\d?|½)? ?(?:(?:/|out of) ?(?:5|10|20|100)\b|stars?\b|[★⭐])|[★⭐][★⭐☆½\ufe0f]*)"
_DATE = r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{2,4}"
_LEADING_DATE = re.compile(rf"({_DATE})\b[\s:,|–—-]*")
_BRACKETED_YEAR = re.compile(rf"(?<=\S) ?[(\[]({_YEAR}(?: ?[-–] ?\d*)?)(?:[)\]]|, )")
_TRAILING_YEAR = re.compile(rf"(?<=\S) ({_YEAR})(?=$|{_BREAK}| {_STATED_SCORE})")
_PARTED_YEAR = re.compile(rf"(?<=\S){_BREAK} ?({_YEAR})(?=$|{_BREAK}|,| {_STATED_SCORE})")
_DASH = re.compile(r"(?<=\S) [-–—] ")
_OPINION = re.compile(
    rf"(?<=\S)(?:{_BREAK}| [(\[]?)(?={_STATED_SCORE}|{_DATE}|\*+$|[✅✓✔❌✗])"
    rf"|{_BREAK}(?=\d\d?(?:[.,]\d)?%?(?:$| [-–—|] ))"
)
_DETAIL = re.compile(rf"{_STATED_SCORE}|(?:{_DATE})\b|.+?(?=$|{_BREAK}|,(?!\d)|[()\]]| (?:{_STATED_SCORE}|{_DATE}))")
_BETWEEN_DETAILS = " \t-–—|;,:.()[]"
_DATE_LABEL = re.compile(r"(?:re)?(?:watched|seen)(?: on)?\s*", re.I)
_ALIGNMENT = 2  # spaces before the numbers of a list of hundreds
_LONGEST_PARSED = 2000  # characters of a line; the rest can only be a comment


@dataclass(frozen=True)
class _Style:
    """What most lines of a list have, so that one without it stands out."""

    marked: bool  # by a bullet, number or checkbox
    dated: bool  # by a year in brackets
    bare_years: bool  # as in `Heat 1995`
    dashed: bool  # as in `Heat - too long`

    @classmethod
    def of(cls, texts: Sequence[str]) -> "_Style":
        def most(*patterns: re.Pattern[str]) -> bool:
            return 2 * sum(any(each.search(text[:_LONGEST_PARSED]) for each in patterns) for text in texts) > len(texts)

        marked = 2 * sum(map(is_item, texts)) >= len(texts)
        return cls(
            marked, most(_BRACKETED_YEAR), most(_TRAILING_YEAR) and len(texts) > 1, most(_DASH) and len(texts) > 1
        )


def is_item(text: str) -> bool:
    return bool(MARKER.match(text) or _BOX.match(text.lstrip()))


def without_markup(text: str) -> str:
    text = _EMPHASIS.sub(lambda found: found[2] or found[3], _LINK.sub(r"\1", text))
    return re.sub(r"\\([|*_#\[\].!()-])", r"\1", text)


def list_rows(
    lines: Sequence[tuple[int, str]], skipped: list[str], is_title: Callable[[str], bool]
) -> Iterator[NumberedCells]:
    """Under LIST_HEADER. Lines that are taken for headings or remarks are added to `skipped`.

    `is_title` says whether the library has a film of this name, such as `Argentina, 1985`.
    """
    filled = [(line, text.strip()) for line, text in lines if not _RULE.fullmatch(text.strip())]
    indents = {line: len(text.expandtabs(4)) - len(text.expandtabs(4).lstrip()) for line, text in lines}
    numbers = {line for line, _ in filled}
    style = _Style.of([text for _, text in filled if not MARKDOWN_HEADING.match(text)])
    section, items = "", list[_ListLine]()
    for line, text in filled:
        runs_on = bool(items) and items[-1].number == line - 1 and indents[line] > items[-1].indent
        alone, first = not {line - 1, line + 1} & numbers, line - 1 not in numbers
        if found := MARKDOWN_HEADING.match(text):
            section = without_markup(found[1])
        elif not runs_on and _is_heading(text, style, alone, first):
            section = without_markup(text).rstrip(":")
            skipped.append(text)
        else:
            cells = _item(text, style, is_title) | {"section": section}
            items.append(_ListLine(line, text, indents[line], cells))
    for item in _films_in_outline(items, skipped, is_title):
        yield item.number, [item.cells.get(name, "") for name in LIST_HEADER]


class _ListLine(NamedTuple):
    number: int
    text: str
    indent: int
    cells: dict[str, str]

    @property
    def is_detailed(self) -> bool:
        """As only a film would be."""
        return bool(self.cells["title"]) and any(map(self.cells.get, ("year", "imdb id", "rating")))

    def holds(self, other: "_ListLine") -> bool:
        """Numbers that are aligned on the right are indented without being nested."""
        both_numbered = self.text[0].isdigit() and other.text[0].isdigit()
        return is_item(self.text) and other.indent > self.indent + both_numbered * _ALIGNMENT


def _films_in_outline(
    items: Sequence[_ListLine], skipped: list[str], is_title: Callable[[str], bool]
) -> list[_ListLine]:
    """What is indented under a film is a comment on it, unless it is a film too. What only holds films is a heading."""
    parents: list[_ListLine] = []
    headings, films = set(), []
    for item, following in zip_longest(items, items[1:]):
        while parents and not parents[-1].holds(item):
            parents.pop()
        parent = parents[-1] if parents else None
        if parent and parent.number in headings:
            item.cells["section"] = parent.cells["section"]
        if parent and parent.number not in headings and not item.is_detailed and not is_title(item.cells["title"]):
            _add_remark(parent, item)
            continue
        if following and item.holds(following) and _is_outline_heading(item, following, is_title):
            headings.add(item.number)
            skipped.append(item.text)
            item.cells["section"] = f"{item.cells['section']} {item.cells['title']}".strip()
        else:
            films.append(item)
        parents.append(item)
    return films


def _is_outline_heading(item: _ListLine, first: _ListLine, is_title: Callable[[str], bool]) -> bool:
    if item.is_detailed:
        return False
    return first.is_detailed or (is_title(first.cells["title"]) and not is_title(item.cells["title"]))


def _add_remark(film: _ListLine, remark: _ListLine) -> None:
    marker = MARKER.match(remark.text)
    text = without_markup(remark.text[marker.end() if marker else 0 :])
    if not film.cells.get("rating") and _kind(text) == "rating":
        film.cells["rating"] = text
    else:
        film.cells["comment"] = f"{film.cells['comment']}\n{text}".strip()


def _is_heading(text: str, style: _Style, alone: bool, first: bool) -> bool:
    """`first` is said of a line that starts a paragraph, and `alone` of one that is a whole paragraph."""
    if is_item(text) or _BRACKETED_YEAR.search(text[:_LONGEST_PARSED]) or _IMDB_ID.search(text[:_LONGEST_PARSED]):
        return False
    names_the_list = bool(status_in_words(text)) or heading(text).removeprefix("my").removesuffix("s") in TITLES
    return style.marked or text.endswith(":") or (alone and style.dated) or (first and names_the_list)


def _item(text: str, style: _Style, is_title: Callable[[str], bool]) -> dict[str, str]:
    cells = {}
    text, overflow = text[:_LONGEST_PARSED], text[_LONGEST_PARSED:]
    if marker := MARKER.match(text):
        text = text[marker.end() :]
    if box := _BOX.match(text):
        cells["status"], text = box[1], text[box.end() :]
    if _CROSSED_OUT.match(text):
        cells.setdefault("status", "crossed out")
        text = _CROSSED_OUT.sub(r"\1", text)
    if found := _IMDB_ID.search(text):
        cells["imdb id"] = found[1]
    text = _IMDB_ID.sub("", without_markup(text)).strip()
    if day := _LEADING_DATE.match(text):
        cells["date"], text = day[1], text[day.end() :]
    title, cells["year"], rest = _split_title(text, style)
    if cells["year"] and text.endswith(cells["year"]) and is_title(text):
        title, cells["year"], rest = text, "", ""
    cells["title"] = title.strip(" \t-–—|:,").removeprefix('"').removesuffix('"')
    cells |= _details(rest, cells)
    cells["comment"] += overflow
    return cells


def _split_title(text: str, style: _Style) -> tuple[str, str, str]:
    """The title, its year and what follows them."""
    year = _BRACKETED_YEAR.search(text) or _PARTED_YEAR.search(text)
    year = year or (_TRAILING_YEAR.search(text) if style.bare_years else None)
    opinion = _OPINION.search(text)
    if year and not (opinion and opinion.start() < year.start()):
        return text[: year.start()], year[1], text[year.end() :]
    if opinion:
        return text[: opinion.start()], "", text[opinion.end() :]
    last = re.fullmatch(rf"(.+?)(?:{_BREAK}| \()([\w' ]+)\)?", text)
    if last and status_in_words(last[2]):
        return last[1], "", last[2]
    if style.dashed and (dash := _DASH.search(text)):
        return text[: dash.start()], "", text[dash.end() :]
    return text, "", ""


def _details(rest: str, found: dict[str, str]) -> dict[str, str]:
    """A rating, a date and a status in any order, before or after a comment."""
    cells = dict(found)
    while (rest := rest.lstrip(_BETWEEN_DETAILS)) and (detail := _DETAIL.match(rest)):
        text = detail[0].strip()
        name = _kind(text)
        if name is None or cells.get(name):
            break
        cells[name] = _DATE_LABEL.sub("", text) if name == "date" else text
        rest = rest[detail.end() :]
    cells["comment"] = rest
    if not cells.get("rating") and (score := re.search(rf"{_STATED_SCORE}(?=[)\]]?$)", cells["comment"])):
        cells["rating"], cells["comment"] = score[0], cells["comment"][: score.start()].rstrip(" \t-–—|;,:([")
    if cells["comment"].count(")") > cells["comment"].count("("):
        cells["comment"] = cells["comment"].replace(")", "", 1)
    return cells


def _kind(detail: str) -> str | None:
    if cell_score(detail) or re.fullmatch(r"\d{1,3}([.,]\d\d?)?", detail):
        return "rating"
    if is_date(_DATE_LABEL.sub("", detail)):
        return "date"
    return "status" if not values.is_blank(detail) and status_of(detail) else None
