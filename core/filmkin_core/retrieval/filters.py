"""The filters that can be put on an answer."""

from collections.abc import Iterable, Sequence

import numpy as np

from filmkin_core.catalogue import Catalogue, Facet
from filmkin_core.request import Asker, Fact, Filter
from filmkin_core.text.genres import GENRES
from filmkin_core.text.origins import ORIGINS
from filmkin_core.text.words import fold

WATCHLISTS = "watchlists"  # the kind of filter that asks for those of everyone who is watching
_ROLE_WORDS = {"directors": "directed by", "writers": "written by", "cast": "starring"}
_MAINSTREAM = 0.8  # the best-known films hold this share of all popularity; the rest are little seen
_ACCLAIMED = 0.75  # the quantile of consensus, among those, from which a film is well loved

_GENRES = Fact("genres", lambda c: c.genres.first >= 0)
_LANGUAGES = Fact("languages", lambda c: c.languages.first >= 0)
_COUNTRIES = Fact("countries", lambda c: c.countries.first >= 0)
_ORIGINS = Fact("countries or languages", lambda c: _COUNTRIES.known(c) | _LANGUAGES.known(c))
_YEARS = Fact("years", lambda c: c.year > 0)
_RUNTIMES = Fact("runtimes", lambda c: c.runtime > 0)
_POPULARITY = Fact("votes or reviews to tell how well known a film is", lambda c: c.popularity > 0)


def columns(facet: Facet, names: Iterable[str]) -> list[int]:
    return [column for column in map(facet.number, names) if column >= 0]


def carrying(facet: Facet, wanted: Sequence[int] | np.ndarray) -> np.ndarray:
    """Whether each film carries any of the columns."""
    chosen = np.zeros(len(facet.names), bool)
    chosen[wanted] = True
    entries = np.flatnonzero(chosen.take(facet.films.indices))
    if len(entries) > len(facet.first) / 20:  # then visiting every film is quicker
        return facet.films @ chosen.astype(np.float32) > 0
    found = np.zeros(len(facet.first), bool)
    found[np.searchsorted(facet.films.indptr, entries.astype(facet.films.indptr.dtype), "right") - 1] = True
    return found


def credited(catalogue: Catalogue, name: str, roles: Sequence[str]) -> np.ndarray:
    facets = [getattr(catalogue, role) for role in roles]
    return np.any([carrying(facet, columns(facet, [name])) for facet in facets], axis=0)


def _leading(facet: Facet, names: Iterable[str]) -> np.ndarray:
    """Whether each film lists one of the names first."""
    return np.isin(facet.first, columns(facet, names))


def genre(catalogue: Catalogue, word: str) -> Filter:
    """A genre by any of its names. Libraries that come from several sources may know it by more than one."""
    names = GENRES.get(word, [word])
    wanted = columns(catalogue.genres, names)
    label = catalogue.genres.names[wanted[0]] if wanted else names[0].title()
    return Filter("genre", label, word, lambda c, _: carrying(c.genres, wanted), _GENRES, (("genres", label),))


def person(name: str, roles: Sequence[str]) -> Filter:
    label = f"{_ROLE_WORDS[roles[0]]} {name}" if len(roles) == 1 else name
    text, credits = label if {*"\"',"}.isdisjoint(name) else fold(label), tuple((role, name) for role in roles)
    return Filter("person", label, text, lambda c, _: credited(c, name, roles), credits=credits)


def language(word: str) -> Filter:
    """Films that are mainly in a language."""
    names = ORIGINS[word][1] if word == "chinese" else [word]
    return Filter("origin", f"in {word.title()}", f"in {word}", lambda c, _: _leading(c.languages, names), _LANGUAGES)


def foreign() -> Filter:
    familiar = ["english", "none"]
    return Filter("origin", "foreign-language", "foreign", lambda c, _: ~_leading(c.languages, familiar), _LANGUAGES)


def origin(word: str) -> Filter:
    """Made there and mainly in its language, so that a co-production in English does not count.

    Where the language does not tell, the country must be listed first. A film that lacks one fact goes by the other.
    """
    countries, languages = ORIGINS.get(word, ([word], []))

    def test(c: Catalogue, _: Asker) -> np.ndarray:
        if not languages:
            return _leading(c.countries, countries)
        made = carrying(c.countries, columns(c.countries, countries)) | ~_COUNTRIES.known(c)
        silent = _leading(c.languages, ["none"]) | ~_LANGUAGES.known(c)
        return (made & _leading(c.languages, languages)) | (silent & _leading(c.countries, countries))

    start = "" if word in ORIGINS else "from "
    return Filter("origin", start + word.title(), start + word, test, _ORIGINS if languages else _COUNTRIES)


def years(first: int | None, last: int | None, inclusive: bool = False) -> Filter:
    """`inclusive` only words an open range differently: "since 2020" rather than "after 2019"."""
    if first is None:
        label = text = f"until {last}" if inclusive else f"before {(last or 0) + 1}"
    elif last is None:
        label = text = f"since {first}" if inclusive else f"after {first - 1}"
    elif first == last:
        label, text = str(first), f"from {first}"
    else:
        label, text = f"{first}–{str(last)[2:] if first // 100 == last // 100 else last}", f"from {first} to {last}"
    return Filter("year", label, text, lambda c, _: _within(c.year, first, last), _YEARS)


def minutes(least: int | None, most: int | None, inclusive: bool = False) -> Filter:
    if least is None:
        label = f"at most {most} min" if inclusive else f"under {(most or 0) + 1} min"
    elif most is None:
        label = f"at least {least} min" if inclusive else f"over {least - 1} min"
    else:
        label = f"{least}–{most} min"
    return Filter("runtime", label, label, lambda c, _: _within(c.runtime, least, most), _RUNTIMES)


def _within(values: np.ndarray, low: int | None, high: int | None) -> np.ndarray:
    return (values >= (low or 0)) & (values <= (np.iinfo(values.dtype).max if high is None else high))


def stars(least: float) -> Filter:
    """By the crowd's average where there is one, since that is the figure people know."""

    def test(c: Catalogue, asker: Asker) -> np.ndarray:
        return np.where(np.isnan(c.average), asker.consensus, c.average) >= np.float32(least)

    label = f"at least {round(least, 2):g} stars"
    return Filter("stars", label, label, test)


def watchlists(everyones: bool = False) -> Filter:
    """On the user's or a guest's, or else on all of them."""

    def test(catalogue: Catalogue, asker: Asker) -> np.ndarray:
        listed = [_only(catalogue, rows) for rows in asker.watchlists or [asker.history.watchlist]]
        return (np.logical_and if everyones else np.logical_or).reduce(listed)

    return Filter(WATCHLISTS, "on your watchlists", "on our watchlists", test)


def watchlist() -> Filter:
    return Filter("watchlist", "on your watchlist", "on my watchlist", lambda c, who: _only(c, who.history.watchlist))


def films(label: str, text: str, rows: Sequence[int]) -> Filter:
    return Filter("films", label, text, lambda c, _: _only(c, rows))


def _only(catalogue: Catalogue, rows: Sequence[int] | np.ndarray) -> np.ndarray:
    chosen = np.zeros(len(catalogue), bool)
    chosen[np.asarray(rows, int)] = True
    return chosen


def popular() -> Filter:
    return Filter("popularity", "well known", "well known", lambda c, _: _mainstream(c), _POPULARITY)


def hidden_gems() -> Filter:
    """Little seen, and well loved by those who have seen them."""

    def test(c: Catalogue, asker: Asker) -> np.ndarray:
        little_seen = ~_mainstream(c) & _POPULARITY.known(c)
        if not little_seen.any():
            return little_seen
        return little_seen & (asker.consensus >= np.quantile(asker.consensus[little_seen], _ACCLAIMED))

    return Filter("popularity", "hidden gems", "hidden gems", test, _POPULARITY)


def _mainstream(catalogue: Catalogue) -> np.ndarray:
    """The least-known films are never among them, however many tie for that."""
    popularity = np.sort(catalogue.popularity)
    held = popularity.cumsum(dtype=np.float64)
    beyond = popularity[(held >= (1 - _MAINSTREAM) * popularity.sum(dtype=np.float64)) & (popularity > popularity[:1])]
    return catalogue.popularity >= beyond.min(initial=np.inf)
