"""The filters on how a film was released and received: its age rating, its studios and its awards."""

from bisect import bisect_left
from collections.abc import Callable, Iterable

import numpy as np

from filmkin_core.catalogue import Catalogue, Facet
from filmkin_core.request import Asker, Fact, Filter
from filmkin_core.retrieval.filters import carrying, columns
from filmkin_core.text.facts import age_ratings
from filmkin_core.text.facts.age_ratings import PG_13, band, youngest_age
from filmkin_core.text.facts.awards import tally
from filmkin_core.text.facts.studios import OPENINGS, Studio, bare_name
from filmkin_core.text.genres import GENRES
from filmkin_core.text.words import fold

_WELL_RATED = 0.8  # the share of a library's popularity that has age ratings, from which a film for children needs one


def _ages(catalogue: Catalogue) -> np.ndarray:
    """The youngest age that each film suits, or NaN."""
    of_rating = np.array([*map(youngest_age, catalogue.age_rating.names), None], np.float32)
    return of_rating[catalogue.age_rating.first]


_AGE_RATINGS = Fact("age ratings", lambda c: ~np.isnan(_ages(c)))


def rated(ratings: list[str]) -> Filter:
    """Any of these or, in a library that has none of them, their equivalents.

    Whoever refuses a rating for teenagers or adults refuses the stricter ones too.
    """
    bands = [band(youngest_age(rating) or 0) for rating in ratings]

    def test(c: Catalogue, _: Asker) -> np.ndarray:
        if wanted := columns(c.age_rating, ratings):
            return np.isin(c.age_rating.first, wanted)
        return np.isin(_ages(c), [age for each in bands for age in each])

    mildest, label = min(each.start for each in bands), f"rated {' or '.join(ratings)}"
    refused = (lambda c, _: _ages(c) >= mildest) if mildest >= band(PG_13).start else None
    return Filter("age", label, label, test, _AGE_RATINGS, refused=refused)


def rated_at_most(rating: str, inclusive: bool = True) -> Filter:
    age = youngest_age(rating) or 0
    oldest = age if inclusive else min(band(age).start, age) - 1
    label = f"rated {rating} or under" if inclusive else f"rated under {rating}"
    return Filter("age", label, label, lambda c, _: _ages(c) <= oldest, _AGE_RATINGS)


def rated_at_least(rating: str, inclusive: bool = True) -> Filter:
    age = youngest_age(rating) or 0
    youngest = age if inclusive else band(age).stop
    label = f"rated {rating} or over" if inclusive else f"rated over {rating}"
    return Filter("age", label, label, lambda c, _: _ages(c) >= youngest, _AGE_RATINGS)


def for_children(catalogue: Catalogue, age: int | None = None) -> Filter:
    """Rated for that age, or else PG at most. Below 13 it must be a family film or a cartoon too: Jaws is a PG.

    A family film with an old certificate passes. One with no rating does so only in a library that has few ratings.
    Whoever refuses films for children refuses every family film.
    """
    oldest = age_ratings.PG if age is None else age
    weights = catalogue.popularity + 1
    has_ratings = weights[catalogue.age_rating.first >= 0].sum() >= _WELL_RATED * weights.sum()

    def test(c: Catalogue, _: Asker) -> np.ndarray:
        ages = _ages(c)
        family, animated = (carrying(c.genres, columns(c.genres, GENRES[each])) for each in ("family", "animation"))
        old_certificate = np.isin(c.age_rating.first, columns(c.age_rating, age_ratings.OLD_CERTIFICATES))
        trusted = family & (old_certificate if has_ratings else np.isnan(ages))
        return trusted | ((ages <= oldest) & (family | animated | (oldest >= PG_13)))

    def refused(c: Catalogue, asker: Asker) -> np.ndarray:
        return test(c, asker) | carrying(c.genres, columns(c.genres, GENRES["family"]))

    text = "for kids" if age is None else f"for my {age} year old"
    label = "for kids" if age is None else f"for age {age}"
    lack = "few" if _AGE_RATINGS.known(catalogue).any() else "no"
    caveat = "" if has_ratings else f"The library has {lack} age ratings, so any unrated family film counts."
    return Filter("age", label, text, test, credits=(("genres", "Family"),), refused=refused, caveat=caveat)


def _in_library(name: str, facet: Callable[[Catalogue], Facet]) -> Fact:
    """A film that lists none is taken to have none of those asked for, if the library has any."""
    return Fact(name, lambda c: np.full(len(c), len(facet(c).names) > 0))


_STUDIOS, _AWARDS = _in_library("studios", lambda c: c.studios), _in_library("awards", lambda c: c.awards)


def _companies_starting(studios: Facet, beginnings: Iterable[str]) -> list[int]:
    """Their columns, and those of the companies that came after the build, which are in no order."""
    built = len(studios.names) - studios.added
    found = list(range(built, len(studios.names)))
    for start in (opening + each for each in beginnings for opening in OPENINGS):
        first, stop = (bisect_left(studios.names, key, hi=built, key=fold) for key in (start, f"{start}!"))
        found += range(first, stop)
    return found


def famous_studio(catalogue: Catalogue, studio: Studio) -> Filter:
    names = catalogue.studios.names
    starting = _companies_starting(catalogue.studios, [*studio.beginnings, fold(studio.name)])
    owned = [each for each in starting if studio.owns(names[each]) or fold(names[each]) == fold(studio.name)]
    return _made_by(studio.name, owned)


def companies_called(catalogue: Catalogue, name: str) -> list[int]:
    """The columns of those with this name, whatever follows it: `Pictures`, `Films` or the like."""
    studios, bare = catalogue.studios, bare_name(name)
    return [each for each in _companies_starting(studios, [bare]) if bare_name(studios.names[each]) == bare]


def made_by_companies(catalogue: Catalogue, companies: list[int]) -> Filter:
    """Named after the one with most films."""
    films = np.bincount(catalogue.studios.films.indices)
    return _made_by(catalogue.studios.names[max(companies, key=films.__getitem__)], companies)


def _made_by(name: str, companies: list[int]) -> Filter:
    return Filter("studio", name, f"made by {fold(name)}", lambda c, _: carrying(c.studios, companies), _STUDIOS)


def prize_columns(catalogue: Catalogue, prize: str, won: bool, least: int = 1) -> list[int]:
    return [column for column, item in enumerate(catalogue.awards.names) if tally(item, prize, won) >= least]


def awarded(catalogue: Catalogue, prize: str, won: bool, least: int = 1, caveat: str = "") -> Filter:
    """Winners, or else nominees, among whom the winners count."""
    wanted = prize_columns(catalogue, prize, won, least)
    if least > 1:
        label = f"{'won' if won else 'nominated for'} at least {least} {prize}s"
    else:
        label = f"{prize} {'winners' if won else 'nominees'}"
    return Filter("award", label, label.lower(), lambda c, _: carrying(c.awards, wanted), _AWARDS, caveat=caveat)
