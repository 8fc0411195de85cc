"""Putting the parts of a default prediction into words."""

from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.recommend.films import Films
from filmkin_core.recommend.history import Reading
from filmkin_core.recommend.ragged import best
from filmkin_core.text.phrases import count, listing

_NAMED_FILMS = 5
_ALIKE = 0.25  # the likeness from which an own film is worth naming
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


def terms(parts: Parts, stars: float, films: Films, reading: Reading) -> list[tuple[str, float]]:
    """They add up to the stars. Any that would be shown as zero is counted with the person's level."""
    listed = []
    named = [each for each in best(abs(parts.shares), _NAMED_FILMS) if abs(parts.shares[each]) >= _VISIBLE]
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
    """The own film and the kin that count the most. The consensus speaks where either is missing."""
    sentences = [_own_film(parts, films.catalogue, reading), _kin(parts, reading), _consensus(parts, films)]
    return " ".join([each if each[-1] in ".!?…" else f"{each}." for each in sentences if each][:2])


def _own_film(parts: Parts, catalogue: Catalogue, reading: Reading) -> str:
    """A liked film lifts its likes in a list even where, rated below its consensus, it adds no stars."""
    if len(itself := np.flatnonzero((reading.own.rows == parts.film) & ~np.isnan(reading.rating))):
        return f"You gave it {_stars(reading.rating[itself[0]])}"
    alike = (parts.likeness >= _ALIKE) & (reading.own.rows != parts.film)
    against = np.where(alike & (reading.stars <= 2.5), -parts.shares, 0)
    support = np.where(alike & (reading.liking >= 0.7), parts.likeness * reading.liking + parts.shares, 0)
    if parts.shares.sum() < -5 * _TELLING and against.max(initial=0) > _TELLING:
        own, verb = np.argmax(against), "did not like"
    elif support.max(initial=0) > 0:
        own = np.argmax(support)
        verb = "loved" if reading.stars[own] >= 4.5 else "liked" if reading.stars[own] >= 3.5 else "saw"
    else:
        return ""
    film = reading.own.rows[own]
    return f"You {verb} {catalogue.titles[film]}{_link(catalogue, film, parts.film)}"


def _link(catalogue: Catalogue, one: int, other: int) -> str:
    for facet, role in (catalogue.directors, "by"), (catalogue.writers, "written by"), (catalogue.cast, "with"):
        if shared := set(facet.of_film(one).tolist()) & set(facet.of_film(other).tolist()):
            leads = shared & {facet.first[one], facet.first[other]}
            return f", also {role} {facet.names[min(leads or shared)]}"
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
