"""Chooses what to say for each film of a list: the most telling thing that spoke for it, and was not said just before.

What held a film back is left to /why.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from filmkin_core.library import LIKED
from filmkin_core.numerics.top_k import highest
from filmkin_core.prediction.features import FeatureStore, FilmFeatures
from filmkin_core.prediction.preference import LOVED_PREFERENCE
from filmkin_core.prediction.profile import UserProfile
from filmkin_core.ranking.signals import COLLABORATIVE, NEW, TRENDING
from filmkin_core.recommender.reasons.habits import Habits
from filmkin_core.recommender.reasons.links import Link, Linker
from filmkin_core.recommender.reasons.themes import is_kind
from filmkin_core.text.phrases import sentence

_FOND, _LOVED = 3.5, 4.5  # stars
_MOVERS = 8  # a seen film is named only if it is among this many that add most to the score,
_LEAST_LIFT, _LEAST_SHARE = 0.01, 0.2  # and adds this much, and this share of what the first of them adds
_REMINDER_WORTH = 0.5  # beside the sentence that it stands in for
_LEAST_KIN = 3
_KIN_STARS = 0.05  # that kin must add to the prediction
_STRONG_SIGNAL = 0.5
_SIGNAL_SENTENCES = {
    COLLABORATIVE: "Often seen by people who like your films.",
    TRENDING: "Much liked lately.",
    NEW: "A recent release.",
}
_MOST_USES = 2  # in one list, of a seen film or of a kind of sentence


class KinVerdict(NamedTuple):
    """What the user's kin made of one film."""

    people: int
    added: float  # stars, to the prediction
    stars: float | None  # their weighted mean rating
    by_writing: bool
    topics: list[str]  # what the closest of them and the user both write about
    closest_fan: int | None = None  # the store's id of the closest of them who liked it


class Grounds(NamedTuple):
    """What spoke for or against one film."""

    place: int  # in the list
    lifts: np.ndarray  # what each seen film adds to its score
    signals: dict[str, float]  # what each ranking signal adds
    kin: KinVerdict


class Reason(NamedTuple):
    sentence: str
    subject: str  # what a list must not dwell on
    is_general: bool  # it would hold for many films, and says nothing of this one
    person: int | None = None  # the store's id of whom it rests on most


_NO_REASON = Reason("", "", is_general=True)


class ReasonChooser:
    """For one list, from the top down."""

    def __init__(self, store: FeatureStore, user: UserProfile, films: FilmFeatures) -> None:
        self._store, self._user, self._rows = store, user, films.rows
        self._linker = Linker(store, films, user.seen)
        rated = user.stars[~np.isnan(user.stars)]
        least_stars = np.clip(rated.mean() if len(rated) else LIKED, _FOND, LIKED)
        self._liked = (user.stars >= least_stars) | (user.preference >= LOVED_PREFERENCE)
        self._nameable = self._liked | np.isnan(user.stars)
        self._said: set[str] = set()
        self._uses: Counter[str] = Counter()

    def reason(self, grounds: Grounds) -> Reason:
        """A film that the user has seen needs none."""
        if self._rows[grounds.place] in self._user.seen.rows:
            return _NO_REASON
        if fan := self._user.followed.fans.get(int(self._rows[grounds.place])):
            said = f"{fan.name}, whom you follow, gave it {round(fan.stars, 1):g}."
            return Reason(said, fan.name, is_general=True, person=fan.person)
        for kind in (self._likenesses, self._habits, self._kin, self._signals):
            for reason in kind(grounds):
                is_fresh = reason.is_general or reason.sentence not in self._said
                if is_fresh and self._uses[reason.subject] < _MOST_USES:
                    self._said.add(reason.sentence)
                    self._uses[reason.subject] += 1
                    return reason
        return _NO_REASON

    def _likenesses(self, grounds: Grounds) -> Iterator[Reason]:
        """To the seen films that moved the score most, the most convincing first."""
        lifts = grounds.lifts
        least = max(_LEAST_LIFT, _LEAST_SHARE * lifts.max(initial=0))
        found = [
            (worth * link.kind.strength * lifts[seen], reason)
            for seen in highest(lifts, _MOVERS)
            if lifts[seen] >= least and self._nameable[seen]
            for link in self._linker.links(grounds.place, seen)
            for worth, reason in self._wordings(link, seen, self._rows[grounds.place])
        ]
        return (reason for _, reason in sorted(found, reverse=True))

    def _wordings(self, link: Link, seen: int, film: int) -> Iterator[tuple[float, Reason]]:
        title = self._title(int(self._user.seen.rows[seen]), film)
        wording = link.kind.wording.format(film=title, verb=self._verb(seen), shared=link.shared)
        yield 1, Reason(sentence(wording), title, is_general=False)
        if reminder := link.kind.reminder.format(shared=link.shared):
            yield _REMINDER_WORTH, Reason(sentence(reminder), link.shared, is_general=True)

    def _title(self, seen: int, film: int) -> str:
        catalogue = self._store.catalogue
        return catalogue.label(seen) if catalogue.titles[seen] == catalogue.titles[film] else catalogue.titles[seen]

    def _verb(self, seen: int) -> str:
        """Stars that were only read from a review are too unsure to tell the user what they felt."""
        rating, has_like = self._user.rating[seen], self._user.preference[seen] >= LOVED_PREFERENCE
        if np.isnan(rating) and not has_like:
            return "saw"
        return "loved" if rating >= _LOVED else "liked"

    def _habits(self, grounds: Grounds) -> Iterator[Reason]:
        store, film, lifts = self._store, self._rows[grounds.place], grounds.lifts
        keywords = [each for each in self._keyword_habits.behind(film, lifts) if is_kind(store, each)]
        names = [store.catalogue.keywords.names[each] for each in keywords]
        names += [store.catalogue.genres.names[each] for each in self._genre_habits.behind(film, lifts)]
        return (Reason(f"Your kind of film: {name.lower()}.", name.lower(), is_general=True) for name in names)

    @cached_property
    def _keyword_habits(self) -> Habits:
        return Habits(self._store.catalogue.keywords, self._store.keyword_shares, self._user.seen.rows, self._liked)

    @cached_property
    def _genre_habits(self) -> Habits:
        return Habits(self._store.catalogue.genres, self._store.genre_shares, self._user.seen.rows, self._liked)

    def _kin(self, grounds: Grounds) -> Iterator[Reason]:
        kin = grounds.kin
        if kin.people < _LEAST_KIN or kin.stars is None or kin.stars < LIKED or kin.added < _KIN_STARS:
            return
        who = "who write like you" if kin.by_writing else "who watch what you watch"
        if kin.by_writing and kin.topics:
            who = f"who, like you, write about {kin.topics[0]}"
        yield Reason(f"Reviewers {who} gave it {kin.stars:.1f}.", "kin", is_general=True, person=kin.closest_fan)

    def _signals(self, grounds: Grounds) -> Iterator[Reason]:
        for label in sorted(_SIGNAL_SENTENCES, key=lambda label: -grounds.signals[label]):
            if grounds.signals[label] >= _STRONG_SIGNAL:
                yield Reason(_SIGNAL_SENTENCES[label], label, is_general=True)
