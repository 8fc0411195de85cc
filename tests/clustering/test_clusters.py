import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.catalogue import FACETS, Catalogue, Film
from filmkin_core.clustering import Clusters, blocks, tree
from filmkin_core.clustering.fit import fit_paper_clusters
from filmkin_core.model import arrays
from tests.clustering.films import FOUR_FILMS, clusters_of, random_films


@pytest.fixture(scope="module")
def clusters():
    return clusters_of(random_films(2500))


def assert_sound(clusters):
    """Every film is in one cluster, and the tree leads to each by distinct names."""
    assert clusters.size(clusters.root) == len(clusters.labels) == len(clusters.catalogue)
    nodes = range(clusters.root + 1)
    assert len({clusters.name(node) for node in nodes}) == len(nodes)
    for node in nodes:
        films, children = clusters.films(node), clusters.children(node)
        assert len(films) == clusters.size(node)
        assert (np.diff(clusters.catalogue.popularity[films]) <= 0).all()
        assert all(clusters.parent(child) == node for child in children)
        if node < len(clusters):
            assert len(films) and not children
        elif len(clusters):
            assert 1 <= len(children) <= tree.MOST_CHILDREN
            assert sorted(films) == sorted(np.concatenate([clusters.films(child) for child in children]))
    assert clusters.parent(clusters.root) is None


@pytest.mark.parametrize("credited", [1, 0.5, 0])
def test_clusters_are_of_a_size_to_browse_however_few_films_have_credits(credited):
    clusters = clusters_of(random_films(2500, credited))
    sizes = np.bincount(clusters.labels)
    assert sizes.min() >= 5 and sizes.max() <= 80
    assert_sound(clusters)


def test_films_with_only_a_title_do_not_collapse_into_one_lump():
    clusters = clusters_of([Film(row, "Untitled") for row in range(2500)])
    assert np.bincount(clusters.labels).max() <= 80
    assert_sound(clusters)


def test_films_of_the_same_genres_are_parted_by_era():
    films = [Film(row, f"No. {row}", year=1930 + row % 2 * 60 + row % 7, genres="Drama") for row in range(300)]
    clusters = clusters_of(films)
    assert all(np.ptp(clusters.catalogue.year[clusters.films(each)]) < 10 for each in range(len(clusters)))


def test_a_series_that_changes_genre_stays_together_across_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "_LARGEST_BLOCK", 100)
    genres = ["Horror", "Comedy", "Western", "Romance", "Action"]
    series = [Film(900 + n, genre, genres=genre, directors="Raimi", cast="Ash|Linda") for n, genre in enumerate(genres)]
    assert len(set(fit_paper_clusters(Catalogue.of(random_films(900) + series)).labels[900:])) == 1


def test_every_fit_is_the_same(clusters):
    again = clusters_of(random_films(2500))
    assert again.labels.tolist() == clusters.labels.tolist()
    assert (again.names, again.branch_names) == (clusters.names, clusters.branch_names)


def test_neighbours_are_all_the_others_with_the_most_alike_first():
    clusters = fit_paper_clusters(FOUR_FILMS, clusters=4)
    assert clusters.neighbours(clusters.labels[1]).tolist() == clusters.labels[[0, 2, 3]].tolist()


def test_an_added_film_joins_the_cluster_of_its_like():
    clusters = fit_paper_clusters(FOUR_FILMS, clusters=2)
    extended = clusters.extended(FOUR_FILMS.extended([Film(9, "E", genres="Comedy", cast="Gosling|Nobody")]))
    assert extended.labels.tolist() == [*clusters.labels, clusters.labels[3]]


@pytest.mark.parametrize("added", [1000, 20_000])
def test_many_added_films_are_spread(clusters, added):
    extended = clusters.extended(clusters.catalogue.extended([Film(9000 + n, "New", genres="x") for n in range(added)]))
    assert len(extended) == len(clusters)
    assert np.bincount(extended.labels).max() <= max(80, len(extended.labels) / len(clusters) + 1)


def test_added_films_without_credits_crowd_no_cluster(clusters):
    extended = clusters.extended(clusters.catalogue.extended([Film(9000 + n, "New", year=1999) for n in range(1000)]))
    assert np.bincount(extended.labels).tolist() == [*np.bincount(clusters.labels), 1000]
    mixed = [Film(9000 + n, "New", genres="x" if n % 2 else "") for n in range(2000)]
    assert np.bincount(clusters.extended(clusters.catalogue.extended(mixed)).labels)[:-1].max() <= 80
    assert extended.parent(len(clusters)) == extended.root and extended.size(extended.root) == len(extended.labels)


def test_clusters_survive_saving(clusters, tmp_path):
    arrays.save(clusters, tmp_path / "clusters")
    loaded = arrays.load(Clusters, tmp_path / "clusters")
    assert (loaded.names, list(loaded.neighbours(0))) == (clusters.names, list(clusters.neighbours(0)))


def test_answering_imports_nothing_heavy():
    heavy = "{'pandas', 'scipy.cluster', 'scipy.linalg', 'scipy.sparse.csgraph'}"
    check = f"import sys, filmkin_core.clustering; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


lists = st.lists(st.sampled_from(["Drama", "Film-Noir", "India", "x", "É"]), max_size=3).map("|".join)
any_film = st.builds(
    Film,
    id=st.just(0),
    runtime=st.none(),
    average=st.none(),
    title=st.sampled_from(["", ":", "The", "Up", "Up: Down", "(500)", "All films"]),
    year=st.none() | st.integers(1880, 2030),
    votes=st.none() | st.integers(0, 10**6),
    **dict.fromkeys(FACETS, lists),
)
any_cut = st.sampled_from([None, {}, {"clusters": 1}, {"clusters": 20}, {"height": 0.0}, {"height": 0.9}])


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(any_film, max_size=30), st.lists(any_film, max_size=3), any_cut)
def test_any_catalogue_can_be_clustered_and_extended(films, added, cut):
    clusters = clusters_of(films) if cut is None else fit_paper_clusters(Catalogue.of(films), **cut)
    assert_sound(clusters)
    extended = clusters.extended(clusters.catalogue.extended(added))
    assert_sound(extended)
    for cluster in extended.labels:
        assert len(list(extended.neighbours(cluster))) == len(extended) - 1
