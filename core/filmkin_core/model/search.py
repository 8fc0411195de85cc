"""The fitted search, and the answers that it gives."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.clustering import Clusters
from filmkin_core.library import History
from filmkin_core.query.completion import complete
from filmkin_core.query.names import Names
from filmkin_core.query.reading import LONGEST_MESSAGE, read
from filmkin_core.request import Answer, Asker, Found, Reading, Request
from filmkin_core.retrieval.moods import Matcher
from filmkin_core.retrieval.people import People
from filmkin_core.retrieval.picks import Picker
from filmkin_core.retrieval.quotes import terms
from filmkin_core.retrieval.titles import Titles
from filmkin_core.retrieval.usage import Usage

_SUGGESTIONS = 5
_LOOSENINGS = 6  # tried, when nothing meets a request


@dataclass(frozen=True)
class Search:
    titles: Titles
    people: People
    usage: Usage
    clusters: Clusters

    def extended(self, catalogue: Catalogue, clusters: Clusters) -> "Search":
        """With the films added since the build, which are found by title and limits."""
        return replace(self, titles=self.titles.extended(catalogue), clusters=clusters)

    def answer(self, text: str, asker: Asker, previous: Answer | None, limit: int) -> Answer:
        """Answers a message, which may follow up the previous answer."""
        return self._answer(read(self._names, text, asker, previous), asker, limit)

    def again(self, previous: Answer, asker: Asker, limit: int) -> Answer:
        """The same request from the top. A plain listing stays as it is."""
        if previous.request is None:
            return previous
        return self._answer(Reading(previous.request, offers=previous.offers), asker, limit)

    def find(self, text: str) -> Found:
        """The film that a title, with or without its year, names."""
        matches = self.titles.find(text.strip()[:LONGEST_MESSAGE].replace('"', ""))
        if matches and matches[0].exact:
            return Found([match.film for match in matches if match.exact], exact=True)
        films = [match.film for match in matches] or self.titles.nearest(text[:LONGEST_MESSAGE])
        return Found(films[:_SUGGESTIONS], exact=False)

    def complete(self, text_so_far: str, limit: int) -> list[str]:
        """Whole messages that finish the title or name being typed, the best known first."""
        return complete(self._names, text_so_far, limit) if len(text_so_far) <= LONGEST_MESSAGE else []

    @cached_property
    def _names(self) -> Names:
        return Names(self.titles, self.people, self.usage)

    def _answer(self, reading: Reading, asker: Asker, limit: int) -> Answer:
        request = reading.request
        if request is None:
            return Answer("Not understood", reading.notes, offers=reading.offers)
        picker = Picker(Matcher(self.usage, self.titles), self.clusters, asker)
        picks = picker.pick(request, reading.skipped, limit)
        notes, offers = reading.notes + picks.notes, reading.offers
        if not picks.films:
            why, nearest = self._nothing(picker, request, bool(reading.skipped))
            notes, offers = notes + why, nearest + offers
        return Answer(
            understood=request.label(self.titles.catalogue),
            notes=notes,
            cluster=picks.cluster,
            films=picks.films,
            named=[film for film in request.named if film in picks.films],
            offers=list(dict.fromkeys(offers)),
            terms=terms(request.moods),
            request=request,
            skipped=reading.skipped,
        )

    def _nothing(self, picker: Picker, request: Request, continuing: bool) -> tuple[list[str], list[str]]:
        """Why no film was found, and the nearest requests that do find some."""
        catalogue, history = self.titles.catalogue, picker.asker.history
        stranger = picker.asker._replace(
            history=History(watchlist=history.watchlist),
            rank=lambda films, limit, _: (np.arange(len(catalogue)) if films is None else films)[:limit],
        )
        if not len(catalogue):
            return ["The library has no films yet."], []
        facts = dict.fromkeys(each.fact for each in request.limits if each.fact)
        if lacking := [fact.name for fact in facts if not fact.known(catalogue).any()]:
            notes = [f"The library has no {name}." for name in lacking]
        elif continuing:
            notes = ["That is all of them."]
        elif any(each.kind == "watchlist" for each in request.limits) and not len(history.watchlist):
            notes = ["Your watchlist is empty." if history.person is not None else "Sign in to use a watchlist."]
        elif replace(picker, asker=stranger).pick(request, (), 1).films:
            notes = ["You have seen or hidden every film that matches."]
        else:
            notes = ["No film in the library matches that."]
        offers: list[str] = []
        for part, looser in list(request.loosened())[:_LOOSENINGS]:
            if len(offers) < 3 and looser != Request() and (films := picker.pick(looser, (), 1).films):
                if not offers and not continuing:
                    notes.append(f"The nearest, leaving out {part.label}, is {catalogue.label(films[0])}.")
                offers.append(looser.text(catalogue))
        return notes, offers or ["surprise me"]
