import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.catalogue import Catalogue, Film
from filmkin_core.clustering import phrases
from filmkin_core.clustering.descriptions import describe
from filmkin_core.clustering.fit import fit_paper_clusters
from filmkin_core.clustering.shelves import SHELVES
from filmkin_core.clustering.tree import build_tree
from tests.clustering.films import clusters_of, random_films

TITLES = ["Up", "Down", "Left", "Right", "Back"]


def name_of(titles=TITLES, **facts):
    """The name of five films with these facts, in a library of American dramas."""
    films = [Film(row, title, votes=100 - row, **facts) for row, title in enumerate(titles)]
    usual = {"genres": "Drama", "countries": "United States", "languages": "English"}
    films += [Film(row, f"No. {row}", year=1960 + row * 2, **usual) for row in range(5, 30)]
    clusters = fit_paper_clusters(Catalogue.of(films), clusters=2)
    return clusters.names[clusters.labels[0]]


@pytest.mark.parametrize(
    ("facts", "name"),
    [
        ({"genres": "Fantasy|Animation", "directors": "Hayao Miyazaki"}, "Hayao Miyazaki · animated fantasy"),
        ({"genres": "Comedy", "directors": "Buster Keaton", "cast": "Joe Roberts"}, "Buster Keaton · comedies"),
        ({"genres": "Comedy|Romance", "year": 1934}, "1930s romantic comedies like Up"),
        ({"genres": "Thriller", "countries": "South Korea", "keywords": "Heist"}, "Korean heist thrillers like Up"),
        ({"genres": "Musical", "countries": "India", "languages": "Tamil|English"}, "Tamil musicals like Up"),
        ({"genres": "Western", "countries": "United States|Canada", "languages": "English|French"}, "Westerns like Up"),
        ({"genres": "Animation|Family", "cast": "John Ratzenberger"}, "Animated family films like Up"),
        ({"genres": "Horror", "keywords": "Prison Drama"}, "Horror like Up"),
        ({"genres": "Crime", "directors": "Joel Coen|Ethan Coen"}, "Ethan Coen & Joel Coen · crime films"),
        ({}, "Films like Up"),
    ],
)
def test_a_name_says_what_sets_the_films_apart(facts, name):
    assert name_of(**facts) == name


@pytest.mark.parametrize(
    ("titles", "series"),
    [
        ([f"Harry Potter and the {each}" for each in TITLES], "Harry Potter"),
        (["Mission: Impossible", *(f"Mission: Impossible - {each}" for each in TITLES[1:])], "Mission: Impossible"),
        (["The Matrix", *(f"The Matrix {each}" for each in TITLES[1:])], "The Matrix"),
        ([f"La {each}" for each in TITLES], "A Writer"),
    ],
)
def test_a_series_is_named_by_its_titles(titles, series):
    assert name_of(titles, genres="Action", writers="A Writer") == f"{series} · action"


def test_films_with_no_one_genre_in_common_are_named_by_two():
    genres = ["Western", "War", "Western", "Western", "War"]
    films = [Film(row, TITLES[row], genres=genre, votes=9 - row) for row, genre in enumerate(genres)]
    assert clusters_of(films).names == ["Westerns and war films like Up"]


def some_of(*names):
    return st.lists(st.sampled_from(names), max_size=3, unique=True).map("|".join)


any_film = st.builds(
    Film,
    id=st.just(0),
    title=st.sampled_from(["Rocky", "Rocky II", "Rocky V", "Up"]),
    year=st.sampled_from([None, 1950, 1975, 1985, 1989]),
    genres=some_of("Drama", "Comedy", "Horror"),
    keywords=some_of("heist", "dark comedy"),
    directors=some_of("Ann", "Bo"),
    cast=some_of("Cy", "Di"),
    countries=some_of("France", "Italy"),
    votes=st.integers(0, 100),
    languages=st.just(""),
    writers=st.just(""),
    runtime=st.none(),
    average=st.none(),
)


def fits(film, description):
    genres, people = set(film.genres.split("|")), {*film.directors.split("|"), *film.cast.split("|")}
    subject = description.subject
    checks = [
        not subject or film.title.startswith(subject) or people >= set(subject.split(" & ")),
        not description.keyword or description.keyword in film.keywords.split("|"),
        genres >= set(description.genres),
        not description.mixture or genres & set(description.mixture),
        description.origin in ("", phrases.nationality(film.countries.split("|")[0])),
        not description.years or film.year in description.years,
    ]
    return all(checks)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(any_film, min_size=1, max_size=6), min_size=1, max_size=5))
def test_a_description_is_true_of_most_films_and_of_the_three_best_known(groups):
    films, starts = [film for group in groups for film in group], np.cumsum([0, *map(len, groups)]).tolist()
    best_known_first = lambda rows: sorted(rows, key=lambda row: -films[row].votes)  # noqa: E731
    under = [best_known_first(range(start, start + len(group))) for start, group in zip(starts, groups, strict=False)]
    descriptions = describe(Catalogue.of(films), [np.array(rows) for rows in under])
    for branch in build_tree(descriptions):
        under.append(best_known_first(row for child in branch.children for row in under[child]))
        descriptions.append(branch.description)
    for rows, description in zip(under, descriptions, strict=True):
        truths = [fits(films[row], description) for row in rows]
        assert all(truths[:3]) and np.mean(truths) > 0.5


def test_the_top_of_the_tree_is_shelves_whose_films_belong_there():
    films = random_films(600)
    clusters = clusters_of(films)
    shelves = [shelf for shelf in clusters.children(clusters.root) if clusters.name(shelf) in SHELVES]
    assert sum(map(clusters.size, shelves)) > 0.95 * len(films) and len(shelves) == 8
    for shelf in shelves:
        genres = "|".join(SHELVES[clusters.name(shelf)])
        assert np.mean([bool(re.search(genres, films[row].genres)) for row in clusters.films(shelf)]) > 0.5


def test_phrases():
    assert phrases.of_genres(["Thriller", "Drama"]) == "thrillers"
    assert phrases.of_genres(["Drama", "Comedy"]) == "comedy-dramas"
    assert phrases.of_genres(["Film-Noir", "Crime"]) == "crime noir"
    assert phrases.of_genres(["Wuxia"]) == "wuxia films"
    assert phrases.of_keyword("Dark Comedy", ["Crime"]) == "dark comedies"
    assert phrases.of_keyword("postwar", ["Drama"]) == "postwar dramas"
    assert phrases.of_keyword("world war ii", ["War"]) == "world war II films"
    assert phrases.of_keyword("based on novel", ["Drama"]) == "dramas based on novel"
    spans = range(0), range(1980, 1990), range(1940, 1960), range(1990, 2010)
    assert [phrases.of_years(span) for span in spans] == ["", "1980s", "1940s–50s", "1990s–2000s"]
