"""What is asked, by whom, and what comes back."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.library import History
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import CHATTER, STOP_WORDS
from filmkin_core.text.phrases import format_list
from filmkin_core.text.words import fold

FOR_YOU = "For you"  # the label of a request that asks for nothing
_LABELLED_FILMS, _LABELLED_WORDS = 3, 8  # the most that a label spells out
# A request's text says "films", before these words and after others, so that it is not read as a title or follow-up.
_AFTER_FILMS = re.compile(
    r"(?:after|at|before|directed|for|from|in|made|nominated|not|on|over|rated|since|until|starring|under|won"
    r"|written) "
)


class Asker(NamedTuple):
    rank: Callable[[np.ndarray | None, int, np.ndarray | None], np.ndarray]  # films, limit, relevance -> films
    history: History
    consensus: np.ndarray  # stars for each film
    by_credits: bool = False  # the paper's way: genres and people select one cluster to pick from
    watchlists: tuple[np.ndarray, ...] = ()  # the user's, and each guest's


class Found(NamedTuple):
    films: list[int]  # the likeliest first; when exact, only the film and its namesakes
    exact: bool


class Fact(NamedTuple):
    name: str
    known: Callable[[Catalogue], np.ndarray]  # whether the library has it for each film


@dataclass(frozen=True)
class Filter:
    """Something that every result obeys. A film that lacks the fact obeys neither the filter nor its negation."""

    kind: str
    label: str  # as shown
    text: str = field(compare=False)  # as it can be typed
    test: Callable[[Catalogue, Asker], np.ndarray] = field(compare=False)  # whether each film obeys
    fact: Fact | None = None
    credits: tuple[tuple[str, str], ...] = ()  # the (facet, name) pairs that it asks for
    negated: bool = False
    refused: Callable[[Catalogue, Asker], np.ndarray] | None = field(default=None, compare=False)  # if more than `test`
    caveat: str = field(default="", compare=False)  # what the reply says of how it was applied

    @property
    def subject(self) -> str:
        """What it is for or against. A person is the same in any role."""
        return self.credits[0][1] if self.kind == "person" else self.label.removeprefix("not ").removeprefix("no ")

    def obeyed(self, catalogue: Catalogue, asker: Asker) -> np.ndarray:
        obeyed = ~(self.refused or self.test)(catalogue, asker) if self.negated else self.test(catalogue, asker)
        return obeyed & self.fact.known(catalogue) if self.fact else obeyed

    def negation(self) -> "Filter":
        if self.negated:
            return replace(
                self, label=self.label.split(maxsplit=1)[1], text=self.text.split(maxsplit=1)[1], negated=False
            )
        no = "no" if self.kind == "genre" else "not"
        return replace(self, label=f"{no} {self.label}", text=f"{no} {self.text}", negated=True)

    def either(self, other: "Filter") -> "Filter":
        return self._joined(other, np.logical_or, f"{self.label} or {other.label}", f"{self.text} or {other.text}")

    def both(self, other: "Filter", text: str) -> "Filter":
        return self._joined(other, np.logical_and, text.capitalize(), text)

    def _joined(self, other: "Filter", join: np.ufunc, label: str, text: str) -> "Filter":
        def test(catalogue: Catalogue, asker: Asker) -> np.ndarray:
            return join(self.obeyed(catalogue, asker), other.obeyed(catalogue, asker))

        return Filter(self.kind, label, text, test, other.fact, self.credits + other.credits)


@dataclass(frozen=True)
class Request:
    """The empty request is For you."""

    named: tuple[int, ...] = ()  # asked for by title, and so listed first
    like: tuple[int, ...] = ()  # liked, or named in passing
    filters: tuple[Filter, ...] = ()  # the requirements
    best: bool = False  # the best rated first
    unlike: tuple[int, ...] = ()  # disliked or ruled out
    wishes: tuple[Filter, ...] = ()  # count for a film that obeys them, and rule out none
    description: str = ""  # the user's own words for what is wanted, as typed
    avoided: tuple[str, ...] = ()  # moods and subjects that are not wanted
    recalling: bool = False  # one half-remembered film is sought, which may be a seen one
    count: int | None = None  # how many films were asked for
    liked_list: str = ""  # what the user calls `like`, when that is a list of theirs

    def label(self, catalogue: Catalogue) -> str:
        """The films that were recognised, the requirements, and the description if it is short."""
        words = self.description.split()
        like = f"your {self.liked_list}" if self.liked_list else _labels(catalogue, self.like)
        parts = [
            _labels(catalogue, self.named),
            f"like {like}" if self.like else "",
            f"not {_labels(catalogue, self.unlike)}" if self.unlike else "",
            *(each.label for each in self.filters),
            "your description" if len(words) > _LABELLED_WORDS else f'"{" ".join(words)}"' if words else "",
            *(f'not "{each}"' for each in self.avoided),
            *(f"perhaps {each.label}" for each in self.wishes if self.recalling and each.kind == "year"),
            "best first" if self.best else "",
        ]
        return " · ".join(filter(None, parts)) or FOR_YOU

    def text(self, catalogue: Catalogue) -> str:
        """A message that asks for this. The description stands for the wishes, and for the genres that it names."""
        if self == Request(self.named[:1]) and self.named and catalogue.year[self.named[0]]:
            return catalogue.label(self.named[0])
        like = f"my {self.liked_list}" if self.liked_list else " and ".join(_quoted(catalogue, x) for x in self.like)
        parts = [
            *(_quoted(catalogue, film) for film in self.named),
            f"like {like}" if self.like else "",
            *(f"not like {_quoted(catalogue, film)}" for film in self.unlike),
            self.description,
            *(each.text for each in self.filters if each.text not in fold(self.description)),
            *(f"no {each}" for each in self.avoided),
        ]
        first, *rest = [part for part in parts if part] or ["surprise me"]
        if self == Request(description=first) and STOP_WORDS.isdisjoint(
            fold(first).split()
        ):  # which might be taken for a title
            return f"some {first} films"
        if first != self.description and self.filters and not self.named + self.like:
            first = f"films {first}" if _AFTER_FILMS.match(first) else f"{first} films"
        return ", ".join([f"best {first}" if self.best else first, *rest])

    def without(self, *parts: Filter | int | str) -> "Request":
        """With nothing for or against some filters, films or words. Their words leave the description too."""
        filters = [part for part in parts if isinstance(part, Filter)]
        subjects = {each.subject for each in filters}
        description = self.description
        for typed in filter(None, [*(each.text for each in filters), *(p for p in parts if isinstance(p, str))]):
            pattern = r"\W".join(map(re.escape, typed.split()))
            description = re.sub(rf"(?i)\b{pattern}\b,? ?", "", description)
        return replace(
            self,
            named=tuple(film for film in self.named if film not in parts),
            like=tuple(film for film in self.like if film not in parts),
            unlike=tuple(film for film in self.unlike if film not in parts),
            filters=tuple(each for each in self.filters if each.subject not in subjects),
            wishes=tuple(each for each in self.wishes if each.subject not in subjects),
            description=description.strip(", ") if self.wishes or _describes(description) else "",
            avoided=tuple(each for each in self.avoided if each not in parts),
        )

    def swapping(self, old: Filter | int | str, new: Filter | int) -> "Request":
        """With another film, or another filter, in the place of one."""
        if isinstance(new, Filter):
            return replace(self, filters=tuple(new if each == old else each for each in self.filters))
        named, like = (tuple(new if film == old else film for film in films) for films in (self.named, self.like))
        return replace(self, named=named, like=like)

    def loosened(self) -> Iterator[tuple[Filter, "Request"]]:
        """Each filter, the last first, with this request without it."""
        return ((each, self.without(each)) for each in reversed(self.filters))


def _describes(text: str) -> bool:
    """Whether it holds more than chatter and genres."""
    return any(word not in CHATTER and word not in GENRES for word in fold(text).split())


def _labels(catalogue: Catalogue, films: tuple[int, ...]) -> str:
    more = [f"{len(films) - _LABELLED_FILMS} more"] if len(films) > _LABELLED_FILMS else []
    return format_list([*map(catalogue.label, films[:_LABELLED_FILMS]), *more])


def _quoted(catalogue: Catalogue, film: int) -> str:
    title = catalogue.titles[film].translate(str.maketrans("", "", '"“”'))
    return f'"{title}" ({catalogue.year[film]})' if catalogue.year[film] else f'"{title}"'


@dataclass
class Interpretation:
    """What a message was taken to mean."""

    request: Request | None  # None if it could not be understood
    notes: list[str] = field(default_factory=list)
    offers: list[str] = field(default_factory=list)
    skipped: tuple[int, ...] = ()  # films listed already, when it asks for more


@dataclass(frozen=True)
class Answer:
    understood: str
    notes: list[str] = field(default_factory=list)
    cluster: int | None = None
    films: list[int] = field(default_factory=list)
    named: list[int] = field(default_factory=list)  # listed though seen
    offers: list[str] = field(default_factory=list)  # messages to send next
    terms: list[str] = field(default_factory=list)  # how the mood's words and phrases start, for `quote`
    request: Request | None = None
    skipped: tuple[int, ...] = ()  # the films of its earlier pages
