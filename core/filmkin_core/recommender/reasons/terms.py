"""The terms of a default prediction, labelled for /why."""

from typing import NamedTuple

import numpy as np

from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.text.phrases import count, format_list

_NAMED_FILMS = 5
_VISIBLE = 0.005  # stars; less is shown as zero
_MANY_RATINGS = 20  # from which the film's credits no longer matter to its consensus


class Evidence(NamedTuple):
    """What went into one film's prediction."""

    film: int
    stars: float
    consensus: float
    scale_use: float
    seen_films: np.ndarray  # the stars that each adds
    kin: float
    kin_count: int
    kin_stars: float | None  # their weighted mean rating
    followed: float


def labelled_terms(evidence: Evidence, store: FeatureStore, user: UserProfile) -> list[tuple[str, float]]:
    """They add up to the stars. Any that would be shown as zero is counted with the user's use of the scale."""
    added, listed = evidence.seen_films, []
    named = [each for each in highest(abs(added), _NAMED_FILMS) if abs(added[each]) >= _VISIBLE]
    for each in named:
        whose = "taken as" if np.isnan(user.rating[each]) else "your"
        label = f"{store.catalogue.label(user.seen.rows[each])}, {whose} {_stars(user.stars[each])}"
        listed.append((label, float(added[each])))
    others = count(len(user.seen) - len(named), "other film" if named else "film")
    listed.append((f"Your {others}", float(added.sum() - added[named].sum())))
    listed.append((f"{evidence.kin_count:,} kin {_verdict(evidence)}", evidence.kin))
    listed.append(("The people you follow", evidence.followed))
    by_others = evidence.kin + evidence.followed
    squeeze = evidence.stars - evidence.consensus - evidence.scale_use - float(added.sum()) - by_others
    listed.append(("Nearing the end of the scale", squeeze))
    listed = [(label, value) for label, value in listed if abs(value) >= _VISIBLE]
    if len(user.seen):
        rest = evidence.stars - evidence.consensus - sum(value for _, value in listed)
        listed.insert(0, ("How you use the scale", rest))
    return [(f"Consensus, from {_sources(evidence.film, store)}", evidence.consensus), *listed]


def _verdict(evidence: Evidence) -> str:
    return "wrote about it" if evidence.kin_stars is None else f"gave it {_stars(evidence.kin_stars)}"


def _sources(film: int, store: FeatureStore) -> str:
    ratings, votes = int(store.consensus.count[film]), int(store.catalogue.votes[film])
    sources = [count(ratings, "rating")] if ratings else []
    if not np.isnan(store.catalogue.average[film]):
        return format_list([*sources, count(votes, "vote") if votes else "its published average"])
    return format_list(sources if ratings >= _MANY_RATINGS else [*sources, "its credits"])


def _stars(stars: float) -> str:
    return f"{round(float(stars), 1):g}"
