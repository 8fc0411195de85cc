"""Names each group of films by what sets it apart: "Hayao Miyazaki · animated fantasy"."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

from filmkin_core.catalogue import Catalogue, Facet
from filmkin_core.clustering.features import membership

# Genres in the order in which English strings them together, each as it reads before another and as the last word.
_GENRES = {
    "animation": ("animated", "animation"),
    "history": ("historical", "history"),
    "biography": ("biographical", "biopics"),
    "family": ("family", "family films"),
    "children": ("children's", "children's films"),
    "romance": ("romantic", "romance"),
    "music": ("music", "music films"),
    "sport": ("sports", "sports films"),
    "war": ("war", "war films"),
    "sci-fi": ("sci-fi", "sci-fi"),
    "fantasy": ("fantasy", "fantasy"),
    "crime": ("crime", "crime films"),
    "action": ("action", "action"),
    "horror": ("horror", "horror"),
    "mystery": ("mystery", "mysteries"),
    "adventure": ("adventure", "adventures"),
    "comedy": ("comedy", "comedies"),
    "thriller": ("thriller", "thrillers"),
    "drama": ("drama", "dramas"),
    "western": ("western", "westerns"),
    "musical": ("musical", "musicals"),
    "film noir": ("noir", "noir"),
    "documentary": ("documentary", "documentaries"),
}
_GENRE_ORDER = {genre: place for place, genre in enumerate(_GENRES)}
_NATIONS = {"United Kingdom": "British", "Australia": "Australian", "Canada": "Canadian", "India": "Indian"}
_ROLES = {"directors": 1.2, "cast": 1.0, "writers": 0.9}  # how readily a film is known by each


class _Trait(NamedTuple):
    name: str
    share: float  # of the group's films
    usual: float  # share of all films


def name_nodes(catalogue: Catalogue, labels: np.ndarray, parents: np.ndarray) -> list[str]:
    """A distinct name for each node of the tree."""
    films = _films_under(labels, parents)
    shares = csr_array(films / films.sum(axis=1)[:, None])
    genres, keywords, languages, countries = (
        _traits(shares, facet, 0.5)
        for facet in (catalogue.genres, catalogue.keywords, catalogue.languages, catalogue.countries)
    )
    people = {role: _traits(shares, getattr(catalogue, role), 0.3) for role in _ROLES}
    choices = []
    for node, rows in enumerate(np.split(films.indices, films.indptr[1:-1])):
        kind = " ".join(filter(None, [_origin(languages[node], countries[node]), _kind(genres[node], keywords[node])]))
        who = _person({role: people[role][node] for role in _ROLES}, len(rows))
        choices.append(_choices(catalogue, rows, who, kind))
    choices[-1] = iter(["All films"])
    return _distinct(choices)


def _films_under(labels: np.ndarray, parents: np.ndarray) -> csr_array:
    nodes = len(parents)
    up = csr_array((np.ones(nodes - 1, np.float32), (parents[:-1], np.arange(nodes - 1))), (nodes, nodes))
    under = level = eye_array(nodes, labels.max() + 1, dtype=np.float32, format="csr")
    while (level := up @ level).nnz:
        under = under + level
    return under @ membership(labels).sign()


def _traits(shares: csr_array, facet: Facet, least: float) -> list[list[_Trait]]:
    usual = np.bincount(facet.films.indices) / facet.films.shape[0]
    found = (shares @ facet.films).tocoo()
    common = found.data >= least - 1e-4
    traits: list[list[_Trait]] = [[] for _ in range(shares.shape[0])]
    for node, column, share in zip(*(part[common].tolist() for part in (*found.coords, found.data)), strict=True):
        traits[node].append(_Trait(facet.names[column], share, usual[column]))
    return traits


def _person(roles: dict[str, list[_Trait]], films: int) -> str:
    found = [(t.share * _ROLES[role], t.name) for role in roles for t in roles[role] if t.share * films > 2.5]
    return max(found)[1] if found else ""


def _origin(languages: list[_Trait], countries: list[_Trait]) -> str:
    found = [t for t in languages if t.share >= 0.7 and t.usual < 0.4]
    found = found or [t._replace(name=_NATIONS[t.name]) for t in countries if t.share >= 0.7 and t.name in _NATIONS]
    return max(found, key=lambda t: t.share).name if found else ""


def _kind(genres: list[_Trait], keywords: list[_Trait]) -> str:
    telling = sorted(genres, key=lambda t: t.share**2 * np.log(t.usual))[:2]
    chosen = sorted((t.name.lower() for t in telling), key=lambda genre: _GENRE_ORDER.get(genre, -1))
    forms = [_GENRES.get(genre, (genre, genre)) for genre in chosen]
    return " ".join([*(form[0] for form in forms[:-1]), forms[-1][1]]) if forms else "films"


def _choices(catalogue: Catalogue, rows: np.ndarray, who: str, kind: str) -> Iterator[str]:
    name = f"{who} · {kind}" if who else kind[0].upper() + kind[1:]
    yield name
    name = f"{name} like {catalogue.titles[rows[catalogue.fame[rows].argmax()]]}"
    yield name
    yield from (f"{name} ({number})" for number in count(2))


def _distinct(choices: list[Iterator[str]]) -> list[str]:
    names = [next(each) for each in choices]
    uses, taken = Counter(names), set()
    for node, each in enumerate(choices):
        while uses[names[node]] > 1 or names[node] in taken:
            names[node] = next(each)
        taken.add(names[node])
    return names
