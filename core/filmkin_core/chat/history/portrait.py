"""A person's taste in charts, for all time or as a year in review."""

import calendar
from dataclasses import replace
from datetime import date

import numpy as np

from filmkin_core.catalogue import Facet
from filmkin_core.chat.commands.browsing import star_bars
from filmkin_core.chat.context import Context
from filmkin_core.chat.history import conditions, narrowing, own_lists, spans
from filmkin_core.chat.history.conditions import Criteria
from filmkin_core.chat.history.listing import Listing
from filmkin_core.errors import FilmkinError
from filmkin_core.library import half_star_bins
from filmkin_core.numerics.top_k import highest
from filmkin_core.replies import Bars, Block, Offer, Reply, Table
from filmkin_core.text.aspects import opinions_on_aspects
from filmkin_core.text.phrases import count, starred

_SHOWN = 5
_APART = 3  # films on each side of the crowd
_LEAST_GAP = 0.5  # stars from the crowd
_DOUBT = 2  # a favourite's average is pulled towards the person's own by this many films
_LATEST_REVIEWS = 40  # read for what they are about
_MOST_MONTHS = 24  # in a chart; a longer span is charted by year
_FACETS = {"director": "directors", "actor": "cast", "actress": "cast", "genre": "genres", "writer": "writers"}
_FACETS |= {"country": "countries", "countrie": "countries", "language": "languages"}


def me(context: Context, text: str) -> Reply:
    if not text or text.casefold() in ("all", "all time"):
        return of_taste(context)
    if (span := spans.whole(text, date.today())) is None:
        raise FilmkinError(f"{text[:40]!r} is not a year or a month. Say /me {date.today().year}, or /me for all time.")
    return in_review(context, span)


def of_taste(context: Context) -> Reply:
    context.require_account()
    table, viewings, catalogue = context.tables.films, context.tables.viewings, context.model.catalogue
    if not len(seen := table["film"][table["seen"]]):
        return Reply("Rate a few films and this becomes a portrait.", offers=(Offer("/quiz"), Offer("/import ")))
    films, ratings = _rated(table["film"], table["stars"])
    reviews = viewings["entry"][viewings["reviewed"]]
    aspects = opinions_on_aspects([(entry.text, entry.rating) for entry in reviews[:_LATEST_REVIEWS]])[:_SHOWN]
    totals = [f"{count(len(seen), 'film')} seen", f"{len(films):,} rated", count(len(reviews), "review")]
    return Reply(
        " · ".join(totals + _average(ratings)),
        blocks=(
            _ratings(ratings),
            _favourites("Favourite genres", catalogue.genres, films, ratings),
            _favourites("Favourite directors", catalogue.directors, films, ratings),
            _decades(context, seen),
            Bars("You write about", tuple((a.name, a.mentions, f"▲{a.praised} ▼{a.panned}") for a in aspects)),
            _differences(context, films, ratings),
        ),
        offers=tuple(Offer(f"/me {year}", "that year in review") for year in _latest_year(context)),
    )


def in_review(context: Context, span: spans.Span | None) -> Reply:
    """Without a span, the latest year that has a viewing; in January, the year before if that has one."""
    context.require_account()
    span = span or spans.whole_year(next(iter(_latest_year(context)), date.today().year))
    name, tables = span.label.removeprefix("in "), context.tables
    watched, notes = conditions.watched(span), tuple[str, ...]()
    table = tables.viewings[watched.test(tables, tables.viewings)]
    if not len(table):
        watched, notes = conditions.rated(span), ("Your diary has no viewing then, so this goes by your ratings.",)
        table = tables.films[watched.test(tables, tables.films)]
    if not len(table):
        offers = tuple(Offer(f"/me {year}") for year in _latest_year(context))
        return Reply(f"You logged and rated nothing {span.label}.", offers=offers)
    everything = own_lists.seen(context) if notes else own_lists.diary(context)
    best = narrowing.narrowed(context, everything, Criteria(conditions=(watched,), order="best"))
    _, firsts = np.unique(best.films, return_index=True)
    top = context.page(replace(best, kept=best.places[np.sort(firsts)]), size=_SHOWN)
    days = table["rated_on" if notes else "day"]
    facts = {**_landmarks(context, table["film"], days), **({} if notes else _habits(context, table, span))}
    return Reply(
        f"Your {name} in review" if name != span.label else f"Your films {span.label}, in review",
        notes=(" · ".join(_totals(context, table)), *notes),
        lead=Table("Your best", tuple((label, fact) for label, fact in facts.items() if fact)),
        films=top.films,
        blocks=_charts(context, table, days),
        offers=(Offer("more", "the rest, best first"),) if top.offers else (),
    )


def of_names(context: Context, listing: Listing, noun: str, by_stars: bool) -> Reply:
    """The directors, genres or the like that a list has most of, or that the user rates highest in it."""
    films, firsts = np.unique(listing.films, return_index=True)
    if noun == "decade":
        bars = _decades(context, films)
        bars = replace(bars, rows=tuple(sorted(bars.rows, key=lambda row: -row[1])))
    elif by_stars:
        stars = narrowing.own_column(context, listing, "stars")[listing.places][firsts]
        sign = -1 if listing.criteria.order == "worst" else 1
        bars = _favourites("", getattr(context.model.catalogue, _FACETS[noun]), *_rated(films, stars), sign)
    else:
        bars = _most_watched("", getattr(context.model.catalogue, _FACETS[noun]), films, least=1)
    if not bars.rows:
        return Reply("None of your films tells that.", notes=(context.heading(listing),))
    name, _, figure = bars.rows[0]
    return Reply(f"{name}: {figure}.", notes=(context.heading(listing),), blocks=(replace(bars, title=""),))


def _latest_year(context: Context) -> list[int]:
    days, today = context.tables.films["day"], date.today()
    years = np.unique(days[~np.isnat(days)].astype("datetime64[Y]")).astype(int) + 1970
    finished = years[years < today.year] if today.month == 1 else years
    return (finished if len(finished) else years)[-1:].tolist()


def _rated(films: np.ndarray, stars: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return films[~np.isnan(stars)], stars[~np.isnan(stars)]


def _average(ratings: np.ndarray) -> list[str]:
    return [f"average {starred(float(ratings.mean()))}"] if len(ratings) else []


def hours(context: Context, films: np.ndarray) -> int:
    return round(int(context.model.catalogue.runtime[films].sum(dtype=int)) / 60)


def _totals(context: Context, table: np.ndarray) -> list[str]:
    length = hours(context, table["film"])
    totals = [count(len(np.unique(table["film"])), "film"), count(length, "hour") if length else ""]
    if "rewatch" in (table.dtype.names or ()):
        rewatches, reviews = int(table["rewatch"].sum()), int(table["reviewed"].sum())
        totals += [f"{rewatches:,} rewatched" if rewatches else "", count(reviews, "review") if reviews else ""]
    return [*filter(None, totals), *_average(_rated(table["film"], table["stars"])[1])]


def _landmarks(context: Context, films: np.ndarray, days: np.ndarray) -> dict[str, str]:
    """Nothing is the oldest or the longest of one film."""
    if len(np.unique(films)) == 1:
        return {}
    catalogue, first, last = context.model.catalogue, len(days) - 1 - days[::-1].argmin(), days.argmax()
    dated, longest = films[catalogue.year[films] > 0], films[catalogue.runtime[films].argmax()]
    return {
        "Began with": f"{context.label(films[first])}, on {_day(days[first])}",
        "Last was": f"{context.label(films[last])}, on {_day(days[last])}",
        "Oldest": context.label(dated[catalogue.year[dated].argmin()]) if len(dated) else "",
        "Longest": f"{context.label(longest)}, {catalogue.runtime[longest]} min" if catalogue.runtime[longest] else "",
    }


def _habits(context: Context, viewings: np.ndarray, span: spans.Span) -> dict[str, str]:
    films, times = np.unique(viewings["film"], return_counts=True)
    days, sizes = np.unique(viewings["day"], return_counts=True)
    runs = np.split(days, np.flatnonzero(np.diff(days).astype(int) > 1) + 1)
    streak = max(runs, key=len)
    habits = {
        "Most seen": f"{context.label(films[times.argmax()])}, {times.max()} times" if times.max() > 1 else "",
        "Busiest day": f"{_day(days[sizes.argmax()])}, with {sizes.max()} films" if sizes.max() > 1 else "",
        "Streak": f"{len(streak)} days in a row, from {_day(streak[0])}" if len(streak) > 2 else "",
    }
    if span == spans.whole_year(span.first.year):
        everything = context.tables.viewings
        before = conditions.watched(spans.whole_year(span.first.year - 1)).test(context.tables, everything).sum()
        habits["Viewings"] = f"{len(viewings):,}, after {before:,} in {span.first.year - 1}" if before else ""
    return habits


def _day(day: np.datetime64) -> str:
    when = date.fromisoformat(str(day))
    return f"{when.day} {calendar.month_name[when.month]}"


def _charts(context: Context, table: np.ndarray, days: np.ndarray) -> tuple[Block, ...]:
    catalogue = context.model.catalogue
    films, latest = np.unique(table["film"], return_index=True)
    rated, ratings = _rated(films, table["stars"][latest])
    return (
        _calendar(days),
        _ratings(ratings),
        _most_watched("Genres", catalogue.genres, films),
        _most_watched("Directors", catalogue.directors, films),
        _most_watched("Actors", catalogue.cast, films),
        _most_watched("Countries", catalogue.countries, films),
        _decades(context, films),
        _differences(context, rated, ratings),
    )


def _calendar(days: np.ndarray) -> Bars:
    months = days.astype("datetime64[M]")
    by_month = (months.max() - months.min()).astype(int) < _MOST_MONTHS
    periods = months if by_month else months.astype("datetime64[Y]")
    sizes = np.bincount((periods - periods.min()).astype(int)).tolist()
    labels = [f"{(periods.min() + step).item():{'%b' if by_month else '%Y'}}" for step in range(len(sizes))]
    rows = tuple((label, float(size), f"{size:,}") for label, size in zip(labels, sizes, strict=True))
    return Bars("By month" if by_month else "By year", rows if len(rows) > 1 else ())


def _ratings(ratings: np.ndarray) -> Bars:
    return star_bars("Your ratings", np.bincount(half_star_bins(ratings), minlength=10))


def _decades(context: Context, films: np.ndarray) -> Bars:
    years = context.model.catalogue.year[films]
    sizes = enumerate(np.bincount(years[years > 0] // 10).tolist())
    return Bars("Decades", tuple((f"{decade}0s", float(size), count(size, "film")) for decade, size in sizes if size))


def _most_watched(title: str, facet: Facet, films: np.ndarray, least: int = 2) -> Bars:
    names, counts = np.unique(facet.films[films].indices, return_counts=True)
    most = [place for place in np.argsort(-counts, kind="stable")[:_SHOWN] if counts[place] >= least]
    return Bars(title, tuple((facet.names[names[n]], float(counts[n]), count(int(counts[n]), "film")) for n in most))


def _favourites(title: str, facet: Facet, films: np.ndarray, ratings: np.ndarray, sign: int = 1) -> Bars:
    """With a `sign` of -1, the least favourite."""
    carried = facet.films[films]
    counts, sums = carried.sum(axis=0), ratings @ carried
    names = np.flatnonzero(counts)
    shrunken = (sums[names] + _DOUBT * (ratings.mean() if len(ratings) else 0)) / (counts[names] + _DOUBT)
    best = names[np.lexsort((-counts[names], -sign * shrunken.round(3)))[:_SHOWN]]
    means = (sums[best] / counts[best]).tolist()
    return Bars(
        title,
        tuple(
            (facet.names[name], mean, f"{starred(mean)} · {count(int(counts[name]), 'film')}")
            for name, mean in zip(best, means, strict=True)
        ),
    )


def _differences(context: Context, films: np.ndarray, ratings: np.ndarray) -> Table:
    crowd = context.model.recommender.consensus[films]
    known = (context.model.catalogue.votes[films] > 0) | (context.model.histograms[films].sum(axis=1) > 1)
    gaps = np.where(known, ratings - crowd, 0)
    above, below = highest(gaps, _APART), highest(-gaps, _APART)[::-1]
    apart = [*above[gaps[above] >= _LEAST_GAP], *below[gaps[below] <= -_LEAST_GAP]]
    rows = ((f"you {starred(float(ratings[n]))}", f"crowd {crowd[n]:.1f}", context.label(films[n])) for n in apart)
    return Table("Where you differ from the crowd", tuple(rows))
