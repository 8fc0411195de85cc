"""The paper's method, and its twin that compares ratings: neighbours are found within each film's cluster."""

import numpy as np

from filmkin_core.numerics.ragged import distinct, entries, matches, offsets_of
from filmkin_core.recommender.answers import HIGHEST, LOWEST, Explanation, Predictions
from filmkin_core.recommender.films import Films
from filmkin_core.recommender.history import Reading
from filmkin_core.recommender.kinship import Votes
from filmkin_core.recommender.method import Method, neighbour_shift
from filmkin_core.recommender.taste import TASTE_REACH, Rows, Taste
from filmkin_core.text.phrases import count

WORD_KEYS = 2**16
_USUAL_MISS = 1.3  # half the 80% range, in standard deviations of a person's ratings


class Circle:
    """The members who have an opinion within one cluster."""

    def __init__(self, films: Films, opinions: np.ndarray) -> None:
        panel = films.panel
        self.members, who = np.unique(panel.member[opinions], return_inverse=True)
        opinion, places = entries(panel.word_offsets, opinions)
        word, writer = distinct(panel.words[places], who[opinion], len(self.members))
        starts = np.flatnonzero(np.diff(word, prepend=-1))
        self._words, self._writers, self._offsets = word[starts], writer, np.concatenate([starts, [len(word)]])
        self._set_sizes = np.bincount(writer, minlength=len(self.members))
        rated = ~np.isnan(panel.rating[opinions])
        self.opinion, self.who, self.film = opinions[rated], who[rated], panel.film[opinions[rated]]
        self._rating = panel.rating[self.opinion].astype(float)

    def jaccard(self, words: np.ndarray) -> np.ndarray:
        """Of a set of words with each member's."""
        _, places = entries(self._offsets, np.flatnonzero(np.isin(self._words, words, kind="table")))
        shared = np.bincount(self._writers[places], minlength=len(self.members))
        return shared / np.maximum(1, len(words) + self._set_sizes - shared)

    def pearson(self, stars: np.ndarray) -> np.ndarray:
        """Of someone's stars for every film, NaN where unrated, with each member's over the films that both rated."""
        both = ~np.isnan(stars[self.film])
        who, mine, theirs = self.who[both], stars[self.film[both]], self._rating[both]

        def total(values: np.ndarray | None) -> np.ndarray:
            return np.bincount(who, values, len(self.members))

        mine, theirs = (each - total(each)[who] / total(None)[who] for each in (mine, theirs))
        spread = np.sqrt(total(mine**2) * total(theirs**2))
        return (total(mine * theirs) / np.where(spread > 1e-9, spread, np.inf)).round(9)


class Circles(dict[int, Circle]):
    """By cluster, each made when first asked for."""

    def __init__(self, films: Films) -> None:
        self._films = films
        cluster = films.clusters.labels[films.panel.film]
        self._opinions, self._offsets = np.argsort(cluster, kind="stable"), offsets_of(cluster, len(films.clusters))

    def __missing__(self, cluster: int) -> Circle:
        self[cluster] = Circle(self._films, self._opinions[self._offsets[cluster] : self._offsets[cluster + 1]])
        return self[cluster]


class PaperTaste(Taste):
    def __init__(self, films: Films, reading: Reading, method: Method, circles: Circles) -> None:
        super().__init__(films, reading, method)
        self._circles, self._own_clusters = circles, set(reading.own.cluster.tolist())
        self._similarities: dict[int, np.ndarray] = {}
        self._stars = np.full(len(films.catalogue), np.nan)
        self._stars[reading.own.rows] = reading.rating
        ratings = reading.rating[~np.isnan(reading.rating)].astype(float)
        self._rated = len(ratings)
        self._mean = ratings.mean() if len(ratings) else films.crowd.mean
        self._spread = np.sqrt((((ratings - self._mean) ** 2).sum() + 4) / (len(ratings) + 3))

    def predict(self, films: Rows) -> Predictions:
        shift, found, _ = self._shift(np.asarray(films, np.intp))
        stars = (self._mean + shift).clip(LOWEST, HIGHEST)
        low, high = ((stars + side * _USUAL_MISS * self._spread).clip(LOWEST, HIGHEST) for side in (-1, 1))
        return Predictions(stars, low, high, ~found)

    def explain(self, films: Rows) -> list[Explanation]:
        rows = np.asarray(films, np.intp)
        shifts, _, votes = self._shift(rows)
        mean, verb = (
            "Your mean rating" if self._rated else "The mean of all ratings",
            "write" if self._by_words else "rate",
        )
        explanations = []
        for place, (film, shift) in enumerate(zip(rows.tolist(), shifts.tolist(), strict=True)):
            members, kin_stars = self._voters(votes, place)
            kin = self._films.panel.people[members].tolist()
            stars, terms = float(np.clip(self._mean + shift, LOWEST, HIGHEST)), [(mean, float(self._mean))]
            reason = f"No neighbour has rated it, so this is {mean.lower()}."
            if kin:
                who = count(len(kin), "neighbour")
                terms.append((f"{who}, against their own means", shift))
                reason = f"{who} who {verb}{'s' * (len(kin) == 1)} like you in this cluster gave it {kin_stars:.1f}."
            if abs(rest := stars - self._mean - shift) > 1e-6:
                terms.append(("The end of the scale", float(rest)))
            signals = [("your predicted stars", stars - self._films.crowd.mean)]
            explanations.append(Explanation(film, stars, reason, terms, signals, kin, kin_stars))
        return explanations

    @property
    def _by_words(self) -> bool:
        return self._method.name == "paper"

    def _candidates(self) -> np.ndarray:
        rated_nearby = [self._circles[cluster].film for cluster in self._own_clusters]
        return np.unique(np.concatenate([self._films.pool.rows, *rated_nearby]))

    def _order(self, films: np.ndarray, limit: int, relevance: np.ndarray | None) -> np.ndarray:
        lead = 0 if relevance is None else relevance * (HIGHEST / TASTE_REACH)
        return self._by_score(films, lead + self.predict(films).stars, limit)

    def _similarity(self) -> np.ndarray:
        """The mean over the clusters in which the person has films."""
        total = np.zeros(len(self._films.panel.people))
        for cluster in self._own_clusters:
            total[self._circles[cluster].members] += self._in_cluster(cluster)
        return total / max(1, len(self._own_clusters))

    def _in_cluster(self, cluster: int) -> np.ndarray:
        """The similarity to each member of its circle."""
        if cluster not in self._similarities:
            circle, reading = self._circles[cluster], self._reading
            if self._by_words:
                keys = self._films.panel.word_key[reading.word[reading.own.cluster[reading.text] == cluster]]
                similarity = circle.jaccard(np.unique(keys[keys >= 0]))
            else:
                similarity = circle.pearson(self._stars)
            self._similarities[cluster] = np.where(circle.members == reading.member, 0, similarity)
        return self._similarities[cluster]

    def _shift(self, films: np.ndarray) -> tuple[np.ndarray, np.ndarray, Votes]:
        panel = self._films.panel
        opinions, similarities = [np.empty(0, int)], [np.empty(0)]
        for cluster in sorted(self._own_clusters.intersection(self._films.clusters.labels[films].tolist())):
            circle = self._circles[cluster]
            similarity = self._method.nearest(self._in_cluster(cluster))[circle.who]
            opinions.append(circle.opinion[similarity > 0])
            similarities.append(similarity[similarity > 0])
        opinion, similarity = np.concatenate(opinions), np.concatenate(similarities)
        order = np.argsort(panel.film[opinion], kind="stable")
        film, places = matches(films, panel.film[opinion[order]])
        votes = Votes(film, opinion[order[places]], similarity[order[places]])
        deviation = panel.rating[votes.opinion] - panel.mean[panel.member[votes.opinion]]
        return *neighbour_shift(film, votes.similarity, deviation, len(films)), votes
