"""Putting the parts of a default prediction into words."""

from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.numerics.top_k import highest
from filmkin_core.recommender.films import Films
from filmkin_core.recommender.habits import COMPANIONS
from filmkin_core.recommender.history import Reading
from filmkin_core.text.phrases import count, listing

_NAMED_FILMS = 5
_COMPANIONS_LIFT = 0.7
_ALIKE = 0.2  # the likeness from which an own film is worth naming
_TELLING, _VISIBLE = 0.03, 0.005  # stars


class Parts(NamedTuple):
    film: int
    consensus: float
    level: float
    shares: np.ndarray  # of each own film, in stars
    likeness: np.ndarray  # to each own film, up to about 1
    kin: float
    kin_count: int
    kin_stars: float | None
    topics: list[str]  # what the closest of them and the person both write about
    lifts: dict[str, float]  # in a list


def terms(parts: Parts, stars: float, films: Films, reading: Reading) -> list[tuple[str, float]]:
    """They add up to the stars. Any that would be shown as zero is counted with the person's level."""
    listed = []
    named = [each for each in highest(abs(parts.shares), _NAMED_FILMS) if abs(parts.shares[each]) >= _VISIBLE]
    for each in named:
        given = "about " if np.isnan(reading.rating[each]) else ""
        label = f"{films.catalogue.label(reading.own.rows[each])}, your {given}{_stars(reading.stars[each])}"
        listed.append((label, float(parts.shares[each])))
    others = count(len(reading.own) - len(named), "other film" if named else "film")
    listed.append((f"Your {others}", float(parts.shares.sum() - parts.shares[named].sum())))
    listed.append((f"{parts.kin_count:,} kin {_verdict(parts)}", parts.kin))
    squeeze = stars - parts.consensus - parts.level - float(parts.shares.sum()) - parts.kin
    listed = [term for term in [*listed, ("Nearing the end of the scale", squeeze)] if abs(term[1]) >= _VISIBLE]
    if len(reading.own):
        listed.insert(0, ("How you use the scale", stars - parts.consensus - sum(value for _, value in listed)))
    return [(f"Consensus, from {_evidence(parts.film, films)}", parts.consensus), *listed]


def reason(parts: Parts, films: Films, reading: Reading) -> str:
    """The own film and the kin that count the most, or else the consensus. What holds a film back comes last."""
    (own, speaks_for), kin = _own_film(parts, films.catalogue, reading), _kin(parts, reading)
    company = COMPANIONS.capitalize() * (not own and parts.lifts.get(COMPANIONS, 0) > _COMPANIONS_LIFT)
    pros = [each for each in (own * speaks_for, company, kin * (parts.kin > 0), _consensus(parts, films)) if each]
    cons = [each for each in (own * (not speaks_for), kin * (parts.kin < 0)) if each]
    sentences = [pros[0], f"But {cons[0][0].lower()}{cons[0][1:]}"] if cons else pros[:2]
    return " ".join(each if each[-1] in ".!?…" else f"{each}." for each in sentences)


def _own_film(parts: Parts, catalogue: Catalogue, reading: Reading) -> tuple[str, bool]:
    """The sentence, and whether it speaks for the film.

    A liked film lifts its likes in a list even where, rated below its consensus, it adds no stars.
    """
    if len(itself := np.flatnonzero((reading.own.rows == parts.film) & ~np.isnan(reading.rating))):
        return f"You gave it {_stars(reading.rating[itself[0]])}", True
    alike = (parts.likeness >= _ALIKE) & (reading.own.rows != parts.film)
    against = np.where(alike & (reading.stars <= 2.5), -parts.shares, 0)
    support = np.where(alike & (reading.liking >= 0.7), parts.likeness * reading.liking + parts.shares, 0)
    if parts.shares.sum() < -5 * _TELLING and against.max(initial=0) > _TELLING:
        own, verb = np.argmax(against), "did not like"
    elif support.max(initial=0) > 0:
        own = np.argmax(support)
        verb = "loved" if reading.stars[own] >= 4.5 else "liked" if reading.stars[own] >= 3.5 else "saw"
    else:
        return "", True
    film = reading.own.rows[own]
    return f"You {verb} {catalogue.titles[film]}{_link(catalogue, film, parts.film)}", bool(reading.liking[own] >= 0.7)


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


def _kin(parts: Parts, reading: Reading) -> str:
    """Only where their stars point the same way as their term, which is measured against their own habits."""
    if parts.kin_stars is None or abs(parts.kin) < _TELLING or (parts.kin_stars >= 3.5) != (parts.kin > 0):
        return ""
    alone = parts.kin_count == 1
    who, s = ("A reviewer", "s") if alone else (f"{parts.kin_count:,} reviewers", "")
    if parts.topics:
        return f"{who} who, like you, write{s} about {parts.topics[0]} {_verdict(parts)}"
    return f"{who} {f'who write{s} like you' if len(reading.word) else 'with tastes like yours'} {_verdict(parts)}"


def _verdict(parts: Parts) -> str:
    return "wrote about it" if parts.kin_stars is None else f"gave it {_stars(parts.kin_stars)}"


def _consensus(parts: Parts, films: Films) -> str:
    ratings, published = films.crowd.count[parts.film], not np.isnan(films.catalogue.average[parts.film])
    if ratings >= 5 or published:
        return f"{'Reviewers' if ratings >= 5 else 'Viewers'} give it about {parts.consensus:.1f}"
    return (
        f"{'Its credits and few reviews' if ratings else 'Unrated so far; its credits'} suggest {parts.consensus:.1f}"
    )


def _evidence(film: int, films: Films) -> str:
    ratings, votes = int(films.crowd.count[film]), int(films.catalogue.votes[film])
    sources = [count(ratings, "rating")] if ratings else []
    if not np.isnan(films.catalogue.average[film]):
        return listing([*sources, count(votes, "vote") if votes else "its published average"])
    return listing(sources if ratings >= 20 else [*sources, "its credits"])


def _stars(stars: float) -> str:
    return f"{round(float(stars), 1):g}"
