"""Names each node of the tree by what sets its films apart: "Hayao Miyazaki · Japanese animated fantasy"."""

import math
import re
from collections.abc import Iterator
from itertools import chain, combinations, count, pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering import phrases
from filmkin_core.clustering.features import LARGEST, incidence, membership

ROOT_NAME = "All films"

_LEAST_SHARE = {
    "genres": 0.2,
    "keywords": 0.5,
    "countries": 0.25,
    "languages": 0.7,
    "directors": 0.2,
    "writers": 0.5,
    "cast": 0.5,
}
_ROLES = {"directors": 1.6, "cast": 1.0, "writers": 1.05}  # how readily a film is known by each
_USUAL = 0.4  # an origin or era that this share of all films have goes without saying
_TITLE_WORDS = re.compile(r"(?:The |An? )?([^,(]*)")


class _Trait(NamedTuple):
    name: str
    column: int
    share: float  # of the node's films, the better known counting for more
    films: int
    usual: float  # the share of all films


_Traits = dict[str, list[_Trait]]  # by facet, the largest share first


def name_nodes(catalogue: Catalogue, labels: np.ndarray, parents: np.ndarray) -> list[str]:
    """A distinct name for each node."""
    under = _films_under(labels, parents)
    shares = _shares(under, catalogue.fame)
    found = {facet: _traits(catalogue, facet, under, shares) for facet in _LEAST_SHARE}
    by_decade = np.bincount(_decades(catalogue.year)) / len(catalogue)
    clusters, choices = labels.max() + 1, []
    for node, (start, stop) in enumerate(pairwise(shares.indptr.tolist())):
        traits = {facet: found[facet][node] for facet in found}
        films = shares.indices[start:stop]
        order = np.lexsort((films, -catalogue.fame[films]))
        its_shares = shares.data[start:stop][order]
        choices.append(_choices(catalogue, films[order], its_shares, by_decade, traits, node < clusters))
    choices[-1] = chain([ROOT_NAME], choices[-1])
    names: dict[str, int] = {}
    widest_first = clusters + np.argsort(np.diff(under.indptr)[clusters:], kind="stable")[::-1]
    for node in [*range(clusters), *widest_first.tolist()]:  # the earlier get the plainer names
        names[next(name for name in choices[node] if name not in names)] = node
    return sorted(names, key=names.__getitem__)


def _films_under(labels: np.ndarray, parents: np.ndarray) -> csr_array:
    """Nodes × films, all ones."""
    nodes = len(parents)
    up = csr_array((np.ones(nodes - 1, np.float32), (parents[:-1], np.arange(nodes - 1))), (nodes, nodes))
    under = level = eye_array(nodes, labels.max() + 1, dtype=np.float32, format="csr")
    while (level := up @ level).nnz:
        under = under + level
    return under @ membership(labels).sign()


def _shares(under: csr_array, fame: np.ndarray) -> csr_array:
    """Each film's share in a node's name. Where the films are few enough to list, the better known count for more."""
    sizes, shares = np.diff(under.indptr), under.copy()
    shares.data = np.where(np.repeat(sizes <= LARGEST, sizes), (1 + fame[under.indices]) ** 0.4, 1)
    shares.data /= np.repeat(np.add.reduceat(shares.data, under.indptr[:-1]), sizes)
    return shares


def _traits(catalogue: Catalogue, facet: str, under: csr_array, shares: csr_array) -> list[list[_Trait]]:
    """For each node, the facet's names that many of its films have."""
    names, having = getattr(catalogue, facet).names, incidence(catalogue, facet)
    usual = (np.bincount(having.indices) / len(catalogue)).tolist()
    share, films = shares @ having, under @ having  # of one layout, as their factors are
    places = np.flatnonzero(share.data >= _LEAST_SHARE[facet] - 1e-4)
    places = places[np.argsort(-share.data[places], kind="stable")]
    parts = share.tocoo().row, share.indices, share.data, films.data
    traits: list[list[_Trait]] = [[] for _ in range(shares.shape[0])]
    for node, column, its_share, its_films in zip(*(part[places].tolist() for part in parts), strict=True):
        traits[node].append(_Trait(names[column], column, its_share, int(its_films), usual[column]))
    return traits


def _choices(
    catalogue: Catalogue,
    films: np.ndarray,
    shares: np.ndarray,
    by_decade: np.ndarray,
    traits: _Traits,
    is_cluster: bool,
) -> Iterator[str]:
    """Names for these films, best known first, from the plainest name to ever more particular ones."""
    genres, era = _telling_genres(traits["genres"]), _era(catalogue.year[films], shares, 2 if is_cluster else 4)
    years = phrases.of_years(era) if by_decade[era.start // 10 : era.stop // 10].sum() < _USUAL else ""
    origin, kind = _origin(traits, is_cluster), _kind(genres, traits)
    origin = "" if origin.lower() in kind else origin
    titles = [catalogue.titles[film] for film in films[:LARGEST].tolist()]
    name = phrases.joined(years, origin, kind)
    if who := _series(titles, shares.tolist()) or _people(catalogue, films[0], traits):
        yield phrases.joined(who, "·", origin, kind)
        yield (name := phrases.joined(who, "·", years, origin, kind))
    elif not is_cluster:
        yield name
        others = [trait.name for trait in traits["genres"] if trait not in genres and trait.share >= 0.3]
        if len(genres) == 1:
            yield phrases.joined(years, origin, phrases.of_mixture(others[:2], genres[0].name))
    examples = [phrases.short_title(catalogue.titles[film]) for film in _typical(catalogue, films, genres, era)]
    for some in combinations(examples, 1 if is_cluster else 2):
        yield f"{name} like {' and '.join(some)}"
    yield from (f"{name} ({number})" for number in count(films[0] + 1))


def _typical(catalogue: Catalogue, films: np.ndarray, genres: list[_Trait], era: range) -> list[int]:
    """A few well-known films, first those that are of these genres and years."""
    wanted = {genre.column for genre in genres}

    def misfits(film: int) -> int:
        return len(wanted.difference(catalogue.genres.of_film(film).tolist())) + (int(catalogue.year[film]) not in era)

    return sorted(films[: 6 + len(films) // 50].tolist(), key=misfits)[:6]


def _series(titles: list[str], shares: list[float]) -> str:
    """The longest opening of a leading title that most of the films have in theirs, such as Star Trek."""
    lowered = [title.lower() for title in titles]
    for title in titles[:3]:
        words = _TITLE_WORDS.findall(title)[0].split()[:5]
        best, most = "", 0.0
        for length in range(1, len(words) + 1):
            opening = " ".join(words[:length]).rstrip(":") or ":"
            key = opening.lower()
            having = [share for each, share in zip(lowered, shares, strict=False) if _has_words(each, key)]
            if len(having) < 3 or sum(having) < max(0.6, 0.8 * most):
                break
            if words[length - 1][0].isupper() and (len(opening) > 4 or length == len(words)):
                best, most = opening, max(most, sum(having))
        if best:
            return f"The {best}" if f"The {best}" in titles else best
    return ""


def _has_words(title: str, words: str) -> bool:
    before, found, after = title.partition(words)
    return bool(found) and not before[-1:].isalpha() and not after[:1].isalpha()


def _people(catalogue: Catalogue, best_known: int, traits: _Traits) -> str:
    """Whoever is behind most of the films, or many and the best known. Or else two directors who are between them."""
    directors = [trait for trait in traits["directors"] if trait.films >= 2]
    known = [
        (t.share * weight, t.name)
        for role, weight in _ROLES.items()
        for t in traits[role]
        if t.films >= 3 and (t.share >= 0.6 or t.column in getattr(catalogue, role).of_film(best_known))
    ]
    strength, name = max(known, key=lambda pair: pair[0], default=(0, ""))
    if len(directors) > 1 and name in ("", directors[0].name):
        first, second = directors[:2]
        if second.share >= 0.7 * first.share and first.share + second.share >= 0.6:
            return f"{first.name} & {second.name}"
    return name if strength >= 0.55 else ""


def _origin(traits: _Traits, is_cluster: bool) -> str:
    countries, languages = traits["countries"], [t.name for t in traits["languages"] if t.usual < _USUAL]
    if not countries:
        return next((language for language in languages if language != "None"), "")
    least = max(0.7, 0.3 + sum(trait.share for trait in countries if trait.usual >= _USUAL))
    if countries[0].share >= least:
        return languages[0] if countries[0].name == "India" and languages else phrases.nationality(countries[0].name)
    unusual = [trait for trait in countries if trait.usual < _USUAL][:2]
    if not is_cluster and len(unusual) == 2 and sum(trait.share for trait in unusual) >= least:
        return " and ".join(phrases.nationality(trait.name) for trait in unusual)
    return ""


def _telling_genres(genres: list[_Trait]) -> list[_Trait]:
    """Up to two genres that most of the films have, the more nearly universal and the rarer first."""
    telling = sorted((t for t in genres if t.share >= 0.6), key=lambda t: t.share**3 * math.log(t.usual / 2))
    return telling[:2]


def _kind(genres: list[_Trait], traits: _Traits) -> str:
    names = [genre.name for genre in genres]
    if keywords := [trait for trait in traits["keywords"] if trait.films >= 3]:
        return phrases.of_keyword(min(keywords, key=lambda t: t.share**2 * math.log(t.usual)).name, names)
    if names or not traits["genres"]:
        return phrases.of_genres(names)
    return " and ".join(phrases.of_genres([genre.name]) for genre in traits["genres"][:2])


def _decades(years: np.ndarray) -> np.ndarray:
    return years.clip(0, 9999) // 10


def _era(years: np.ndarray, shares: np.ndarray, decades: int) -> range:
    """The shortest run of up to so many decades that holds nearly all of the films."""
    by_decade = np.bincount(_decades(years), shares)
    by_decade[0] = 0  # unknown
    for span in range(1, decades + 1):
        held = np.convolve(by_decade, np.ones(span))
        if held.max() >= 0.8:
            last = int(held.argmax())
            return range((last - span + 1) * 10, last * 10 + 10)
    return range(0)
