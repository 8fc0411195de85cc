"""English for the parts of a cluster's name."""

import re
from collections.abc import Sequence

from filmkin_core.text.origins import NATIONALITIES
from filmkin_core.text.words import SUBTITLE_BREAK, fold

DECADE = 10  # years

_CENTURY = 100
_LONGEST_TITLE = 40  # characters, before a subtitle is dropped

# Genres in the order in which English strings them together, each as it reads before another and as the last word.
_GENRES = {
    "history": ("historical", "history films"),
    "animation": ("animated", "animation"),
    "biography": ("biographical", "biopics"),
    "family": ("family", "family films"),
    "children": ("children's", "children's films"),
    "romance": ("romantic", "romances"),
    "music": ("music", "music films"),
    "sport": ("sports", "sports films"),
    "war": ("war", "war films"),
    "sci fi": ("sci-fi", "sci-fi"),
    "fantasy": ("fantasy", "fantasy"),
    "crime": ("crime", "crime films"),
    "action": ("action", "action"),
    "horror": ("horror", "horror"),
    "mystery": ("mystery", "mysteries"),
    "adventure": ("adventure", "adventures"),
    "comedy": ("comedy", "comedies"),
    "drama": ("", "dramas"),
    "thriller": ("thriller", "thrillers"),
    "western": ("western", "westerns"),
    "musical": ("musical", "musicals"),
    "film noir": ("noir", "noir"),
    "documentary": ("documentary", "documentaries"),
}
_ORDER = {genre: place for place, genre in enumerate(_GENRES)}
_KINDS = {genre: noun for genre, (_, noun) in _GENRES.items()} | {
    "anime": "anime",
    "sci-fi": "sci-fi",
    "epic": "epics",
    "farce": "farces",
    "giallo": "gialli",
    "noir": "noir",
    "parody": "parodies",
    "remake": "remakes",
    "satire": "satires",
    "sequel": "sequels",
    "tragedy": "tragedies",
    "whodunnit": "whodunnits",
}
_AFTER_THE_NOUN = ("based on ", "on the ")
_ROMAN_NUMERAL = re.compile(r"\bi+$")
_ENDS_IN_KIND = re.compile(rf"(?:\b|(?<=docu)|(?<=melo))({'|'.join(_KINDS)})$")


def nationality(country: str) -> str:
    return NATIONALITIES.get(fold(country), "").title() or country


def _modifier(genre: str) -> str:
    modifier, _ = _GENRES.get(fold(genre), (genre.lower(), ""))
    return modifier


def _noun(genre: str) -> str:
    _, noun = _GENRES.get(fold(genre), ("", f"{genre.lower()} films"))
    return noun


def of_genres(genres: Sequence[str]) -> str:
    """Films that have all of these genres: "romantic comedies"."""
    if not genres:
        return "films"
    *leading, last = sorted(genres, key=lambda genre: _ORDER.get(fold(genre), -1))
    phrase = " ".join([*map(_modifier, leading), _noun(last)])
    return phrase.strip().replace("comedy dramas", "comedy-dramas")


def of_keyword(keyword: str, genres: Sequence[str]) -> str:
    """Films that have this keyword. One that is no kind of film by itself takes a genre: "heist thrillers"."""
    keyword, kind = _ROMAN_NUMERAL.sub(lambda numeral: numeral[0].upper(), keyword.lower()), of_genres(genres[:1])
    if ending := _ENDS_IN_KIND.search(keyword):
        return keyword[: ending.start(1)] + _KINDS[ending[0]]
    if keyword.startswith(_AFTER_THE_NOUN):
        return f"{kind} {keyword}"
    return f"{keyword.removesuffix(' film')} {'films' if kind.endswith('films') else kind}"


def short_title(title: str) -> str:
    """A long title without its subtitle."""
    return title if len(title) <= _LONGEST_TITLE else re.split(SUBTITLE_BREAK, title)[0].removesuffix(" or")


def of_years(decades: range) -> str:
    """Such as 1980s, 1940s–50s or 1990s–2000s."""
    first, last = decades.start, decades.stop - DECADE
    if first >= last:
        return f"{first}s" if decades else ""
    in_one_century = first // _CENTURY == last // _CENTURY
    return f"{first}s–{last % _CENTURY if in_one_century else last}s"


def joined(*parts: str) -> str:
    """The parts that are not empty, as a phrase that starts with a capital."""
    phrase = " ".join(filter(None, parts))
    return phrase[:1].upper() + phrase[1:]
