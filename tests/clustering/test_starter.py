"""The clusters of the starter library, as the chat shows them."""

import numpy as np
import pytest

from filmkin_core.chat import Conversation
from filmkin_core.clustering.fit import fit_paper_clusters
from filmkin_core.clustering.shelves import SHELVES
from filmkin_core.engine import Engine
from filmkin_core.model.build import build
from filmkin_core.sources.importing import import_paths


@pytest.fixture
def chat(starter_path):
    return Conversation(Engine(starter_path), None)


@pytest.mark.parametrize(
    ("film", "shelf", "mate"),
    [
        ("The Shining", "Horror", "Carrie"),
        ("Toy Story", "Animation", "Finding Nemo"),
        ("Arrival", "Science fiction", "Moon"),
        ("Rocky", "Sport", "Raging Bull"),
    ],
)
def test_a_film_stands_where_a_shop_would_put_it(chat, film, shelf, mate):
    reply = chat.send(f"/cluster {film}")
    assert reply.view.wider[1].name == shelf
    assert mate in [each.title for each in reply.films]


def test_the_top_level_is_the_shelves(chat):
    assert {each.name for each in chat.send("/clusters").view.narrower} == set(SHELVES)


@pytest.mark.parametrize("method", ["paper", "ratings"])
def test_the_papers_methods_keep_clusters_by_credits_alone(chat, method):
    usual = chat.send("/cluster Alien").cluster
    catalogue = chat.context.model.catalogue
    by_credits = fit_paper_clusters(catalogue)
    mates = by_credits.films(by_credits.labels[catalogue.titles.index("Alien")])
    chat.send(f"/method {method}")
    assert {film.id for film in chat.send("/cluster Alien").films} == set(catalogue.ids[mates].tolist())
    assert chat.send("Alien").cluster.name == by_credits.names[by_credits.labels[mates[0]]] != usual.name
    chat.send("/method default")
    assert chat.send("/cluster Alien").cluster == usual


@pytest.mark.parametrize("films", ["Casablanca and Alien and Aliens", "Toy Story and Heat", "Rocky and Halloween"])
def test_the_cluster_of_a_reply_to_several_films_holds_some_of_it(chat, films):
    reply = chat.send(f"like {films} from the 80s")
    assert {film.id for film in reply.films} & {film.id for film in chat.send(f"/clusters {reply.cluster.node}").films}


def test_a_rebuild_keeps_the_clusters(starter_path, tmp_path):
    engine = Engine(starter_path)
    before = engine.model().clusters
    rows = [f"new{n},New Film {n},{1990 + n},Drama|Crime,Martin Scorsese" for n in range(5)]
    (tmp_path / "movies.csv").write_text("\n".join(["movie_id,title,year,genres,directors", *rows]))
    import_paths(engine.db, [tmp_path / "movies.csv"])
    after = build(engine.db).clusters
    assert len(after.labels) == len(before.labels) + 5
    assert len(set(zip(before.labels, after.labels, strict=False))) == len(before) == len(after)
    assert np.isin(before.names, after.names).mean() >= 0.95
