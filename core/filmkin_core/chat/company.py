"""Picking for several accounts at once, by least misery: a film ranks by whoever would like it least."""

from dataclasses import replace

import numpy as np

from filmkin_core.chat.context import Context, GuestTaste
from filmkin_core.recommender import relevance_in_stars
from filmkin_core.request import Asker
from filmkin_core.store.accounts import User
from filmkin_core.store.shelf import Shelf
from filmkin_core.text.phrases import format_list

_SHORTLIST = 150  # of each member's own list


class Company:
    """The user and their guests, who have all consented."""

    def __init__(self, context: Context) -> None:
        own, guests = context.history, [_taste_of(context, user) for user in context.guests]
        self._tastes = [context.taste, *(guest.taste for guest in guests)]
        self._judges = self._tastes[:1] if context.by_stars else self._tastes
        ruled_out = [own.hidden, *(films for guest in guests for films in (guest.history.film, guest.history.hidden))]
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


def _taste_of(context: Context, guest: User) -> GuestTaste:
    """Kept until their shelf or the model changes. Whom they follow or have muted stays out of it."""
    shelf, kept = Shelf(context.db, guest.id), context.guest_tastes.get(guest)
    revision = shelf.revision()
    if kept is None or kept.revision != revision or kept.model is not context.model:
        history = context.history_of(guest.id, shelf.records(), {})
        kept = GuestTaste(revision, context.model, history, context.model.recommender.taste(history))
        context.guest_tastes[guest] = kept
    return kept


def asker(context: Context) -> Asker:
    """Who a search is for: the user, with any guests."""
    who = Company(context) if context.guests else context
    by_credits = context.method.name != "default"
    return Asker(
        who.rank, who.history, context.model.recommender.consensus, by_credits, tuple(_watchlists(context).values())
    )


def whose_watchlist(context: Context, row: int) -> str:
    """A caption for a film that is on some of the company's."""
    watchlists = _watchlists(context)
    owners = [owner for owner, rows in watchlists.items() if row in rows]
    if len(owners) == len(watchlists) > 1:
        return "On everyone's watchlist."
    return f"On {format_list(owners)} watchlist." if owners else ""


def _watchlists(context: Context) -> dict[str, np.ndarray]:
    """By whose each is."""
    guests = {f"{user.name}'s": _taste_of(context, user).history.watchlist for user in context.guests}
    return {"your": context.history.watchlist} | guests
