"""Clusters against people's judgements, and clustering against a full Jaccard matrix with fastcluster.

python -m tests.benchmarks.clustering DATA, where DATA/catalogue/movies.csv.gz lists films, best known first.
"""

import sys
import tempfile
import tracemalloc
from pathlib import Path

import fastcluster
import numpy as np
import pandas as pd
from scipy.spatial.distance import squareform

from filmkin_core.catalogue import Catalogue, Film
from filmkin_core.clustering.fit import fit_clusters, fit_paper_clusters
from filmkin_core.clustering.linkage import sized_groups
from filmkin_core.clustering.sizes import size_rules
from filmkin_core.paper.step1_film_similarity import feature_sets, film_similarity, jaccard
from filmkin_core.store.films import movie_ids
from tests.benchmarks.queries import opened
from tests.benchmarks.relevance import judged_pairs
from tests.benchmarks.timing import timed
from tests.clustering.films import library_of

PEOPLE = ("directors", "writers", "cast")
LISTS = (*PEOPLE, "genres", "keywords", "countries", "languages")


def read_films(data):
    table = pd.read_csv(data / "catalogue" / "movies.csv.gz", usecols=["title", "year", "votes", "overview", *LISTS])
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


def report_judged_pairs(data, scratch):
    engine = opened(scratch / "all.db", *(data / name for name in ("catalogue", "audience", "ratings-only")))
    model = engine.model()
    ids = model.catalogue.ids.tolist()
    known_as = movie_ids(engine.db, ids)
    rows = {known_as[film]: row for row, film in enumerate(ids)}
    pairs = [(rows[film.movie_id], rows[other.movie_id], alike) for film, other, alike in judged_pairs(data)]
    film, other, alike = map(np.array, zip(*pairs, strict=True))
    for name, labels in {"default": model.clusters.labels, "paper": model.paper_clusters.labels}.items():
        together, size = labels[film] == labels[other], np.bincount(labels)[labels[film]].mean()
        print(
            f"{name}: {together[alike].mean():.1%} of the pairs judged alike share a cluster (target 24%), and"
            f" {together[~alike].mean():.1%} of the others (3%), at a mean size of {size:.1f} (30)"
        )


def run(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        report_judged_pairs(data, Path(scratch))
    films = read_films(data)

    catalogue = Catalogue.of(films[:10_000])
    ours = jaccard_to_mates(catalogue, fit_paper_clusters(catalogue).labels)
    exact = jaccard_to_mates(catalogue, sized_groups(film_similarity(catalogue), size_rules(len(catalogue))))
    print(f"{len(catalogue):,} films: the paper's mean Jaccard to mates is {ours / exact:.1%} of exact linkage's")

    library = library_of(films[:25_000])
    ours, papers = timed(fit_clusters, library), timed(fit_paper_clusters, library.catalogue)
    peer = timed(full_matrix_linkage, library.catalogue)
    print(f"25,000 films: {ours:.1f} s, {peer / ours:.1f}x faster than matrix and fastcluster (target 5x)")
    print(f"  with the paper's clusters too: {ours + papers:.1f} s, {peer / (ours + papers):.1f}x")

    library = library_of(films)
    tracemalloc.start()
    clusters = fit_clusters(library)
    print(f"{len(films):,} films: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB at the peak, {sizes(clusters)}")
    tracemalloc.stop()

    many = multiplied(films, 150_000)
    kinds = {
        "full credits": many,
        "genres and years only": [bare(film) for film in many],
        "mixed": [bare(film) if film.id % 2 else film for film in many],
    }
    for kind, large in kinds.items():
        small_time = timed(fit_clusters, library_of(large[:50_000]))
        large_time = timed(fit_clusters, library_of(large))
        print(f"{kind}: 3x the films take {large_time / small_time:.1f}x as long ({large_time:.1f} s)")


if __name__ == "__main__":
    run(Path(sys.argv[1]))
