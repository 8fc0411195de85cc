"""What is asked, by whom, and what comes back."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.library import History
from filmkin_core.text.lexicon import MOODS

# A request's text says "films", before these words and after others, so that it is not read as a title or follow-up.
_AFTER_FILMS = (
    "about",
    "after",
    "at",
    "before",
    "directed",
    "from",
    "in",
    "not",
    "on",
    "over",
    "since",
    "until",
    "starring",
    "under",
    "written",
)


class Asker(NamedTuple):
    rank: Callable[[np.ndarray | None, int, np.ndarray | None], np.ndarray]  # films, limit, relevance -> films
    history: History
    consensus: np.ndarray  # stars for each film
    by_credits: bool = False  # the paper's way: genres and people select one cluster to pick from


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
    text: str  # as it can be typed
    test: Callable[[Catalogue, Asker], np.ndarray] = field(compare=False)  # whether each film obeys
    fact: Fact | None = None
    credits: tuple[tuple[str, str], ...] = ()  # the (facet, name) pairs that it asks for
    negated: bool = False

    def obeyed(self, catalogue: Catalogue, asker: Asker) -> np.ndarray:
        obeyed = self.test(catalogue, asker) != self.negated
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
class Mood:
    """A feeling or a subject, which films match more or less. One of the lexicon's, or else any words."""

    kind: ClassVar[str] = "mood"
    text: str
    genre_before: str = ""  # the genre typed next to it: "dark" beside "comedy" is more than dark
    genre_after: str = ""
    subject: bool = False  # it came after "about"
    negated: bool = False

    @property
    def typed(self) -> str:
        text = f"about {self.text}" if self.subject or self.text not in MOODS else self.text
        return f"not {text}" if self.negated else text

    @property
    def label(self) -> str:
        return f'not "{self.text}"' if self.negated else f'"{self.text}"'


@dataclass(frozen=True)
class Request:
    """The empty request is For you."""

    named: tuple[int, ...] = ()  # asked for by title, and so listed first
    like: tuple[int, ...] = ()  # liked, or named in passing
    filters: tuple[Filter, ...] = ()  # the requirements
    moods: tuple[Mood, ...] = ()
    best: bool = False  # the best rated first
    unlike: tuple[int, ...] = ()  # disliked or ruled out
    wishes: tuple[Filter, ...] = ()  # count for a film that obeys them, and rule out none
    description: str = ""  # the user's own words for what is wanted, as typed
    avoided: tuple[str, ...] = ()  # moods and subjects that are not wanted
    recalling: bool = False  # one half-remembered film is sought, which may be a seen one
    count: int | None = None  # how many films were asked for

    def label(self, catalogue: Catalogue) -> str:
        parts = [
            " and ".join(map(catalogue.label, self.named)),
            "like " + " and ".join(map(catalogue.label, self.like)) if self.like else "",
            *(part.label for part in self.filters + self.moods),
            "best first" if self.best else "",
        ]
        return " · ".join(filter(None, parts)) or "For you"

    def text(self, catalogue: Catalogue) -> str:
        """A message that asks for this."""
        if self == Request(self.named[:1]) and self.named and catalogue.year[self.named[0]]:
            return catalogue.label(self.named[0])
        parts = [
            *(_quoted(catalogue, film) for film in self.named),
            "like " + " and ".join(_quoted(catalogue, film) for film in self.like) if self.like else "",
            *(part.text for part in self.filters),
            *(mood.typed for mood in self.moods),
        ]
        first, *rest = [part for part in parts if part] or ["surprise me"]
        if first.split()[0] in _AFTER_FILMS:
            first = f"films {first}"
        elif self.filters + self.moods and not self.named + self.like:
            first = f"{first} films"
        return ", ".join([f"best {first}" if self.best else first, *rest])

    def loosened(self) -> Iterator[tuple[Filter | Mood, "Request"]]:
        """Each filter, mood, and outer word of a phrase, with this request without it."""
        for film_filter in reversed(self.filters):
            yield film_filter, replace(self, filters=tuple(each for each in self.filters if each is not film_filter))
        for mood in reversed(self.moods):
            others = tuple(each for each in self.moods if each is not mood)
            first, *rest = mood.text.split()
            if rest and mood.text not in MOODS and not mood.negated:
                yield Mood(first), replace(self, moods=(*others, Mood(" ".join(rest))))
                yield Mood(rest[-1]), replace(self, moods=(*others, Mood(" ".join([first, *rest[:-1]]))))
            yield mood, replace(self, moods=others)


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
    whole_list: tuple[int, ...] = ()  # every page of a listing, which a follow-up narrows

    @classmethod
    def listing(cls, page: Iterable[int], whole_list: Iterable[int] = ()) -> "Answer":
        """A list that no message asked for, so that follow-ups can refer to it. Numbers refer to the page."""
        films = [int(film) for film in page]
        return cls("", films=films, whole_list=tuple(dict.fromkeys(map(int, whole_list))) or tuple(films))
