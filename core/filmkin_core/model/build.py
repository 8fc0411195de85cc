"""Fitting a model to the library."""

import numpy as np

from filmkin_core.clustering.fit import fit_clusters, fit_paper_clusters
from filmkin_core.library import Library, half_star_bins
from filmkin_core.model import arrays
from filmkin_core.model.embeddings import text_hashes
from filmkin_core.model.fitted import Model, stamp
from filmkin_core.model.search import fit_search
from filmkin_core.prediction.review_text.lexicon import KNOWN_WORDS
from filmkin_core.progress import Progress, silent
from filmkin_core.recommender.fit import fit_recommender
from filmkin_core.store.database import Database
from filmkin_core.store.editions import publications
from filmkin_core.store.films import public_films, visible_personal_films
from filmkin_core.store.loading import load_library
from filmkin_core.text.stars import VERDICTS


def read_library(db: Database, progress: Progress = silent) -> Library:
    return load_library(db, progress, KNOWN_WORDS)


def build(db: Database, progress: Progress = silent, reuse: bool = False) -> Model:
    """Fits a model and swaps it in whole. With `reuse`, a current one that another process just built will do."""
    with db.exclusive("build"):
        if reuse and (model := Model.load(db)) and model.fits(db):
            return model
        while True:
            model = _fit(db, progress)
            progress("Saving the model", 0.97)
            with db.exclusive("save"):
                if model.stamp == stamp(db):  # if not, it may have learnt from an account that is now deleted
                    arrays.save(model, db.beside("model"))
                    return model


def _fit(db: Database, progress: Progress) -> Model:
    with db.snapshot():
        made_from, published = stamp(db), publications(db)
        personal_films = visible_personal_films(db, None)
        hashes = text_hashes(public_films(db), personal_films)
        library = read_library(db, lambda step, done: progress(step, 0.35 * done))
    progress("Clustering films", 0.35)
    previous = Model.load(db)
    clusters = fit_clusters(library, previous.clusters if previous else None)
    progress("Learning tastes", 0.55)
    recommender = fit_recommender(library, clusters)
    progress("Indexing titles and moods", 0.8)
    return Model(
        stamp=made_from,
        publications=np.array(list(published.items()), np.int64).reshape(-1, 2),
        personal_films=np.array(personal_films, np.int64),
        text_hashes=hashes,
        catalogue=library.catalogue,
        vocabulary=library.reviews.vocabulary,
        clusters=clusters,
        paper_clusters=fit_paper_clusters(library.catalogue),
        recommender=recommender,
        search=fit_search(library, recommender.prediction.store),
        histograms=_histograms(library),
    )


def _histograms(library: Library) -> np.ndarray:
    """Accounts are left out, to be counted live, and so are verdicts, which are nobody's stars."""
    opinions, films = library.opinions, len(library.catalogue)
    counted = ~np.isnan(opinions.rating) & ~library.by_accounts()
    counted &= ~np.isin(opinions.rating, np.array([*VERDICTS.values()], np.float32))
    cells = opinions.film[counted] * 10 + half_star_bins(opinions.rating[counted])
    return np.bincount(cells, minlength=films * 10).reshape(films, 10).astype(np.int32)
