"""How alike two films are: the product of their content, their nearness and their fit to each other's shelves.

As it is a product, two hits of one summer are not alike for that alone. The first two are weighted sums of cosines.
"""

import numpy as np
from scipy.sparse import csr_array, hstack

from filmkin_core.clustering.placing import Scorer
from filmkin_core.clustering.shelves import fitting_shelves
from filmkin_core.library import LIKED, Library, Opinions
from filmkin_core.numerics.sparse import gram_matrix, l2_normalised

# Cosines of plots and of fans are small even between like films, hence their large weights.
CONTENT_WEIGHTS = {"genres": 1, "keywords": 1.1, "plot": 7, "fans": 12, "directors": 0.6, "writers": 0.9, "cast": 2.2}
NEARNESS_WEIGHTS = {"era": 4.5, "popularity": 2, "language": 0.6, "country": 0.25}
_LEAST_NEARNESS = 0.1
_LEAST_FIT = 0.7  # each film that could stand on the other's shelf adds a half

_GENRE_IDF_POWER = 0.5
_STEPS = 10  # apart, at which two films have nothing of their era or popularity in common
_YEARS_A_STEP = 3
_LOG_VOTES_A_STEP = 0.35
_FEW_VOTES = 100  # are added to every film's, so that a handful of reviews tells nothing

_MOST_PEOPLE = 10_000  # whose likes count: the first to be imported
_LIKES_DAMPING = -0.25  # the power of a person's number of likes that weighs each of them
_TOO_FEW_FANS = 5
_FANS_PRIOR = 10  # further fans, at which they count half


class FilmSimilarity:
    def __init__(self, library: Library) -> None:
        """Only the opinions that came with data sets count, so that no account moves another's clusters."""
        catalogue, opinions = library.catalogue, library.opinions
        counted = ~library.by_accounts()
        self.votes = catalogue.votes + np.bincount(opinions.film[counted], minlength=len(catalogue))
        plots = library.overviews.counts()
        plots.resize(len(catalogue), plots.shape[1])  # an evaluation adds blank films for those that only its test has
        fans = _fans(opinions, counted, len(catalogue))
        self.likes = int(fans.count_nonzero())
        content = {
            "genres": _idf_weighted(catalogue.genres.films, _GENRE_IDF_POWER),
            "keywords": _idf_weighted(catalogue.keywords.films),
            "plot": _idf_weighted(plots),
            "fans": fans,
            "directors": l2_normalised(catalogue.directors.films),
            "writers": l2_normalised(catalogue.writers.films),
            "cast": l2_normalised(catalogue.cast.films),
        }
        nearness = {
            "era": _runs(catalogue.year // _YEARS_A_STEP, _STEPS),
            "popularity": _runs((np.log(self.votes + _FEW_VOTES) // _LOG_VOTES_A_STEP).astype(np.int32), _STEPS),
            "language": _origin(catalogue.languages.first),
            "country": _origin(catalogue.countries.first),
        }
        self._content, self._nearness = _stacked(content, CONTENT_WEIGHTS), _stacked(nearness, NEARNESS_WEIGHTS)
        fitting = fitting_shelves(catalogue)
        own = fitting & (fitting.cumsum(axis=1) == 1)
        self._own_then_fitting = np.hstack([own, fitting], dtype=np.float32)
        self._fitting_then_own = np.hstack([fitting, own], dtype=np.float32) / 2

    def among(self, films: np.ndarray) -> np.ndarray:
        """These films × themselves."""
        fit = self._own_then_fitting[films] @ self._fitting_then_own[films].T
        return _product(gram_matrix(self._content[films]), gram_matrix(self._nearness[films]), fit)

    def to_centroids(self, averaging: csr_array) -> Scorer:
        """Compares films with the mean film of each cluster."""
        content, nearness = (averaging @ self._content).T.tocsr(), (averaging @ self._nearness).T.tocsr()
        shelves = (averaging @ self._fitting_then_own).T
        return lambda films: _product(
            (self._content[films] @ content).toarray(),
            (self._nearness[films] @ nearness).toarray(),
            self._own_then_fitting[films] @ shelves,
        )


def _product(content: np.ndarray, nearness: np.ndarray, fit: np.ndarray) -> np.ndarray:
    """Overwrites all three."""
    nearness += _LEAST_NEARNESS
    fit += _LEAST_FIT
    content *= nearness
    content *= fit
    return content


def _stacked(parts: dict[str, csr_array], weights: dict[str, float]) -> csr_array:
    """Rows whose dot products are the weighted sums of the parts'."""
    return hstack([part * weights[name] ** 0.5 for name, part in parts.items()], format="csr", dtype=np.float32)


def _idf_weighted(terms: csr_array, power: float = 1) -> csr_array:
    """Unit rows. A term counts once for a film, and not at all if no other film has it."""
    films = np.bincount(terms.indices, minlength=terms.shape[1])
    idf = np.log((terms.shape[0] + 2) / (films + 1), dtype=np.float32) ** power * (films > 1)
    return l2_normalised(csr_array((idf[terms.indices], terms.indices, terms.indptr), terms.shape))


def _fans(opinions: Opinions, counted: np.ndarray, films: int) -> csr_array:
    """Films × the people who liked them. A row's length grows towards one with the film's number of fans."""
    liked = counted & (opinions.rating >= LIKED) & (opinions.person < _MOST_PEOPLE)
    film, person = opinions.film[liked], opinions.person[liked]
    weight = np.bincount(person)[person].astype(np.float32) ** _LIKES_DAMPING
    vectors = l2_normalised(csr_array((weight, (film, person)), shape=(films, _MOST_PEOPLE)))
    fans = np.diff(vectors.indptr)
    enough = np.maximum(fans - _TOO_FEW_FANS, 0)
    vectors.data *= np.repeat(np.sqrt(enough / (enough + _FANS_PRIOR)), fans)
    return vectors


def _origin(first: np.ndarray) -> csr_array:
    """From each film's first language or country. Sharing a rare one counts for more."""
    _, origin, films = np.unique(first, return_inverse=True, return_counts=True)
    return csr_array(_runs(first, 1) * np.sqrt(np.log1p(len(first) / films), dtype=np.float32)[origin, None])


def _runs(starts: np.ndarray, length: int) -> csr_array:
    """Unit rows, each a run of columns from its start. The closer two starts are, the more their runs overlap."""
    columns = (starts[:, None] - starts.min() + np.arange(length, dtype=np.int32)).ravel()
    offsets = np.arange(0, len(columns) + 1, length, dtype=np.int32)
    return csr_array((np.full(len(columns), length**-0.5, np.float32), columns, offsets))
