"""What clustering knows of films beyond the paper's credits: their era, origin and keywords."""

import numpy as np
from scipy.sparse import csr_array, hstack

from filmkin_core.catalogue import Catalogue
from filmkin_core.numerics.sparse import l2_normalised

_SIDE_WEIGHT = 0.007  # the most that era, origin or keywords each add to a similarity; a shared actor adds about 0.035
_ERA = 12  # years apart at which films have no era in common


def side_features(catalogue: Catalogue) -> csr_array:
    """Rows whose dot products settle near ties in favour of films of one era, origin and subject."""
    origins = hstack([incidence(catalogue, "countries"), incidence(catalogue, "languages")], format="csr")
    parts = _eras(catalogue.year), origins, catalogue.keywords.films
    return hstack([l2_normalised(part) for part in parts], format="csr") * _SIDE_WEIGHT**0.5


def incidence(catalogue: Catalogue, facet: str) -> csr_array:
    """Films × the names of a facet. Of a film's languages only the first says where it belongs."""
    if facet != "languages":
        return getattr(catalogue, facet).films
    first = catalogue.languages.first
    is_known = first >= 0
    offsets = np.cumsum(np.append(False, is_known), dtype=np.int32)
    return csr_array((np.ones(offsets[-1], np.float32), first[is_known], offsets), catalogue.languages.films.shape)


def _eras(years: np.ndarray) -> csr_array:
    """Films × years. Each film has a run of years from its own, so the closer two are, the more they share."""
    runs = (years[:, None] + np.arange(_ERA, dtype=np.int32)).ravel()
    offsets = np.arange(0, len(runs) + 1, _ERA, dtype=np.int32)
    return csr_array((np.ones(len(runs), np.float32), np.unique_inverse(runs).inverse_indices, offsets))
