"""The fitted search, and the answers that it gives."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from filmkin_core.library import History, Library
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.query.completion import complete
from filmkin_core.query.interpret import LONGEST_MESSAGE, interpret
from filmkin_core.query.names import NameRecogniser
from filmkin_core.query.parse import Parse, parse
from filmkin_core.relevance.selection import FilmSelector
from filmkin_core.request import Answer, Asker, Found, Interpretation, Request
from filmkin_core.retrieval.filters import WATCHLISTS
from filmkin_core.retrieval.fit import fit_word_index
from filmkin_core.retrieval.meaning import Meaning
from filmkin_core.retrieval.name_index import NameIndex
from filmkin_core.retrieval.quotes import terms
from filmkin_core.retrieval.title_index import TitleIndex
from filmkin_core.retrieval.word_index import WordIndex

_SUGGESTIONS = 5
_LOOSENINGS = 6  # tried, when nothing meets a request
_OFFERS = 3  # of those, the most that are offered


@dataclass(frozen=True)
class Search:
    titles: TitleIndex
    people: NameIndex
    word_index: WordIndex
    store: FeatureStore

    def extended(self, store: FeatureStore) -> "Search":
        """With the films added since the build, which are found by title and filters."""
        return replace(self, titles=self.titles.extended(store.catalogue), store=store)

    def answer(
        self, text: str, asker: Asker, previous: Answer | None, limit: int, meaning: Meaning | None = None
    ) -> Answer:
        """Answers a message, which may follow up the previous answer."""
        return self.fulfil(self.interpret(text, asker, previous), asker, limit, meaning)

    def again(self, previous: Answer, asker: Asker, limit: int, meaning: Meaning | None = None) -> Answer:
        """The same request from the top. A plain listing stays as it is."""
        if previous.request is None:
            return previous
        return self.fulfil(Interpretation(previous.request, offers=previous.offers), asker, limit, meaning)

    def similar(self, film: int, asker: Asker, limit: int, meaning: Meaning | None = None) -> list[int]:
        """The films most like one, seen or not."""
        return self.selector(asker, meaning).similar(film, limit)

    def interpret(self, text: str, asker: Asker, previous: Answer | None) -> Interpretation:
        return interpret(self._names, text, asker, previous)

    def parse(self, text: str, listed: list[int]) -> Parse:
        """The mentions in some words, which are taken neither as a whole title nor as a follow-up.

        Numbers and comparatives refer to `listed`.
        """
        return parse(self._names, text, listed)

    def is_word(self, folded: str) -> bool:
        return self._names.is_word(folded)

    def selector(self, asker: Asker, meaning: Meaning | None) -> FilmSelector:
        return FilmSelector(self.store, self.word_index, meaning, asker)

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
    def _names(self) -> NameRecogniser:
        return NameRecogniser(self.titles, self.people, self.word_index)

    def fulfil(self, interpretation: Interpretation, asker: Asker, limit: int, meaning: Meaning | None) -> Answer:
        request = interpretation.request
        if request is None:
            return Answer("Not understood", interpretation.notes, offers=interpretation.offers)
        selector = self.selector(asker, meaning)
        selection = selector.select(request, interpretation.skipped, request.count or limit)
        caveats = [each.caveat for each in request.filters if each.caveat and not each.negated]
        notes, offers = interpretation.notes + caveats + selection.notes, interpretation.offers
        if not selection.films:
            why, nearest = self._nothing(selector, request, bool(interpretation.skipped))
            notes, offers = notes + why, nearest + offers
        return Answer(
            understood=request.label(self.titles.catalogue),
            notes=notes,
            cluster=selection.cluster,
            films=selection.films,
            named=[film for film in request.named if film in selection.films],
            offers=list(dict.fromkeys(offers)),
            terms=terms(selection.phrases),
            request=request,
            skipped=interpretation.skipped,
        )

    def _nothing(self, selector: FilmSelector, request: Request, continuing: bool) -> tuple[list[str], list[str]]:
        """Why no film was found, and the nearest requests that do find some."""
        catalogue, history = self.titles.catalogue, selector.asker.history
        stranger = selector.asker._replace(
            history=History(watchlist=history.watchlist),
            rank=lambda films, limit, _: (np.arange(len(catalogue)) if films is None else films)[:limit],
        )
        if not len(catalogue):
            return ["The library has no films yet. /fetch quick brings some."], []
        facts = dict.fromkeys(each.fact for each in request.filters if each.fact)
        if lacking := [fact.name for fact in facts if not fact.known(catalogue).any()]:
            notes = [f"The library has no {name}." for name in lacking]
            notes.append("/fetch quick brings a library that has them.")
        elif continuing:
            notes = ["That is all of them."]
        elif any(each.kind == "watchlist" for each in request.filters) and not len(history.watchlist):
            notes = ["Your watchlist is empty." if history.person is not None else "Sign in to use a watchlist."]
        elif any(each.kind == WATCHLISTS for each in request.filters) and not sum(map(len, selector.asker.watchlists)):
            notes = ["There is nothing on your watchlists."]
        elif replace(selector, asker=stranger).select(request, (), 1).films:
            notes = ["You have seen or hidden every film that matches."]
        else:
            notes = ["No film in the library matches that."]
        offers: list[str] = []
        for part, looser in list(request.loosened())[:_LOOSENINGS]:
            if len(offers) < _OFFERS and looser != Request() and (films := selector.select(looser, (), 1).films):
                if not offers and not continuing:
                    notes.append(f"The nearest, leaving out {part.label}, is {catalogue.label(films[0])}.")
                offers.append(looser.text(catalogue))
        return notes, offers or ["surprise me"]


def fit_search(library: Library, store: FeatureStore) -> Search:
    catalogue = library.catalogue
    return Search(TitleIndex.of(catalogue), NameIndex.of(catalogue), fit_word_index(library), store)
