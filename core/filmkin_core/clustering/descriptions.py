"""Says what is true of each cluster: of most of its films, and of each of its three best known.

This is differential cluster labelling: a trait is telling if it is common in the cluster and rare in the library.
Traits are chosen one after another, each among the films that have all those before, so they are also true together.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product, takewhile
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from filmkin_core.catalogue import Catalogue, Facet
from filmkin_core.clustering import phrases
from filmkin_core.clustering.phrases import DECADE
from filmkin_core.numerics.linalg import group_indicator

BEST_KNOWN = 3  # films of a cluster, which must each have a trait

_MOST = 0.5  # more than this share of them must have it too
_SHARE_EXPONENT = 3  # how much a trait's share of the cluster counts against its rarity in the library
_LEAST_SUBJECT_FILMS = 3
_ERA_DECADES = (1, 2, 3)
_NAMED_BY_LANGUAGE = "India"  # which has a film industry for each language
_NO_LANGUAGE = "None"  # of a silent film
_ARTICLE = re.compile("^(The|An?) ")
_LEAST_SERIES_LETTERS = 5  # unless it is a whole title


class Description(NamedTuple):
    """What the films of a cluster or a branch have in common. Any part may be empty."""

    subject: str = ""  # a series or people
    keyword: str = ""
    genres: tuple[str, ...] = ()  # the most telling first
    mixture: tuple[str, ...] = ()  # where no one genre is true of the films, two of which either is
    origin: str = ""
    years: range = range(0)  # whole decades


def describe(catalogue: Catalogue, members: Sequence[np.ndarray]) -> list[Description]:
    """`members` are each cluster's films, best known first."""
    chooser = _TraitChooser(members)
    series = [chooser.series(catalogue.titles, cluster) for cluster in range(len(members))]
    may_have_people = np.array([not name for name in series]) & (chooser.sizes >= _LEAST_SUBJECT_FILMS)
    people = _people(catalogue, chooser, may_have_people)
    genres = chooser.names(catalogue.genres, 2)
    mixtures = [() if names else chooser.mixture(catalogue.genres, cluster) for cluster, names in enumerate(genres)]
    keywords = chooser.names(_credible_keywords(catalogue), 1)
    nationalities = chooser.names(_origins(catalogue), 1)
    eras, in_era = _eras(catalogue.year)
    return [
        Description(
            subject=series[cluster] or " & ".join(people[cluster]),
            keyword="".join(keywords[cluster]),
            genres=genres[cluster],
            mixture=mixtures[cluster],
            origin="".join(nationalities[cluster]),
            years=eras[era] if era >= 0 else range(0),
        )
        for cluster, era in enumerate(chooser.choose(in_era).tolist())
    ]


class _TraitChooser:
    """Chooses traits for all clusters at once, and remembers which films have all that were chosen for theirs."""

    def __init__(self, members: Sequence[np.ndarray]) -> None:
        self._members = members
        self.sizes = np.array([len(films) for films in members])
        self._labels = np.repeat(np.arange(len(members)), self.sizes)[np.argsort(np.concatenate(members))]
        self._is_best_known = np.zeros(len(self._labels), bool)
        self._is_best_known[np.concatenate([films[:BEST_KNOWN] for films in members])] = True
        self._fits = np.ones(len(self._labels), bool)

    def choose(self, traits: csr_array, allowed: np.ndarray | None = None) -> np.ndarray:
        """Each cluster's most telling column of films × traits, or -1 if none is true of it or it is not allowed."""
        leading = self._counts(traits, self._is_best_known).tocoo()
        is_shared = leading.data == np.minimum(self.sizes, BEST_KNOWN)[leading.row]
        is_shared &= True if allowed is None else allowed[leading.row]
        cluster, trait = leading.row[is_shared], leading.col[is_shared]
        chosen = np.full(len(self.sizes), -1)
        if len(cluster):
            share = self._counts(traits, self._fits)[cluster, trait] / self.sizes[cluster]
            rarity = np.log1p(len(self._labels) / np.bincount(traits.indices)[trait])
            order = np.lexsort((-trait, share**_SHARE_EXPONENT * rarity))
            order = order[share[order] > _MOST]
            chosen[cluster[order]] = trait[order]  # of repeated indices, the last wins
        self._fits &= (chosen[self._labels] < 0) | (self._of_chosen(traits, chosen).sum(axis=1) > 0)
        return chosen

    def names(self, facet: Facet, most: int, allowed: np.ndarray | None = None) -> list[tuple[str, ...]]:
        """Up to so many of a facet's names for each cluster."""
        traits, rounds = facet.films, []
        for _ in range(most):
            rounds.append(self.choose(traits, allowed))
            traits = traits - self._of_chosen(traits, rounds[-1])
        return [tuple(facet.names[each] for each in chosen if each >= 0) for chosen in np.transpose(rounds).tolist()]

    def series(self, titles: Sequence[str], cluster: int) -> str:
        """The words that open the titles, such as Star Trek."""
        films = self._members[cluster]
        leading = [_title_words(titles[film]) for film in films[:BEST_KNOWN]]
        opening = [words[0] for words in takewhile(lambda words: len(set(words)) == 1, zip(*leading, strict=False))]
        while opening and not opening[-1][0].isupper():
            opening.pop()
        name = " ".join(_ARTICLE.sub("", titles[films[0]]).split()[: len(opening)]).rstrip(":,")
        if (
            not name
            or len(films) < _LEAST_SUBJECT_FILMS
            or (len(name) < _LEAST_SERIES_LETTERS and opening not in leading)
        ):
            return ""
        in_series = np.array([_title_words(titles[film])[: len(opening)] == opening for film in films])
        if in_series.mean() <= _MOST:
            return ""
        self._fits[films] &= in_series
        return f"The {name}" if any(titles[film] == f"The {name}" for film in films) else name

    def mixture(self, genres: Facet, cluster: int) -> tuple[str, ...]:
        """A genre of the best-known film and another: the commonest among the best known, and then among all."""
        films = self._members[cluster]
        has = (genres.films[films].toarray() > 0) & self._fits[films, None]
        commonest = np.lexsort((-has.sum(axis=0), -has[:BEST_KNOWN].sum(axis=0)))
        for first, second in product(commonest[has[0, commonest]], commonest):
            has_either = has[:, first] | has[:, second]
            if has_either[:BEST_KNOWN].all() and has_either.mean() > _MOST:
                self._fits[films] = has_either
                return genres.names[first], genres.names[second]
        return ()

    def _counts(self, traits: csr_array, counted: np.ndarray) -> csr_array:
        """Clusters × traits: how many of the counted films have each."""
        return group_indicator(self._labels[counted], len(self.sizes)) @ traits[counted]

    def _of_chosen(self, traits: csr_array, chosen: np.ndarray) -> csr_array:
        """Films × traits, with only the one that was chosen for each film's cluster."""
        is_chosen = traits.indices == np.repeat(chosen[self._labels], np.diff(traits.indptr))
        return csr_array((traits.data * is_chosen, traits.indices, traits.indptr), traits.shape)


def _title_words(title: str) -> list[str]:
    return [word.rstrip(":,") or word for word in _ARTICLE.sub("", title).split()]


def _people(catalogue: Catalogue, chooser: _TraitChooser, allowed: np.ndarray) -> list[tuple[str, ...]]:
    """One or two directors, or else a writer or an actor. Nobody knows an animated film by its voices."""
    directors = chooser.names(catalogue.directors, 2, allowed)
    animated = catalogue.genres.films @ (np.arange(len(catalogue.genres.names)) == catalogue.genres.number("Animation"))
    actors = csr_array(catalogue.cast.films * (animated == 0)[:, None])
    actors.eliminate_zeros()
    undirected = allowed & np.array([not names for names in directors])
    chosen = chooser.choose(hstack([actors, catalogue.writers.films], format="csr"), undirected)
    others = [*catalogue.cast.names, *catalogue.writers.names]
    return [(others[other],) if other >= 0 else names for names, other in zip(directors, chosen.tolist(), strict=True)]


def _credible_keywords(catalogue: Catalogue) -> Facet:
    """Without those that name a genre which the film lacks: a horror film tagged "dark comedy" is no comedy."""
    tagged = catalogue.keywords.films.tocoo()
    named = np.array([catalogue.genres.number(name.rpartition(" ")[2]) for name in catalogue.keywords.names], int)
    has_genre = np.pad(catalogue.genres.films.toarray(), [(0, 0), (0, 1)], constant_values=1)  # the last is for none
    tagged.data = has_genre[tagged.row, named[tagged.col]]
    return replace(catalogue.keywords, films=tagged.tocsr())


def _origins(catalogue: Catalogue) -> Facet:
    """Each film's nationality, by its first country, or else its language."""
    countries = np.array([*map(phrases.nationality, catalogue.countries.names), ""], object)
    countries[catalogue.countries.number(_NAMED_BY_LANGUAGE)] = ""
    languages = np.array([*catalogue.languages.names, ""], object)
    languages[catalogue.languages.number(_NO_LANGUAGE)] = ""
    by_country = countries[catalogue.countries.first]
    return Facet.of(np.where(by_country != "", by_country, languages[catalogue.languages.first]).tolist())


def _eras(years: np.ndarray) -> tuple[list[range], csr_array]:
    """The short runs of decades, and films × those."""
    starts = np.unique(years[years > 0] // DECADE * DECADE).tolist()
    eras = [range(start, start + decades * DECADE) for decades in _ERA_DECADES for start in starts]
    inside = (years[:, None] >= [era.start for era in eras]) & (years[:, None] < [era.stop for era in eras])
    return eras, csr_array(inside, dtype=np.float32)
