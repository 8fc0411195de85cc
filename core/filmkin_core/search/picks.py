"""Chooses the films that answer a request."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from filmkin_core.clustering import Clusters
from filmkin_core.search.moods import Moods
from filmkin_core.search.request import Asker, Request
from filmkin_core.search.titles import Titles

_CANDIDATES = 1000  # the most that are ranked for the asker
_SIMILAR = 3000
_NEXT_DOOR = 6  # neighbouring clusters; past these, the tree says little about likeness
_WEAKEST, _SHORTLIST = 0.1, 0.6  # as shares of the best match, and of the last that would fill the list


@dataclass
class Picks:
    films: list[int] = field(default_factory=list)
    cluster: int | None = None
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Picker:
    titles: Titles
    moods: Moods
    clusters: Clusters
    asker: Asker

    def pick(self, request: Request, skipped: tuple[int, ...], limit: int) -> Picks:
        catalogue, history = self.titles.catalogue, self.asker.history
        if request == Request():
            films = [film for film in self._rank(None, limit + len(skipped)) if film not in skipped]
            return Picks(films[:limit])
        allowed = np.ones(len(catalogue), bool)
        for each in request.limits:
            allowed &= each.obeyed(catalogue, self.asker)
        named = [film for film in request.named if film not in skipped]
        notes = [f"{catalogue.label(film)} itself is outside those limits." for film in named if not allowed[film]]
        named = [film for film in named if allowed[film]][:limit]
        seeds = request.named + request.like
        for films in (history.film, history.hidden, list(skipped + seeds)):
            allowed[films] = False
        if request.moods:
            picks = self._by_mood(request, allowed, limit - len(named))
        elif seeds:
            picks = self._by_likeness(seeds, allowed, limit - len(named), request)
        else:
            picks = Picks(self._by_standing(np.flatnonzero(allowed), limit, request.best))
        films, labels = named + picks.films, self.clusters.labels
        if seeds:
            picks.cluster = int(labels[seeds[0]])
        elif films:
            picks.cluster = Counter(labels[films].tolist()).most_common(1)[0][0]
        return Picks(films, picks.cluster, notes + picks.notes)

    def _rank(self, films: np.ndarray | None, limit: int, relevance: np.ndarray | None = None) -> list[int]:
        if limit <= 0 or (films is not None and not len(films)):
            return []
        return [int(film) for film in self.asker.rank(films, limit, relevance)]

    def _standing(self, films: np.ndarray) -> np.ndarray:
        """How likely a film is to be worth suggesting at all: somewhat known, and well thought of."""
        fame = self.titles.catalogue.fame
        known = (
            (fame[films] + 1) / (fame[self.titles.best_known[: self.titles.built // 20 + 1]].min(initial=np.inf) + 1)
        ).clip(max=1)
        return known**0.3 * np.exp(0.5 * (self.asker.consensus[films].clip(max=3.75) - 3.75))

    def _by_standing(self, films: np.ndarray, limit: int, best: bool) -> list[int]:
        if best:
            merit = self.asker.consensus[films] + 0.5 * np.log(self._standing(films))
            return films[_top(merit, limit)].tolist()
        worth = np.log1p(self.titles.catalogue.fame[films]) + 2 * self.asker.consensus[films]
        return self._rank(films[_top(worth, max(_CANDIDATES, limit))], limit)

    def _by_mood(self, request: Request, allowed: np.ndarray, limit: int) -> Picks:
        seeds = request.named + request.like
        likeness = self._likeness(seeds) if seeds else None
        near = allowed if likeness is None else allowed & (likeness > 0)
        films, score, whole = self.moods.match(request.moods, self.titles, near)
        wanted = any(not mood.avoided for mood in request.moods)
        if likeness is not None:
            score = score * likeness[films] ** (1.5 if wanted else 1)
        elif not wanted:
            return Picks(self._by_standing(films[score >= 0.5 * score.max(initial=0)], limit, request.best))
        picks = Picks(self._shortlisted(films, score, limit, request.best))
        if picks.films and not whole:
            picks.notes.append("No film matches all of that; these match part of it.")
        if seeds and not np.isin(self.clusters.labels[picks.films], self.clusters.labels[list(seeds)]).all():
            picks.notes.append("Went beyond the cluster for better matches.")
        return picks

    def _shortlisted(self, films: np.ndarray, score: np.ndarray, limit: int, best: bool) -> list[int]:
        """The asker's taste chooses among matches that are nearly as good, and no others."""
        if not len(films) or limit <= 0:
            return []
        score = score * self._standing(films)
        order = _top(score, 3 * limit)
        order = order[score[order] >= max(_WEAKEST * score[order[0]], _SHORTLIST * score[order[:limit][-1]])]
        if best:
            return self._by_standing(films[order], limit, best)
        return self._rank(films[order], limit, score[order] / score[order[0]])

    def _likeness(self, seeds: tuple[int, ...]) -> np.ndarray:
        """How like the seeds each film is. Being like all of them counts for most."""
        each = np.zeros((len(seeds), len(self.titles.catalogue)), np.float32)
        for row, seed in zip(each, seeds, strict=True):
            films, similarity = self.clusters.similar(seed, _SIMILAR)
            row[films] = similarity
        return np.sqrt(each).mean(axis=0) ** 2

    def _by_likeness(self, seeds: tuple[int, ...], allowed: np.ndarray, limit: int, request: Request) -> Picks:
        """From the seeds' clusters, then from their neighbours, then whatever else is most alike."""
        labels, likeness = self.clusters.labels, self._likeness(seeds)
        homes = labels[list(seeds)]
        picks = Picks(self._most_alike(allowed & np.isin(labels, homes), likeness, limit))
        at_home = len(picks.films)
        if at_home < limit:
            allowed[picks.films] = False
            near = [
                cluster
                for home in set(homes.tolist())
                for cluster in islice(self.clusters.neighbours(home), _NEXT_DOOR)
            ]
            boosted = likeness * np.where(np.isin(labels, near), 1.5, 1)
            picks.films += self._most_alike(
                allowed & ((likeness > 0) | np.isin(labels, near)), boosted, limit - at_home
            )
        if len(picks.films) < limit:
            allowed[picks.films] = False
            picks.films += (
                self._by_standing(np.flatnonzero(allowed), limit - len(picks.films), False) if request.limits else []
            )
        if len(picks.films) > at_home:
            start = f"The cluster ran out after {at_home}" if at_home else "Nothing more in the cluster fits"
            picks.notes.append(f"{start}; went on into its neighbours.")
        return picks

    def _most_alike(self, among: np.ndarray, likeness: np.ndarray, limit: int) -> list[int]:
        films = np.flatnonzero(among)
        score = (likeness[films] + 0.01) * self._standing(films)
        order = _top(score, 3 * limit)
        return self._rank(films[order], limit, score[order] / score.max(initial=1e-9))


def _top(values: np.ndarray, count: int) -> np.ndarray:
    """The places of the largest values, largest first."""
    places = np.arange(len(values))
    if 0 < count < len(values):
        places = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return places[np.argsort(-values[places], kind="stable")[: max(count, 0)]]
