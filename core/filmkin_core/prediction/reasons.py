"""Puts the terms of a default prediction into words."""

from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.prediction.preference import UNRATED_PREFERENCE
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.text.phrases import count, listing

_NAMED_FILMS = 5
_ALIKE = 0.2  # the correlation from which a seen film is worth naming
_VISIBLE = 0.005  # stars; less is shown as zero
_TELLING = 0.03  # stars that a term must add or take to be a reason
_HELD_BACK = 5 * _TELLING  # stars that the seen films must take together, for a disliked one to be the reason
_DISLIKED, _FOND, _LOVED = 2.5, 3.5, 4.5  # stars
_SOME_RATINGS = 5  # from which the consensus is credited to reviewers
_MANY_RATINGS = 20  # from which the film's credits no longer matter to it


class Evidence(NamedTuple):
    """What went into one film's prediction."""

    film: int
    stars: float
    consensus: float
    scale_use: float
    seen_films: np.ndarray  # the stars that each adds
    correlation: np.ndarray  # with each seen film, up to about 1
    kin: float
    kin_count: int
    kin_stars: float | None  # their weighted mean rating
    topics: list[str]  # what the closest of them and the user both write about
    signal: str  # a ranking signal that speaks strongly for the film, or nothing


def terms(evidence: Evidence, store: FeatureStore, user: UserProfile) -> list[tuple[str, float]]:
    """They add up to the stars. Any that would be shown as zero is counted with the user's use of the scale."""
    added, listed = evidence.seen_films, []
    named = [each for each in highest(abs(added), _NAMED_FILMS) if abs(added[each]) >= _VISIBLE]
    for each in named:
        about = "about " if np.isnan(user.rating[each]) else ""
        label = f"{store.catalogue.label(user.seen.rows[each])}, your {about}{_stars(user.stars[each])}"
        listed.append((label, float(added[each])))
    others = count(len(user.seen) - len(named), "other film" if named else "film")
    listed.append((f"Your {others}", float(added.sum() - added[named].sum())))
    listed.append((f"{evidence.kin_count:,} kin {_verdict(evidence)}", evidence.kin))
    squeeze = evidence.stars - evidence.consensus - evidence.scale_use - float(added.sum()) - evidence.kin
    listed.append(("Nearing the end of the scale", squeeze))
    listed = [(label, value) for label, value in listed if abs(value) >= _VISIBLE]
    if len(user.seen):
        rest = evidence.stars - evidence.consensus - sum(value for _, value in listed)
        listed.insert(0, ("How you use the scale", rest))
    return [(f"Consensus, from {_sources(evidence.film, store)}", evidence.consensus), *listed]


def reason(evidence: Evidence, store: FeatureStore, user: UserProfile) -> str:
    """The seen film and the kin that count the most, or else the consensus. What holds a film back comes last."""
    pros: list[str] = []
    cons: list[str] = []
    if seen := _seen_film(evidence, store.catalogue, user):
        sentence, speaks_for = seen
        (pros if speaks_for else cons).append(sentence)
    elif evidence.signal:
        pros.append(evidence.signal.capitalize())
    if kin := _kin(evidence, user):
        (pros if evidence.kin > 0 else cons).append(kin)
    pros.append(_consensus(evidence, store))
    sentences = [pros[0], f"But {cons[0][0].lower()}{cons[0][1:]}"] if cons else pros[:2]
    return " ".join(each if each[-1] in ".!?…" else f"{each}." for each in sentences)


def _seen_film(evidence: Evidence, catalogue: Catalogue, user: UserProfile) -> tuple[str, bool] | None:
    """A sentence about one, and whether it speaks for the film.

    A liked film lifts its likes in a list even where, rated below its consensus, it adds no stars.
    """
    if len(itself := np.flatnonzero((user.seen.rows == evidence.film) & ~np.isnan(user.rating))):
        return f"You gave it {_stars(user.rating[itself[0]])}", True
    alike = (evidence.correlation >= _ALIKE) & (user.seen.rows != evidence.film)
    favoured = user.preference >= UNRATED_PREFERENCE
    against = np.where(alike & (user.stars <= _DISLIKED), -evidence.seen_films, 0)
    support = np.where(alike & favoured, evidence.correlation * user.preference + evidence.seen_films, 0)
    if evidence.seen_films.sum() < -_HELD_BACK and against.max(initial=0) > _TELLING:
        chosen, verb = np.argmax(against), "did not like"
    elif support.max(initial=0) > 0:
        chosen = np.argmax(support)
        verb = "loved" if user.stars[chosen] >= _LOVED else "liked" if user.stars[chosen] >= _FOND else "saw"
    else:
        return None
    film = user.seen.rows[chosen]
    return f"You {verb} {catalogue.titles[film]}{_link(catalogue, film, evidence.film)}", bool(favoured[chosen])


def _link(catalogue: Catalogue, one: int, other: int) -> str:
    """The most telling thing that two films share."""
    for facet, phrase in (
        (catalogue.directors, ", also by {}"),
        (catalogue.writers, ", also written by {}"),
        (catalogue.cast, ", also with {}"),
        (catalogue.keywords, " (in common: {})"),
    ):
        if shared := set(facet.of_film(one).tolist()) & set(facet.of_film(other).tolist()):
            leads = shared & {facet.first[one], facet.first[other]}
            name = facet.names[min(leads or shared)]
            return phrase.format(name.lower() if facet is catalogue.keywords else name)
    return ""


def _kin(evidence: Evidence, user: UserProfile) -> str:
    """Only where their stars point the same way as their term, which is measured against their own habits."""
    if evidence.kin_stars is None or abs(evidence.kin) < _TELLING:
        return ""
    if (evidence.kin_stars >= _FOND) != (evidence.kin > 0):
        return ""
    who, write = ("A reviewer", "writes") if evidence.kin_count == 1 else (f"{evidence.kin_count:,} reviewers", "write")
    if evidence.topics:
        how = f"who, like you, {write} about {evidence.topics[0]}"
    else:
        how = f"who {write} like you" if len(user.word) else "with tastes like yours"
    return f"{who} {how} {_verdict(evidence)}"


def _verdict(evidence: Evidence) -> str:
    return "wrote about it" if evidence.kin_stars is None else f"gave it {_stars(evidence.kin_stars)}"


def _consensus(evidence: Evidence, store: FeatureStore) -> str:
    ratings, stars = store.consensus.count[evidence.film], f"{evidence.consensus:.1f}"
    if ratings >= _SOME_RATINGS:
        return f"Reviewers give it about {stars}"
    if not np.isnan(store.catalogue.average[evidence.film]):
        return f"Viewers give it about {stars}"
    return f"Its credits and few reviews suggest {stars}" if ratings else f"Unrated so far; its credits suggest {stars}"


def _sources(film: int, store: FeatureStore) -> str:
    ratings, votes = int(store.consensus.count[film]), int(store.catalogue.votes[film])
    sources = [count(ratings, "rating")] if ratings else []
    if not np.isnan(store.catalogue.average[film]):
        return listing([*sources, count(votes, "vote") if votes else "its published average"])
    return listing(sources if ratings >= _MANY_RATINGS else [*sources, "its credits"])


def _stars(stars: float) -> str:
    return f"{round(float(stars), 1):g}"
