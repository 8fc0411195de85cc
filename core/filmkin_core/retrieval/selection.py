"""Chooses the films that answer a request: filters, then a score by words or likeness, then the asker's taste.

The weights are Filmkin's own. Starting from the cluster that the credits select is step 3 of the paper's method.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering import Clusters
from filmkin_core.numerics.top_k import highest
from filmkin_core.request import Asker, Request
from filmkin_core.retrieval.filters import columns
from filmkin_core.retrieval.word_match import WordMatcher

# A film's standing: how well known and how well thought of it is.
_WELL_KNOWN = 3000  # the place in the order of popularity past which more is no advantage
_POPULARITY_POWER = 0.3
_GOOD_STARS = 3.75  # more are no advantage
_STANDING_PER_STAR = 0.5  # on a log scale
_STANDING_AMONG_BEST = 0.5  # the stars that a unit of log standing is worth, when the best rated come first

# What the asker's taste chooses among.
_CANDIDATES = 1000  # the most that are ranked
_POPULARITY_PER_STAR = 2  # the log popularity that a star is worth, in choosing those
_MATCHES_A_PLACE = 3  # times as many matches as are listed
_NEARLY = 0.75  # of the score of the last match that would fill the list
_LEEWAY_AT_HOME = 3  # divides that, within a named film's cluster
_CLEAR_OF_UNWANTED = 0.5  # of the best score, when every mood is negated

# Likeness to the named films.
_SIMILAR = 1000  # films whose likeness to a named one is known exactly; the rest go by their genres
_GENRE_SMOOTHING = 0.1  # shared genres that all of those are granted
_MOST_BY_GENRES = 0.1
_LIKENESS_POWER = 1.5  # beside a wanted mood
_NEXT_DOOR = 6  # neighbouring clusters; past these, the tree says little about likeness
_HOME_BONUS, _NEXT_DOOR_BONUS = 0.75, 0.5

_RAN_OUT = "The cluster ran out, so this goes on into its neighbours."


@dataclass
class Selection:
    films: list[int] = field(default_factory=list)
    cluster: int | None = None
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class FilmSelector:
    matcher: WordMatcher
    clusters: Clusters
    asker: Asker

    @property
    def catalogue(self) -> Catalogue:
        return self.matcher.titles.catalogue

    def select(self, request: Request, skipped: tuple[int, ...], limit: int) -> Selection:
        if request == Request():
            return Selection([film for film in self._rank(None, limit + len(skipped)) if film not in skipped][:limit])
        allowed = np.ones(len(self.catalogue), bool)
        for each in request.filters:
            allowed &= each.obeyed(self.catalogue, self.asker)
        named = [film for film in request.named if film not in skipped]
        notes = [f"{self.catalogue.label(film)} itself is outside those limits." for film in named if not allowed[film]]
        named = [film for film in named if allowed[film]][:limit]
        seeds, history = request.named + request.like, self.asker.history
        for films in (history.film, history.hidden, list(skipped + seeds)):
            allowed[films] = False
        if request.moods:
            selection = self._by_mood(request, allowed, limit - len(named))
        elif seeds:
            selection = self._by_likeness(request, allowed, limit - len(named))
        elif (selected := self._selected(request)) is not None:
            return self._from_cluster(selected, allowed, limit, request.best)
        else:
            selection = Selection(self._by_standing(np.flatnonzero(allowed), limit, request.best))
        clusters = self.clusters.labels[list(seeds[:1]) or selection.films].tolist()
        cluster = Counter(clusters).most_common(1)[0][0] if clusters else None
        return Selection(
            named + selection.films, cluster, notes + selection.notes + self._wandering(seeds, selection.films, request)
        )

    def _selected(self, request: Request) -> int | None:
        credits = [credit for each in request.filters if not each.negated for credit in each.credits]
        if not (self.asker.by_credits and credits):
            return None
        features: dict[str, list[int]] = {}
        for facet, name in credits:
            features.setdefault(facet, []).extend(columns(getattr(self.catalogue, facet), [name]))
        return self.clusters.select(features)

    def _from_cluster(self, cluster: int, allowed: np.ndarray, limit: int, best: bool) -> Selection:
        """From one cluster, and then from as few of its neighbours as will fill the list."""
        labels = self.clusters.labels
        selection = Selection(self._by_standing(np.flatnonzero(allowed & (labels == cluster)), limit, best), cluster)
        if (short := limit - len(selection.films)) and (
            others := np.fromiter(self.clusters.neighbours(cluster), int)
        ).size:
            held = np.bincount(labels[allowed], minlength=len(self.clusters))[others].cumsum()
            nearest = others[: np.searchsorted(held, short) + 1]
            further = self._by_standing(np.flatnonzero(allowed & np.isin(labels, nearest)), short, best)
            selection.films += further
            if further:
                selection.notes.append(_RAN_OUT)
        return selection

    def _wandering(self, seeds: tuple[int, ...], films: list[int], request: Request) -> list[str]:
        labels = self.clusters.labels
        at_home = np.isin(labels[films], labels[list(seeds)])
        if not seeds or at_home.all():
            return []
        if request.moods or request.filters or request.like:
            return ["Went on into neighbouring clusters for better matches."]
        return [_RAN_OUT]

    def _by_standing(self, films: np.ndarray, limit: int, best: bool) -> list[int]:
        consensus = self.asker.consensus[films]
        if best:
            return films[highest(consensus + _STANDING_AMONG_BEST * np.log(self._standing(films)), limit)].tolist()
        worth = np.log1p(self.catalogue.popularity[films]) + _POPULARITY_PER_STAR * consensus
        return self._rank(films[highest(worth, max(_CANDIDATES, limit))], limit)

    def _by_mood(self, request: Request, allowed: np.ndarray, limit: int) -> Selection:
        seeds, wanted = request.named + request.like, not all(mood.negated for mood in request.moods)
        films, score, partial = self.matcher.match(request.moods, allowed)
        if seeds:
            score = score * self._likeness(seeds)[films] ** (_LIKENESS_POWER if wanted else 1)
        elif not wanted:
            clear = films[score >= _CLEAR_OF_UNWANTED * score.max(initial=0)]
            return Selection(self._by_standing(clear, limit, request.best))
        selection = Selection(self._closest(films, score, limit, request.best))
        missing = np.isin(selection.films, films[partial])
        if missing.any() and missing.all():
            selection.notes.append("No film matches all of that; these match part of it.")
        elif missing.any():
            selection.notes.append("Some of these match only part of that.")
        return selection

    def _by_likeness(self, request: Request, allowed: np.ndarray, limit: int) -> Selection:
        """A title's cluster comes first, then its neighbours. After "like" or filters, a close match may cut in."""
        seeds, labels = request.named + request.like, self.clusters.labels
        homes = labels[list(seeds)]
        likeness, at_home = self._likeness(seeds), np.isin(labels, homes)
        first = np.flatnonzero(allowed & at_home & (not (request.filters or request.like)))
        films = self._closest(first, likeness[first], limit, request.best, leeway=_LEEWAY_AT_HOME)
        if len(films) < limit:
            allowed[films] = False
            near = [each for home in set(homes.tolist()) for each in islice(self.clusters.neighbours(home), _NEXT_DOOR)]
            likeness *= 1 + _NEXT_DOOR_BONUS * np.isin(labels, near) + _HOME_BONUS * at_home
            rest = np.flatnonzero(allowed)
            films += self._closest(rest, likeness[rest], limit - len(films), request.best)
        return Selection(films)

    def _closest(self, films: np.ndarray, score: np.ndarray, limit: int, best: bool, leeway: float = 1) -> list[int]:
        """The best matches. The asker's taste chooses among those that are nearly as good, and no others."""
        if not len(films) or limit <= 0:
            return []
        score = score * self._standing(films)
        order = highest(score, _MATCHES_A_PLACE * limit)
        order = order[score[order] >= _NEARLY / leeway * score[order[:limit][-1]]]
        if best:
            return self._by_standing(films[order], limit, best)
        return self._rank(films[order], limit, score[order] / score[order[0]])

    def _rank(self, films: np.ndarray | None, limit: int, relevance: np.ndarray | None = None) -> list[int]:
        if limit <= 0 or not len(self.catalogue if films is None else films):
            return []
        return [int(film) for film in self.asker.rank(films, limit, relevance)]

    def _standing(self, films: np.ndarray) -> np.ndarray:
        """Up to 1 for a film that is somewhat known and well thought of, and so worth suggesting."""
        known = ((self.catalogue.popularity[films] + 1) / self._well_known).clip(max=1)
        shortfall = self.asker.consensus[films].clip(max=_GOOD_STARS) - _GOOD_STARS
        return known**_POPULARITY_POWER * np.exp(_STANDING_PER_STAR * shortfall)

    @cached_property
    def _well_known(self) -> float:
        """The popularity past which more is no advantage."""
        best_known = self.matcher.titles.best_known
        return float(self.catalogue.popularity[best_known[:_WELL_KNOWN][-1:]].sum()) + 1

    def _likeness(self, seeds: tuple[int, ...]) -> np.ndarray:
        """How like the seeds each film is, always above 0. Being like all of them counts for most."""
        genres = self.catalogue.genres
        sizes = np.diff(genres.films.indptr).astype(np.float32)
        total = np.zeros(len(sizes), np.float32)
        for seed in seeds:
            films, similarity = self.clusters.similar(seed, _SIMILAR)
            shared = genres.films @ genres.films[[seed]].toarray()[0]
            jaccard = (shared + _GENRE_SMOOTHING) / (sizes + sizes[seed] - shared + 1)
            likeness = jaccard * similarity.min(initial=_MOST_BY_GENRES)
            likeness[films] = similarity
            total += np.sqrt(likeness)
        return (total / len(seeds)) ** 2
