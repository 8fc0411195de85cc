"""The era, origin, kind and examples of a node, from which its name is put together."""

import math

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering.names import phrases
from filmkin_core.clustering.names.phrases import DECADE
from filmkin_core.clustering.names.traits import Trait, TreeNode

_USUAL = 0.4  # an origin or era that this share of all films have goes without saying

_LEAST_ERA_SHARE = 0.8
_MOST_CLUSTER_DECADES = 2
_MOST_BRANCH_DECADES = 4
_LAST_YEAR = 9999

_LEAST_ORIGIN_SHARE = 0.7
_LEAST_ORIGIN_LEAD = 0.3  # over the share of the usual countries
_NAMED_BY_LANGUAGE = ("India",)  # countries with a film industry for each language
_NO_LANGUAGE = "None"  # of a silent film

_MOST_GENRES = 2
_LEAST_GENRE_SHARE = 0.6
_LEAST_MINOR_GENRE_SHARE = 0.3
_LEAST_KEYWORD_FILMS = 3
# How much a trait's share of the node counts against its rarity in the library.
_GENRE_SHARE_EXPONENT = 3
_KEYWORD_SHARE_EXPONENT = 2
_GENRE_RARITY_FACTOR = 2  # so that a genre which every film has still tells something

_EXAMPLES = 6
_EXAMPLE_ONE_IN = 50  # a large node picks its examples from this many more of its best-known films


def decade_shares(catalogue: Catalogue) -> np.ndarray:
    """The share of the library in each decade since year 0."""
    return np.bincount(_decades(catalogue.year)) / len(catalogue)


def _decades(years: np.ndarray) -> np.ndarray:
    return years.clip(0, _LAST_YEAR) // DECADE


def era(catalogue: Catalogue, node: TreeNode) -> range:
    """The years of the shortest run of decades that holds nearly all of the films. Empty if no short run does."""
    by_decade = np.bincount(_decades(catalogue.year[node.films]), node.weights)
    by_decade[0] = 0  # unknown years
    most_decades = _MOST_CLUSTER_DECADES if node.is_cluster else _MOST_BRANCH_DECADES
    for decades in range(1, most_decades + 1):
        held = np.convolve(by_decade, np.ones(decades))  # by the run that ends in each decade
        if held.max() >= _LEAST_ERA_SHARE:
            stop = int(held.argmax()) + 1
            return range((stop - decades) * DECADE, stop * DECADE)
    return range(0)


def is_usual_era(years: range, library_by_decade: np.ndarray) -> bool:
    return library_by_decade[years.start // DECADE : years.stop // DECADE].sum() >= _USUAL


def origin(node: TreeNode) -> str:
    """A nationality or language, or two nationalities for a branch. Empty if the origin is usual or mixed."""
    countries = node.traits["countries"]
    languages = [trait.name for trait in node.traits["languages"] if trait.library_share < _USUAL]
    if not countries:
        return next((language for language in languages if language != _NO_LANGUAGE), "")
    usual_share = sum(trait.share for trait in countries if trait.library_share >= _USUAL)
    least_share = max(_LEAST_ORIGIN_SHARE, _LEAST_ORIGIN_LEAD + usual_share)
    main = countries[0]
    if main.share >= least_share:
        return languages[0] if main.name in _NAMED_BY_LANGUAGE and languages else phrases.nationality(main.name)
    unusual = [trait for trait in countries if trait.library_share < _USUAL]
    if not node.is_cluster and len(unusual) > 1 and unusual[0].share + unusual[1].share >= least_share:
        return f"{phrases.nationality(unusual[0].name)} and {phrases.nationality(unusual[1].name)}"
    return ""


def telling_genres(node: TreeNode) -> list[Trait]:
    """A few genres that most of the films have, the more nearly universal and the rarer first."""

    def tellingness(genre: Trait) -> float:
        return genre.share**_GENRE_SHARE_EXPONENT * -math.log(genre.library_share / _GENRE_RARITY_FACTOR)

    common = [genre for genre in node.traits["genres"] if genre.share >= _LEAST_GENRE_SHARE]
    return sorted(common, key=tellingness, reverse=True)[:_MOST_GENRES]


def kind(node: TreeNode, genres: list[Trait]) -> str:
    """From the most telling keyword, or else the telling genres, or else the commonest ones."""

    def tellingness(keyword: Trait) -> float:
        return keyword.share**_KEYWORD_SHARE_EXPONENT * -math.log(keyword.library_share)

    names = [genre.name for genre in genres]
    if keywords := [keyword for keyword in node.traits["keywords"] if keyword.films >= _LEAST_KEYWORD_FILMS]:
        return phrases.of_keyword(max(keywords, key=tellingness).name, names)
    if names or not node.traits["genres"]:
        return phrases.of_genres(names)
    return " and ".join(phrases.of_genres([genre.name]) for genre in node.traits["genres"][:_MOST_GENRES])


def mixed_kind(node: TreeNode, genre: Trait) -> str:
    """The node's one telling genre, with others that many of its films have."""
    minor = [each.name for each in node.traits["genres"] if each != genre and each.share >= _LEAST_MINOR_GENRE_SHARE]
    return phrases.of_mixture(minor[:_MOST_GENRES], genre.name)


def examples(catalogue: Catalogue, node: TreeNode, genres: list[Trait], years: range) -> list[str]:
    """The titles of a few well-known films, first those that are of these genres and years."""
    wanted = {genre.column for genre in genres}

    def mismatches(film: int) -> int:
        missing_genres = len(wanted.difference(catalogue.genres.of_film(film).tolist()))
        return missing_genres if int(catalogue.year[film]) in years else missing_genres + 1

    well_known = node.films[: _EXAMPLES + len(node.films) // _EXAMPLE_ONE_IN].tolist()
    return [phrases.short_title(catalogue.titles[film]) for film in sorted(well_known, key=mismatches)[:_EXAMPLES]]
