"""Picking for several accounts at once.

A guest's record is never shown. Nor can it be probed: questions only narrow one fixed shortlist of the films that
the members would like best, so asking about a director or a title tells nothing of what a guest has seen.
"""

from dataclasses import replace

import numpy as np

from filmkin_core.chat.context import Context
from filmkin_core.request import Answer
from filmkin_core.store.shelf import Shelf

_SHORTLIST = 150  # from each member's own For you


def suits_company(answer: Answer) -> bool:
    """Whether it asks only for broad limits, such as a genre or a decade."""
    request = answer.request
    return (
        request is not None
        and not (request.named or request.like or request.moods or request.best)
        and all(each.kind != "person" for each in request.filters)
    )


class Company:
    def __init__(self, context: Context) -> None:
        model = context.model
        guests = [model.history(user.id, Shelf(context.db, user.id).records(), {}) for user in context.guests]
        # A guest's watchlist must not show through in the order of the list.
        tastes = [context.taste, *(model.recommender.taste(replace(g, watchlist=g.watchlist[:0])) for g in guests)]
        ruled_out = np.concatenate([films for h in (context.history, *guests) for films in (h.film, h.hidden)])
        films = np.setdiff1d(np.concatenate([taste.rank(None, _SHORTLIST) for taste in tastes]), ruled_out)
        judges = tastes[:1] if context.by_stars else tastes
        lowest = np.min([taste.predict(films).stars for taste in judges], axis=0) if len(films) else films
        self._shortlist = films[np.argsort(-lowest, kind="stable")]

    def rank(self, films: np.ndarray | None, limit: int, relevance: np.ndarray | None = None) -> np.ndarray:
        """By the stars of whoever would like each film least."""
        return (self._shortlist if films is None else self._shortlist[np.isin(self._shortlist, films)])[:limit]
