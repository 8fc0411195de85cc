"""The forms that one title takes."""

import re
import secrets
from collections.abc import Sequence

from filmkin_core.text.titles import IMPORTED_TITLES
from filmkin_core.text.words import SUBTITLE_BREAK, folded_bytes, words

_ARTICLES = "The|An?|L[aeo]s?|L'|Il|I|Gli|El|Une?|Una|Der|Die|Das|Den|Det|De|Het|Ein|Eine|En|Os?|As"
_MOVED_ARTICLE = re.compile(rf"^(.+?), ({_ARTICLES})($|:| \()", re.I)
_YEAR = re.compile(r"\s*[(\[]((?:18|19|20)\d\d)(?:[-–]\d*)?[)\]]$")
_BRACKETED = re.compile(r"([^()]+?)(?: \([^()]+\))*? \((?:a\.k\.a\. )?([^()]+)\)")
_LEADING_ARTICLE = re.compile(r"\W*(the|an?)\s", re.I)
_ALIAS = re.compile(r"\s+[(\[](?:a\.?k\.?a\.?:? )?|\s+(?:a\.k\.a\.?|aka) |\s+/\s+", re.I)  # what comes before one
_CREDIT = re.compile(r"(?!The |An? )(?:\S+ ){1,3}?(?:\S+(?:['’]s|s['’])|[Pp]resents:?) ")  # as in Monty Python's
_MOST_ALIASES = 4
_SUBTITLE = re.compile(rf"{SUBTITLE_BREAK}|,? or\b:? | (?=Part One$)")  # what one source has and another drops
_START = secrets.token_hex(8)  # a word that no title has


def article_first(title: str) -> str:
    """`Matrix, The` gives `The Matrix`."""
    if parts := _MOVED_ARTICLE.match(title):
        return f"{parts[2]}{'' if parts[2].endswith(chr(39)) else ' '}{parts[1]}{title[parts.start(3) :]}"
    return title


def dated(title: str, year: int | None) -> tuple[str, int | None]:
    """`Heat (1995)` gives Heat and 1995, unless another year is known."""
    found = _YEAR.search(title[-20:]) if title.endswith((")", "]")) else None
    if found and found[0] != title and year in (None, int(found[1])):
        return title.removesuffix(found[0]), int(found[1])
    return title, year


def split_original(title: str) -> tuple[str, str]:
    """`Postman, The (Postino, Il)` gives The Postman and Il Postino."""
    if (parts := _BRACKETED.fullmatch(title)) and not parts[1].lower().endswith((" or", "...")):
        return article_first(parts[1]), article_first(parts[2])
    return article_first(title), ""


def aliases(title: str) -> list[str]:
    """`Seven (a.k.a. Se7en)` gives Seven and Se7en. A single title gives none."""
    names = _ALIAS.split(title, _MOST_ALIASES)
    return [article_first(name.rstrip(")] ")) for name in names if name.rstrip(")] ")] if len(names) > 1 else []


def title_words(title: str) -> list[str]:
    """Without a leading English article, `and` or `&`, and with numbers as digits."""
    return IMPORTED_TITLES.normalise(words(article_first(title)))


def title_key(title: str) -> str:
    """Equal for the spellings of one title."""
    return title_keys([title])[0]


def title_keys(titles: Sequence[str]) -> list[str]:
    return list(map("".join, titles_words(titles))) if titles else []


def titles_words(titles: Sequence[str]) -> list[list[str]]:
    """A whole library's titles are folded as one text, which is quicker. A title of signs alone is its own word."""
    joined = "".join([f" {_START} {article_first(title) if ', ' in title else title}" for title in titles])
    folded, normalise = folded_bytes(joined).decode().split(_START)[1:], IMPORTED_TITLES.normalise
    return [normalise(each.split()) or [title] for each, title in zip(folded, titles, strict=True)]


def leading_article(title: str) -> str:
    """The English article that a title's key leaves out, if any."""
    found = _LEADING_ARTICLE.match(article_first(title) if ", " in title else title)
    return found[1].lower() if found else ""


def same_wording(one: str, other: str) -> bool:
    """Closer than equal keys: only case, accents, punctuation and the article's place may differ."""
    first, second = ("".join(words(article_first(each).replace("&", " and "))) for each in (one, other))
    return first == second


def short_titles(title: str) -> list[str]:
    """It without a subtitle, and a subtitle long enough to stand alone."""
    *before, last = _SUBTITLE.split(title)
    return [*main_titles(title), last] if before and last.count(" ") > 1 else main_titles(title)


def main_titles(title: str) -> list[str]:
    """What comes before each of its subtitles."""
    return [title[: found.start()] for found in _SUBTITLE.finditer(title) if found.start()][:3]


def own_titles(title: str) -> list[str]:
    """What comes after the name of its series, or of its maker."""
    ends = [found.end() for found in (*_SUBTITLE.finditer(title), _CREDIT.match(title)) if found]
    return [title[end:] for end in ends[:3] if title[end:]]
