"""Putting the parts of a default prediction into words."""

from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.recommend.films import Films
from filmkin_core.recommend.history import Reading
from filmkin_core.recommend.ragged import best

_NAMED_FILMS = 5
_ALIKE = 0.28  # the likeness from which an own film is worth naming
_TELLING = 0.03  # stars


class Parts(NamedTuple):
    film: int
    consensus: float
    level: float
    shares: np.ndarray  # of each own film, in stars
    likeness: np.ndarray  # to each own film, up to about 1
    kin: float
    kin_count: int
    kin_stars: float | None


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def terms(parts: Parts, stars: float, films: Films, reading: Reading) -> list[tuple[str, float]]:
    listed = [(f"Consensus, from {_evidence(parts.film, films) or 'its credits'}", parts.consensus)]
    if len(reading.own):
        listed.append(("How you use the scale", parts.level))
    named = [each for each in best(abs(parts.shares), _NAMED_FILMS) if abs(parts.shares[each]) >= 0.005]
    for each in named:
        given = "about " if np.isnan(reading.rating[each]) else ""
        label = f"{films.catalogue.label(reading.own.rows[each])}, your {given}{round(float(reading.stars[each]), 1):g}"
        listed.append((label, float(parts.shares[each])))
    if others := len(reading.own) - len(named):
        label = f"Your {counted(others, 'other film' if named else 'film')}"
        listed.append((label, float(parts.shares.sum() - parts.shares[named].sum())))
    if parts.kin_count:
        listed.append((_kin(parts), parts.kin))
    if abs(rest := stars - sum(value for _, value in listed)) > 1e-4:
        listed.append(("Nearing the end of the scale", rest))
    return listed


def reason(parts: Parts, films: Films, reading: Reading) -> str:
    """The own film and the kin that count the most. The consensus speaks where either is missing."""
    sentences = [_own_film(parts, films.catalogue, reading)]
    if parts.kin_stars is not None and abs(parts.kin) >= _TELLING:
        sentences.append(_kin(parts))
    sentences.append(_consensus(parts, films))
    return " ".join([f"{sentence}." for sentence in sentences if sentence][:2])


def _own_film(parts: Parts, catalogue: Catalogue, reading: Reading) -> str:
    """A liked film lifts its likes in a list even where, rated below its consensus, it adds no stars."""
    alike = parts.likeness >= _ALIKE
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


def _kin(parts: Parts) -> str:
    if parts.kin_stars is None:
        return f"{parts.kin_count:,} kin wrote about it"
    return f"{parts.kin_count:,} kin gave it {parts.kin_stars:.1f}"


def _consensus(parts: Parts, films: Films) -> str:
    if evidence := _evidence(parts.film, films):
        return f"Consensus {parts.consensus:.1f}, from {evidence}"
    return "Nobody has rated it yet"


def _evidence(film: int, films: Films) -> str:
    ratings, votes = int(films.crowd.count[film]), int(films.catalogue.votes[film])
    if np.isnan(films.catalogue.average[film]) or ratings >= 20:
        return counted(ratings, "rating") if ratings else ""
    return counted(votes, "vote") if votes else "its published average"
