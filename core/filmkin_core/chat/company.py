"""Picking for several accounts at once, by least misery: a film ranks by whoever would like it least."""

from dataclasses import replace

import numpy as np

from filmkin_core.chat.context import Context
from filmkin_core.recommender import relevance_in_stars
from filmkin_core.request import Asker
from filmkin_core.store.shelf import Shelf

_SHORTLIST = 150  # of each member's own list


class Company:
    """The user and their guests, who have all consented."""

    def __init__(self, context: Context) -> None:
        model, own = context.model, context.history
        guests = [context.history_of(user.id, Shelf(context.db, user.id).records(), {}) for user in context.guests]
        self._tastes = [context.taste, *map(model.recommender.taste, guests)]
        self._judges = self._tastes[:1] if context.by_stars else self._tastes
        ruled_out = [own.hidden, *(films for guest in guests for films in (guest.film, guest.hidden))]
        self.history = replace(own, hidden=np.concatenate(ruled_out))  # the user's, with the guests' films as hidden

    def rank(self, films: np.ndarray | None, limit: int, relevance: np.ndarray | None = None) -> np.ndarray:
        lists = [taste.rank(films, max(limit, _SHORTLIST), relevance) for taste in self._tastes]
        shortlist = np.setdiff1d(np.concatenate(lists), np.concatenate([self.history.film, self.history.hidden]))
        if not len(shortlist):
            return shortlist
        score = np.min([taste.predict(shortlist).stars for taste in self._judges], axis=0)
        if films is not None and relevance is not None:
            by_film = np.argsort(films)
            score += relevance_in_stars(relevance[by_film[np.searchsorted(films, shortlist, sorter=by_film)]])
        return shortlist[np.argsort(-score, kind="stable")[:limit]]


def asker(context: Context) -> Asker:
    """Who a search is for: the user, with any guests."""
    who = Company(context) if context.guests else context
    return Asker(who.rank, who.history, context.model.recommender.consensus, context.method.name != "default")
