"""What a list can be narrowed and ordered by, beyond the filters of any question: the user's own records."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.chat.history.spans import Span
from filmkin_core.chat.history.tables import RecordTables
from filmkin_core.library import HIGHEST_STARS, LIKED, LOWEST_STARS
from filmkin_core.request import Request
from filmkin_core.retrieval.quotes import Quoter, terms
from filmkin_core.retrieval.word_index import content
from filmkin_core.text.phrases import starred
from filmkin_core.text.words import fold, words

_LOVED, _DISLIKED = 4.5, 2  # stars

Order = Literal["best", "worst", "latest", "earliest", "longest", "shortest", "oldest", "newest", "most watched"]


@dataclass(frozen=True)
class Condition:
    """Its test is given the tables and one of the two, and says which rows of that one meet it."""

    kind: str  # a follow-up replaces the condition of its own kind
    label: str
    test: Callable[[RecordTables, np.ndarray], np.ndarray] = field(compare=False)
    of_viewings: bool = False  # it can be tested on that table alone
    negated: bool = False
    quoter: Quoter | None = field(default=None, compare=False)  # finds the passage of a review that met it

    def negation(self) -> "Condition":
        return replace(self, label=f"not {self.label}", negated=True)


@dataclass(frozen=True)
class Criteria:
    request: Request = field(default_factory=Request)
    conditions: tuple[Condition, ...] = ()
    order: Order | None = None

    @property
    def of_viewings(self) -> bool:
        """Whether they pick out viewings, and not only films."""
        return any(each.of_viewings and not each.negated for each in self.conditions)

    def condition(self, kind: str) -> Condition | None:
        return next((each for each in self.conditions if each.kind == kind and not each.negated), None)

    def labels(self, catalogue: Catalogue) -> list[str]:
        asked = replace(self.request, count=None)
        labels = [asked.label(catalogue) if asked != Request() else "", *(each.label for each in self.conditions)]
        return [label for label in [*labels, f"{self.order} first" if self.order else ""] if label]


def _flag(column: str, label: str, of_viewings: bool = False) -> Condition:
    return Condition(column, label, lambda _, table: table[column], of_viewings)


def _liked_or(least: float) -> Condition:
    label = f"liked or {starred(least)} and up"
    return Condition("stars", label, lambda _, table: table["liked"] | (table["stars"] >= least))


def stars(least: float | None, most: float | None) -> Condition:
    if least is None:
        label = f"{starred(most)} or less"
    elif most is None:
        label = f"{starred(least)} or more"
    else:
        label = starred(least) if least == most else f"{starred(least)} to {most:g}"
    low, high = LOWEST_STARS if least is None else least, HIGHEST_STARS if most is None else most

    def test(_: RecordTables, table: np.ndarray) -> np.ndarray:
        halves = np.round(table["stars"] * 2) / 2  # an imported score may lie between two
        return (halves >= low) & (halves <= high)

    return Condition("stars", f"your {label}", test)


SEEN, HEARTED, ON_WATCHLIST = _flag("seen", "seen"), _flag("liked", "liked"), _flag("watchlist", "on your watchlist")
REWATCHED, REVIEWED = _flag("rewatch", "rewatched", True), _flag("reviewed", "reviewed", True)
RATED = Condition("stars", "rated", lambda _, table: ~np.isnan(table["stars"]))
ENJOYED, LOVED, DISLIKED = _liked_or(LIKED), _liked_or(_LOVED), stars(None, _DISLIKED)


def seen_at_least(times: int) -> Condition:
    return Condition("times", f"logged {times} times or more", lambda _, table: table["times"] >= times)


def _within(days: np.ndarray, span: Span) -> np.ndarray:
    return (days >= np.datetime64(span.first)) & (days <= np.datetime64(span.last))


def watched(span: Span) -> Condition:
    """A note on a film that is not seen yet is no viewing."""
    return Condition("when", f"watched {span.label}", lambda _, each: _within(each["day"], span) & each["seen"], True)


def written(span: Span) -> Condition:
    return Condition("when", span.label, lambda _, table: _within(table["day"], span), True)


def rated(span: Span) -> Condition:
    return Condition("when", f"rated {span.label}", lambda _, table: _within(table["rated_on"], span))


def listed(span: Span) -> Condition:
    return Condition("when", f"added {span.label}", lambda _, table: _within(table["listed_on"], span))


def _at(places: list[int], table: np.ndarray) -> np.ndarray:
    chosen = np.zeros(len(table), bool)
    chosen[places] = True
    return chosen


def tagged(tag: str) -> Condition:
    """The tag itself or, if there is none, those that differ from it only in accents and punctuation."""

    def test(tables: RecordTables, table: np.ndarray) -> np.ndarray:
        alike = (places for each, places in tables.tags.items() if fold(each) == fold(tag) != "")
        return _at(tables.tags.get(tag.casefold()) or [place for places in alike for place in places], table)

    return Condition("tag", f'tagged "{tag}"', test, True)


def mentioning(text: str, as_phrase: bool = False) -> Condition:
    """Reviews with a phrase, or with each of some words in any of its forms."""
    wanted = [] if as_phrase else [terms([word])[-1:] for word in content(fold(text))]
    quoters = [Quoter(each) for each in wanted]

    def test(tables: RecordTables, table: np.ndarray) -> np.ndarray:
        reviews = tables.reviews
        for part in [each.first_words[0] for each in quoters] or [f" {fold(text)} "]:
            reviews = {place: review for place, review in reviews.items() if part in review}
        return _at([place for place, each in reviews.items() if all(q.uses_folded(each) for q in quoters)], table)

    quoter = Quoter([term for each in wanted for term in each] or words(text))
    return Condition("words", f'mentioning "{text}"', test, True, quoter=quoter)
