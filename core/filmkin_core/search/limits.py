"""The limits that can be put on an answer. A film whose year or runtime is unknown never obeys a limit on it."""

from collections.abc import Iterable, Sequence

import numpy as np

from filmkin_core.catalogue import Catalogue, Facet
from filmkin_core.search.lexicon import GENRES, ORIGINS
from filmkin_core.search.request import Asker, Limit
from filmkin_core.text.words import fold

_ROLE_WORDS = {"directors": "directed by", "writers": "written by", "cast": "starring"}
_MAINSTREAM = 0.8  # the best-known films hold this share of all fame; the rest are little seen
_ACCLAIMED = 0.75  # the quantile of consensus from which a film is well loved


def columns(facet: Facet, names: Iterable[str]) -> list[int]:
    return [column for column in map(facet.number, names) if column >= 0]


def carrying(facet: Facet, wanted: Sequence[int] | np.ndarray) -> np.ndarray:
    """Whether each film carries any of the columns."""
    if not len(wanted):
        return np.zeros(facet.films.shape[0], bool)
    chosen = np.zeros(len(facet.names), np.float32)
    chosen[wanted] = 1
    return facet.films @ chosen > 0


def _leading(facet: Facet, names: Iterable[str]) -> np.ndarray:
    """Whether each film lists one of the names first."""
    return np.isin(facet.first, columns(facet, names))


def _unlisted(facet: Facet) -> np.ndarray:
    return np.diff(facet.films.indptr) == 0


def genre(catalogue: Catalogue, word: str) -> Limit:
    """A genre by any of its names. Libraries that come from several sources may know it by more than one."""
    wanted = columns(catalogue.genres, GENRES.get(word, [word]))
    label = catalogue.genres.names[wanted[0]] if wanted else GENRES.get(word, [word])[0].title()
    lacking = "" if catalogue.genres.names else "genres"
    return Limit("genre", label, word, lambda catalogue, _: carrying(catalogue.genres, wanted), lacking)


def language(catalogue: Catalogue, word: str) -> Limit:
    """Films that are mainly in a language."""
    names = ORIGINS["chinese"][1] if word == "chinese" else [word]
    lacking = "" if catalogue.languages.names else "languages"
    return Limit("origin", f"in {word.title()}", f"in {word}", lambda c, _: _leading(c.languages, names), lacking)


def foreign(catalogue: Catalogue) -> Limit:
    def test(catalogue: Catalogue, _: Asker) -> np.ndarray:
        return ~_leading(catalogue.languages, ["english", "none"]) & ~_unlisted(catalogue.languages)

    return Limit("origin", "foreign-language", "foreign", test, "" if catalogue.languages.names else "languages")


def origin(catalogue: Catalogue, word: str) -> Limit:
    """Made there and mainly in its language, so that a co-production in English does not count.

    Where the language does not tell, the country must be listed first. A film that lacks one fact goes by the other.
    """
    countries, languages = ORIGINS.get(word, ([word], []))

    def test(catalogue: Catalogue, _: Asker) -> np.ndarray:
        led = _leading(catalogue.countries, countries)
        if not languages:
            return led
        made = carrying(catalogue.countries, columns(catalogue.countries, countries)) | _unlisted(catalogue.countries)
        untold = _unlisted(catalogue.languages) | _leading(catalogue.languages, ["none"])
        return made & _leading(catalogue.languages, languages) | led & untold

    known = catalogue.countries.names or (languages and catalogue.languages.names)
    lacking = "" if known else "countries or languages" if languages else "countries"
    text = word if word in ORIGINS else f"from {word}"
    return Limit("origin", word.title() if word in ORIGINS else f"from {word.title()}", text, test, lacking)


def years(catalogue: Catalogue, first: int | None, last: int | None) -> Limit:
    if first is None or last is None:
        label = text = f"after {first - 1}" if first else f"before {(last or 0) + 1}"
    elif first == last:
        label, text = str(first), f"from {first}"
    else:
        label, text = f"{first}–{str(last)[2:] if first // 100 == last // 100 else last}", f"from {first} to {last}"
    lacking = "" if catalogue.year.any() else "years"
    return Limit("year", label, text, lambda catalogue, _: _within(catalogue.year, first, last), lacking)


def minutes(catalogue: Catalogue, least: int | None, most: int | None) -> Limit:
    if least is None or most is None:
        label = f"over {least - 1} min" if least else f"under {(most or 0) + 1} min"
    else:
        label = f"{least}–{most} min"
    lacking = "" if catalogue.runtime.any() else "runtimes"
    return Limit("runtime", label, label, lambda catalogue, _: _within(catalogue.runtime, least, most), lacking)


def _within(values: np.ndarray, low: int | None, high: int | None) -> np.ndarray:
    return (values >= max(low or 1, 1)) & (values <= (np.inf if high is None else high))


def stars(least: float) -> Limit:
    """By the crowd's average where there is one, since that is the figure people know."""

    def test(catalogue: Catalogue, asker: Asker) -> np.ndarray:
        return np.where(np.isnan(catalogue.average), asker.consensus, catalogue.average) >= np.float32(least)

    return Limit("stars", f"at least {least:g} stars", f"at least {least:g} stars", test)


def credited(catalogue: Catalogue, name: str, roles: Sequence[str]) -> np.ndarray:
    facets = [getattr(catalogue, role) for role in roles]
    return np.any([carrying(facet, columns(facet, [name])) for facet in facets], axis=0)


def person(name: str, roles: Sequence[str]) -> Limit:
    label = f"{_ROLE_WORDS[roles[0]]} {name}" if len(roles) == 1 else name
    return Limit(
        "person", label, fold(label) if '"' in name or "," in name else label, lambda c, _: credited(c, name, roles)
    )


def watchlist() -> Limit:
    return Limit(
        "watchlist", "on your watchlist", "on my watchlist", lambda c, asker: _only(c, asker.history.watchlist)
    )


def films(label: str, text: str, rows: Sequence[int] | np.ndarray) -> Limit:
    return Limit("films", label, text, lambda catalogue, _: _only(catalogue, rows))


def _only(catalogue: Catalogue, rows: Sequence[int] | np.ndarray) -> np.ndarray:
    chosen = np.zeros(len(catalogue), bool)
    chosen[np.asarray(rows, int)] = True
    return chosen


def popular(catalogue: Catalogue) -> Limit:
    lacking = "" if catalogue.fame.any() else "votes or reviews"
    return Limit("fame", "well known", "well known", lambda catalogue, _: _mainstream(catalogue), lacking)


def hidden_gems(catalogue: Catalogue) -> Limit:
    """Little seen, and well loved by those who have seen them."""

    def test(catalogue: Catalogue, asker: Asker) -> np.ndarray:
        little_seen = ~_mainstream(catalogue) & (catalogue.fame > 0)
        if not little_seen.any():
            return little_seen
        return little_seen & (asker.consensus >= np.quantile(asker.consensus[little_seen], _ACCLAIMED))

    lacking = "" if len(catalogue) and np.ptp(catalogue.fame) else "votes to tell the little seen by"
    return Limit("fame", "hidden gems", "hidden gems", test, lacking)


def _mainstream(catalogue: Catalogue) -> np.ndarray:
    if not len(catalogue):
        return np.zeros(0, bool)
    fame = np.sort(catalogue.fame)
    held = fame.cumsum(dtype=np.float64)
    least = fame[np.searchsorted(held, (1 - _MAINSTREAM) * held[-1])]
    return catalogue.fame > least if least == fame[0] else catalogue.fame >= least
