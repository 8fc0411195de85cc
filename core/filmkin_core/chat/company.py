"""Picking for several accounts at once. Nothing of a guest's record is shown: it only rules films out and in."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from filmkin_core.store.shelf import Shelf

if TYPE_CHECKING:
    from filmkin_core.chat.context import Context

_CANDIDATES = 150  # from each member's own list, when the question is open
_STAR_WORTH = 0.15  # in relevance


class Company:
    def __init__(self, context: "Context") -> None:
        model = context.model
        guests = [model.history(user.id, Shelf(context.db, user.id).records(), {}) for user in context.guests]
        # A guest's watchlist must not show through in the order of a list.
        self._tastes = [
            context.taste,
            *(model.recommender.taste(replace(g, watchlist=g.watchlist[:0])) for g in guests),
        ]
        self._ruled_out = np.concatenate([films for h in (context.history, *guests) for films in (h.film, h.hidden)])

    def lowest_stars(self, films: np.ndarray) -> np.ndarray:
        """The prediction for whoever would like each film least."""
        return np.min([taste.predict(films).stars for taste in self._tastes], axis=0)

    def rank(self, films: np.ndarray | None, limit: int, relevance: np.ndarray | None = None) -> np.ndarray:
        if films is not None:
            unseen = ~np.isin(films, self._ruled_out)
            films, relevance = films[unseen], None if relevance is None else relevance[unseen]
        depth = max(_CANDIDATES, limit) if films is None else 2 * limit
        liked = np.concatenate([taste.rank(films, depth, relevance) for taste in self._tastes])
        if not len(chosen := np.setdiff1d(liked, self._ruled_out)):
            return chosen
        worth = _STAR_WORTH * self.lowest_stars(chosen)
        if films is not None and relevance is not None:
            worth += relevance[np.intersect1d(chosen, films, return_indices=True)[2]]
        return chosen[np.argsort(-worth, kind="stable")[:limit]]
