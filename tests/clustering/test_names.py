import pytest

from filmkin_core.catalogue import Catalogue, Film
from filmkin_core.clustering import phrases
from filmkin_core.clustering.fit import fit_paper_clusters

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


def test_phrases():
    assert phrases.of_genres(["Thriller", "Drama"]) == "thrillers"
    assert phrases.of_genres(["Drama", "Comedy"]) == "comedy-dramas"
    assert phrases.of_genres(["Film-Noir", "Crime"]) == "crime noir"
    assert phrases.of_genres(["Wuxia"]) == "wuxia films"
    assert phrases.of_keyword("Dark Comedy", ["Crime"]) == "dark comedies"
    assert phrases.of_keyword("postwar", ["Drama"]) == "postwar dramas"
    spans = range(0), range(1980, 1990), range(1940, 1960), range(1990, 2010)
    assert [phrases.of_years(span) for span in spans] == ["", "1980s", "1940s–50s", "1990s–2000s"]
