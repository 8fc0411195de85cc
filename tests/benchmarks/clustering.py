"""Clustering against a full Jaccard matrix with fastcluster, and how it grows.

python -m tests.benchmarks.clustering DATA, where DATA/catalogue/movies.csv.gz lists films, best known first.
"""

import sys
import tracemalloc
from pathlib import Path

import fastcluster
import numpy as np
import pandas as pd
from scipy.spatial.distance import squareform

from filmkin_core.catalogue import FACETS, Catalogue, Film
from filmkin_core.clustering.fit import fit_clusters
from filmkin_core.clustering.linkage import sized_groups
from filmkin_core.clustering.sizes import size_rules
from filmkin_core.paper.step1_film_similarity import feature_sets, film_similarity, jaccard
from tests.benchmarks.timing import timed

PEOPLE = ("directors", "writers", "cast")


def read_films(data):
    table = pd.read_csv(data / "catalogue" / "movies.csv.gz", usecols=["title", "year", "votes", *FACETS])
    table = table.fillna({"year": 0, "votes": 0}).fillna("").astype({"year": int, "votes": int})
    return [Film(row, **facts) for row, facts in enumerate(table.to_dict("records"))]


def multiplied(films, count):
    """So many films: further copies have the genres and years of the real ones, and people of their own."""

    def copy(row):
        turn, film = row // len(films), films[row % len(films)]
        people = {role: "|".join(f"{n} {turn}" for n in getattr(film, role).split("|") if n) for role in PEOPLE}
        return film._replace(id=row, **people)

    return [copy(row) for row in range(count)]


def bare(film):
    return Film(film.id, film.title, year=film.year, genres=film.genres)


def full_matrix_linkage(catalogue):
    distances = squareform(film_similarity(catalogue), checks=False)
    return fastcluster.linkage(np.subtract(1, distances, dtype=float), "average", preserve_input=False)


def jaccard_to_mates(catalogue, labels):
    credits, total = feature_sets(catalogue), 0.0
    for cluster in range(labels.max() + 1):
        similarity = jaccard(credits[labels == cluster])
        total += (similarity.sum() - similarity.trace()) / max(len(similarity) - 1, 1)
    return total / len(labels)


def sizes(clusters):
    films = np.bincount(clusters.labels)
    return (
        f"{len(films):,} clusters of up to {films.max()}, {films[films < 5].sum() / films.sum():.1%} in those under 5"
    )


def run(data: Path) -> None:
    films = read_films(data)

    catalogue = Catalogue.of(films[:10_000])
    ours = jaccard_to_mates(catalogue, fit_clusters(catalogue).labels)
    exact = jaccard_to_mates(catalogue, sized_groups(film_similarity(catalogue), size_rules(len(catalogue))))
    print(f"{len(catalogue):,} films: mean Jaccard to mates {ours:.4f}, {ours / exact:.1%} of exact (target 95%)")

    catalogue = Catalogue.of(films[:25_000])
    ours, peer = timed(fit_clusters, catalogue), timed(full_matrix_linkage, catalogue)
    print(f"{len(catalogue):,} films: {ours:.1f} s, {peer / ours:.1f}x faster than matrix and fastcluster (target 3x)")

    catalogue = Catalogue.of(films)
    tracemalloc.start()
    clusters = fit_clusters(catalogue)
    print(f"{len(catalogue):,} films: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB at the peak, {sizes(clusters)}")
    tracemalloc.stop()
    seconds = [timed(clusters.similar, film, 10) for film in range(0, len(films), 100)]
    print(f"  similar films: {np.median(seconds) * 1000:.1f} ms at the median")

    many = multiplied(films, 150_000)
    kinds = {
        "full credits": many,
        "genres and years only": [bare(film) for film in many],
        "mixed": [bare(film) if film.id % 2 else film for film in many],
    }
    for kind, large in kinds.items():
        small_time = timed(fit_clusters, Catalogue.of(large[:50_000]))
        large_time = timed(fit_clusters, Catalogue.of(large))
        print(f"{kind}: 3x the films take {large_time / small_time:.1f}x as long ({large_time:.1f} s)")


if __name__ == "__main__":
    run(Path(sys.argv[1]))
