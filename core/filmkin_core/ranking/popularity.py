"""How well known each film is by now. Votes understate that for the newest films, which had little time to get them."""

import numpy as np

from filmkin_core.catalogue import Catalogue

_FLOOR_PERCENTILE = 1  # every film gains half of this percentile, so that none has a popularity of zero
_YOUNG_YEARS = 3  # the catalogue's last, whose films are still gathering votes
_GROWN_YEARS = 10  # before those
_LEADING_FILMS = 20  # by which two years are compared
_MOST_GROWTH = 3  # times
_CREDIT_PRIOR = 1  # films of middling popularity, added to each person's own
_LEAST_EXAMPLES = 100  # films from which to learn what credits foretell


def log_popularity(catalogue: Catalogue, this_year: int) -> np.ndarray:
    popularity, year = catalogue.popularity.astype(float), catalogue.year
    known = popularity > 0
    if not known.any():
        return np.zeros(len(catalogue), np.float32)
    logs = np.log(popularity + np.percentile(popularity[known], _FLOOR_PERCENTILE) / 2)
    first_young = min(this_year, int(year[known].max())) - _YOUNG_YEARS + 1
    grown = known & (year < first_young) & (year >= first_young - _GROWN_YEARS)
    if np.count_nonzero(grown) >= _LEAST_EXAMPLES:
        usual = np.median([_leading(logs[grown & (year == each)]) for each in np.unique(year[grown])])
        for each in np.unique(year[known & (year >= first_young)]):
            young = known & (year == each)
            logs[young] += np.clip(usual - _leading(logs[young]), 0, np.log(_MOST_GROWTH))
        released_since = np.flatnonzero(~known & (year >= first_young) & (year < this_year))
        if len(released_since):
            logs[released_since] = _foretold_by_credits(
                catalogue, logs, known & (year >= first_young - _GROWN_YEARS), released_since
            )
    return logs.astype(np.float32)


def _leading(logs: np.ndarray) -> float:
    return float(np.sort(logs)[-_LEADING_FILMS:].mean())


def _foretold_by_credits(catalogue: Catalogue, logs: np.ndarray, recent: np.ndarray, films: np.ndarray) -> np.ndarray:
    """For films without votes: a linear regression on how popular the other recent films of their people are.

    Its standard error is taken off, since such a film may not even have come out.
    """
    middling = logs[recent].mean()
    excess, columns = (logs - middling) * recent, [np.ones(len(logs))]
    for facet in catalogue.directors, catalogue.writers, catalogue.cast:
        film, person = facet.films.nonzero()
        total, count = (excess @ facet.films)[person] - excess[film], (recent @ facet.films)[person] - recent[film]
        credits = np.diff(facet.films.indptr).clip(1)
        columns.append(np.bincount(film, total / (count + _CREDIT_PRIOR), len(logs)) / credits)
    design = np.column_stack(columns)
    foretold = design @ np.linalg.lstsq(design[recent], logs[recent], rcond=None)[0]
    return (foretold[films] - (foretold - logs)[recent].std()).clip(logs.min(), _leading(logs[recent]))
