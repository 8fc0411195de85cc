"""/me: a person's taste in charts."""

import numpy as np

from filmkin_core.catalogue import Facet
from filmkin_core.chat.commands.browsing import star_bars
from filmkin_core.chat.context import Context
from filmkin_core.library import half_star_bins
from filmkin_core.replies import Bars, Offer, Reply, Table
from filmkin_core.text.aspects import opinions_on_aspects
from filmkin_core.text.phrases import count, starred

_SHOWN = 5
_DOUBT = 2  # a favourite's average is pulled towards the person's own by this many films
_LATEST_REVIEWS = 200


def me(context: Context, text: str) -> Reply:
    context.require_account()
    history, catalogue = context.history, context.model.catalogue
    if not len(history.film):
        return Reply("Rate a few films and this becomes a portrait.", offers=(Offer("/quiz"), Offer("/import ")))
    rated = ~np.isnan(history.rating)
    films, ratings = history.film[rated], history.rating[rated]
    reviews = sorted((e for record in context.records.values() for e in record.reviews), key=lambda e: e.date or "")
    aspects = opinions_on_aspects([(entry.text, entry.rating) for entry in reviews[-_LATEST_REVIEWS:]])[:_SHOWN]
    years = catalogue.year[history.film]
    decades = zip(*np.unique(years[years > 0] // 10 * 10, return_counts=True), strict=True)
    totals = [f"{count(len(history.film), 'film')} seen", f"{len(films):,} rated", count(len(reviews), "review")]
    return Reply(
        " · ".join(totals + ([f"average {starred(float(ratings.mean()))}"] if len(films) else [])),
        blocks=(
            star_bars("Your ratings", np.bincount(half_star_bins(ratings), minlength=10)),
            _favourites("Favourite genres", catalogue.genres, films, ratings),
            _favourites("Favourite directors", catalogue.directors, films, ratings),
            Bars("Decades", tuple((f"{decade}s", float(seen), f"{seen:,}") for decade, seen in decades)),
            Bars("You write about", tuple((a.name, a.mentions, f"▲{a.praised} ▼{a.panned}") for a in aspects)),
            Table("Where you differ from the crowd", _differences(context, films, ratings)),
        ),
    )


def _favourites(title: str, facet: Facet, films: np.ndarray, ratings: np.ndarray) -> Bars:
    carried = facet.films[films]
    counts, sums = carried.sum(axis=0), ratings @ carried
    names = np.flatnonzero(counts)
    shrunken = (sums[names] + _DOUBT * (ratings.mean() if len(ratings) else 0)) / (counts[names] + _DOUBT)
    best = names[np.lexsort((-counts[names], -shrunken.round(3)))[:_SHOWN]]
    means = (sums[best] / counts[best]).tolist()
    return Bars(
        title,
        tuple(
            (facet.names[name], mean, f"{starred(mean)} · {count(int(counts[name]), 'film')}")
            for name, mean in zip(best, means, strict=True)
        ),
    )


def _differences(context: Context, films: np.ndarray, ratings: np.ndarray) -> tuple[tuple[str, ...], ...]:
    crowd = context.model.recommender.consensus[films]
    known = (context.model.histograms[films].sum(axis=1) > 1) | (context.model.catalogue.votes[films] > 0)
    gaps = np.where(known, ratings - crowd, 0)
    order = np.argsort(-gaps, kind="stable")
    apart = [*(each for each in order[:3] if gaps[each] >= 0.5), *(each for each in order[-3:] if gaps[each] <= -0.5)]
    return tuple(
        (f"you {starred(float(ratings[each]))}", f"crowd {crowd[each]:.1f}", context.label(films[each]))
        for each in apart
    )
