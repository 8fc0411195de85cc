import numpy as np

from filmkin_core.paper.step3_cluster_selection import cluster_features, query_features, select_cluster
from tests.clustering.films import FOUR_FILMS


def selected(**named):
    """Cluster 0 (A and B) has Crime, Mann, Pacino, Kilmer and Crowe. Cluster 1 (C) has Crime, Comedy and Black."""
    columns = {facet: [getattr(FOUR_FILMS, facet).number(name)] for facet, name in named.items()}
    return select_cluster(cluster_features(FOUR_FILMS, np.array([0, 0, 1, 2])), query_features(FOUR_FILMS, columns))


def test_a_query_selects_the_cluster_with_the_highest_jaccard():
    assert selected(genres="Crime") == 1  # 1/3 against 1/5
    assert selected(genres="Crime", cast="Pacino") == 0  # 2/5 against 1/4


def test_a_query_that_shares_nothing_selects_none():
    assert selected() is None
    assert selected(genres="Western") is None
