"""Chooses the films that answer a request: filters, then relevance, then the asker's taste.

Starting from the cluster that the credits select is step 3 of the paper's method.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.ranking.ranker import TASTE_REACH
from filmkin_core.relevance.evidence import RequestEvidence
from filmkin_core.relevance.retrievers import candidates
from filmkin_core.relevance.signals import context, match_signals, shipped_model, signals
from filmkin_core.relevance.themes import within_theme
from filmkin_core.relevance.word_match import WordMatch
from filmkin_core.request import Asker, Request
from filmkin_core.retrieval.filters import WATCHLISTS, columns, watchlists
from filmkin_core.retrieval.meaning import Meaning
from filmkin_core.retrieval.word_index import WordIndex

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
_TASTE_LOG_ODDS = 1.5  # the most relevance that taste can make up for
_TASTE_DOUBT = 10  # the films seen at which it makes up for half as much

_MARKED = 0.35  # the evidence of an avoided mood or subject that rules a film out
_AVOIDING = 0.5  # of a film's relevance to it, which counts against the rest
_QUOTED_CONCEPTS = 4
_NEAREST = 10  # the films of a list that count as like another
_LISTS = ("films", "watchlist", WATCHLISTS)  # kinds of filter


@dataclass
class Selection:
    films: list[int] = field(default_factory=list)
    cluster: int | None = None
    notes: list[str] = field(default_factory=list)
    phrases: list[str] = field(default_factory=list)  # that the films were matched by, the most telling first


@dataclass(frozen=True)
class FilmSelector:
    store: FeatureStore
    word_index: WordIndex
    meaning: Meaning | None
    asker: Asker

    def select(self, request: Request, skipped: tuple[int, ...], limit: int) -> Selection:
        """Of several people's watchlists, the films that are on all of them come first."""
        selection = self._select(request, skipped, limit)
        if len(self.asker.watchlists) < 2 or watchlists() not in request.filters:
            return selection
        shared = self._select(request.swapping(watchlists(), watchlists(everyones=True)), skipped, limit).films
        if shared and request.description:  # being on every list does not make a film what was asked for
            shared = np.array(shared)[self.evidence(request).fits(np.array(shared))].tolist()
        return replace(selection, films=list(dict.fromkeys(shared + selection.films))[:limit])

    def _select(self, request: Request, skipped: tuple[int, ...], limit: int) -> Selection:
        catalogue = self.store.catalogue
        if replace(request, count=None) == Request():
            return Selection([film for film in self._rank(None, limit + len(skipped)) if film not in skipped][:limit])
        obeying = self.allowed(request)
        allowed = obeying.copy()
        named = [film for film in request.named if film not in skipped]
        notes = [f"{catalogue.label(film)} itself is outside those limits." for film in named if not allowed[film]]
        named = [film for film in named if allowed[film]][:limit]
        seeds, history = request.named + request.like, self.asker.history
        allowed[list(skipped + seeds + request.unlike)] = False
        if not _seen_films_count(request):
            allowed[history.film] = allowed[history.hidden] = False
        if request.liked_list:
            allowed = within_theme(catalogue, np.array(request.like, np.intp), allowed)
        if (cluster := self._papers_cluster(request)) is not None:
            selection = self._from_cluster(cluster, allowed, limit - len(named), request)
        elif self._needs_ranker(request):
            selection = self._by_relevance(request, allowed, limit - len(named))
        else:
            selection = Selection(self._by_standing(np.flatnonzero(allowed), limit, request))
        if cluster is None:
            cluster = self._matched_cluster(seeds, named + selection.films, obeying)
        return Selection(named + selection.films, cluster, notes + selection.notes, selection.phrases)

    def similar(self, film: int, limit: int) -> list[int]:
        allowed = np.arange(len(self.store.catalogue)) != film
        films, _ = _most_relevant(self.evidence(Request(like=(film,))), allowed, limit)
        return films.tolist()

    def evidence(self, request: Request) -> RequestEvidence:
        return RequestEvidence(self.store, self.word_index, self.meaning, self.asker, request)

    def allowed(self, request: Request) -> np.ndarray:
        """Whether each film meets the requirements."""
        catalogue = self.store.catalogue
        allowed = np.ones(len(catalogue), bool)
        for each in request.filters:
            allowed &= each.obeyed(catalogue, self.asker)
        for avoided in request.avoided:
            allowed &= WordMatch(self.word_index, avoided, len(catalogue)).scores < _MARKED
        return allowed

    def meeting(self, request: Request, films: np.ndarray) -> np.ndarray:
        """Which films of a list meet a request, whatever the asker has seen. Of likenesses, the nearest few do."""
        allowed = self.allowed(request)
        allowed[list(request.unlike + request.like)] = False
        met = allowed[films]
        if request.description and met.any():
            met[met] = self.evidence(Request(description=request.description)).fits(films[met])
        if request.like:
            among = np.isin(np.arange(len(allowed)), films[met])
            met &= np.isin(films, _most_relevant(self.evidence(Request(like=request.like)), among, _NEAREST)[0])
        return met

    def _needs_ranker(self, request: Request) -> bool:
        """Filters alone leave the order to the asker's taste, unless they are genres and the asker has none yet."""
        if request.description or request.named or request.like or request.wishes:
            return True
        has_order = len(self.asker.history.film) or self.asker.by_credits or request.best
        return not has_order and bool(self.evidence(request).description)

    def _by_relevance(self, request: Request, allowed: np.ndarray, limit: int) -> Selection:
        """A few words get only the films that match them. A longer description gets the nearest, whatever they are."""
        evidence = self.evidence(request)
        films, scores = _most_relevant(evidence, allowed, _MATCHES_A_PLACE * limit)
        telling = evidence.words.telling(_QUOTED_CONCEPTS) if request.description else []
        selection = Selection(phrases=[concept.text for concept in telling])
        if request.description and len(films) and not (request.named or request.like):
            matching = evidence.matches(films)
            narrowed = any(each.kind not in _LISTS for each in request.filters)  # then the words may be only chatter
            if not matching.any():
                selection.notes.append("Nothing in the library matches those words closely.")
            elif evidence.is_a_few_words and evidence.words.concepts and not narrowed:
                films, scores = films[matching], scores[matching]
        selection.films = self._by_taste(films, scores, limit, request) if len(films) else []
        return selection

    def _by_taste(self, films: np.ndarray, scores: np.ndarray, limit: int, request: Request) -> list[int]:
        """The asker's taste chooses among films that are nearly as relevant, and no others."""
        if _seen_films_count(request):
            return films[:limit].tolist()
        if request.best:
            return self._by_standing(films[scores >= scores[:limit][-1] - _TASTE_LOG_ODDS], limit, request)
        seen = len(self.asker.history.film) + 1
        reach = _TASTE_LOG_ODDS * seen / (seen + _TASTE_DOUBT)
        return self._rank(films, limit, 1 + (scores - scores[0]) * TASTE_REACH / reach)

    def _matched_cluster(self, seeds: tuple[int, ...], films: list[int], obeying: np.ndarray) -> int | None:
        """That of the only film named, or of the first of several whose cluster holds any of the films.

        Otherwise each film speaks for its own, by its place and by the share of that cluster that obeys the filters.
        """
        clusters = self.store.clusters
        labels = clusters.labels[films]
        for seed_cluster in clusters.labels[list(seeds)].tolist():
            if len(seeds) == 1 or seed_cluster in labels:
                return seed_cluster
        if not films:
            return None
        share = np.bincount(clusters.labels, obeying)[labels] / np.bincount(clusters.labels)[labels]
        return int(np.bincount(labels, share / np.arange(1, len(labels) + 1)).argmax())

    def _papers_cluster(self, request: Request) -> int | None:
        """With the paper's method: the cluster of a film that is asked for, or the one that the credits select."""
        if not self.asker.by_credits or request.description or request.like:
            return None
        if request.named:
            return int(self.store.clusters.labels[request.named[0]])
        features: dict[str, list[int]] = {}
        for facet, name in (credit for each in request.filters if not each.negated for credit in each.credits):
            features.setdefault(facet, []).extend(columns(getattr(self.store.catalogue, facet), [name]))
        return self.store.clusters.select(features) if features else None

    def _from_cluster(self, cluster: int, allowed: np.ndarray, limit: int, request: Request) -> Selection:
        """From one cluster, and then from as few of its neighbours as will fill the list."""
        clusters = self.store.clusters
        films = self._by_standing(np.flatnonzero(allowed & (clusters.labels == cluster)), limit, request)
        if (short := limit - len(films)) and (others := clusters.neighbours(cluster)).size:
            held = np.bincount(clusters.labels[allowed], minlength=len(clusters))[others].cumsum()
            nearest = others[: np.searchsorted(held, short) + 1]
            films += self._by_standing(np.flatnonzero(allowed & np.isin(clusters.labels, nearest)), short, request)
        return Selection(films, cluster)

    def _by_standing(self, films: np.ndarray, limit: int, request: Request) -> list[int]:
        consensus = self.asker.consensus[films]
        if request.best or _seen_films_count(request):
            return films[highest(consensus + _STANDING_AMONG_BEST * np.log(self._standing(films)), limit)].tolist()
        worth = np.log1p(self.store.catalogue.popularity[films]) + _POPULARITY_PER_STAR * consensus
        films = films[highest(worth, max(_CANDIDATES, limit))]
        if request.avoided and len(films):
            films = films[highest(-_unwanted(self.evidence(request), films), max(len(films) // 2, limit))]
        return self._rank(films, limit)

    def _rank(self, films: np.ndarray | None, limit: int, relevance: np.ndarray | None = None) -> list[int]:
        if limit <= 0 or not len(self.store.catalogue if films is None else films):
            return []
        return [int(film) for film in self.asker.rank(films, limit, relevance)]

    def _standing(self, films: np.ndarray) -> np.ndarray:
        """Up to 1 for a film that is somewhat known and well thought of, and so worth suggesting."""
        popularity = self.store.catalogue.popularity
        well_known = popularity[highest(popularity, _WELL_KNOWN)[-1:]].sum()
        known = ((popularity[films] + 1) / (well_known + 1)).clip(max=1)
        shortfall = self.asker.consensus[films].clip(max=_GOOD_STARS) - _GOOD_STARS
        return known**_POPULARITY_POWER * np.exp(_STANDING_PER_STAR * shortfall)


def _most_relevant(evidence: RequestEvidence, allowed: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    films = candidates(evidence, allowed, limit)
    if not len(films):
        return films, np.empty(0)
    scores = shipped_model().scores(context(evidence), signals(evidence, films)) - _unwanted(evidence, films)
    order = highest(scores, limit)
    return films[order], scores[order]


def _unwanted(evidence: RequestEvidence, films: np.ndarray) -> np.ndarray:
    """What each film loses for being relevant to the moods and subjects that are to be avoided."""
    if not evidence.request.avoided:
        return np.zeros(len(films))
    avoided = replace(evidence, request=Request(description=", ".join(evidence.request.avoided)))
    return _AVOIDING * shipped_model().scores(context(avoided), match_signals(avoided, avoided.profiles(films)))


def _seen_films_count(request: Request) -> bool:
    """They do in finding a film again, and in narrowing a list."""
    return request.recalling or any(each.kind == "films" and not each.negated for each in request.filters)
