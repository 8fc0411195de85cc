"""Getting a real library, and saying how recent it is."""

from datetime import date

from filmkin_core import language_model
from filmkin_core.chat.context import Context
from filmkin_core.jobs import NOTHING_TO_FETCH, Job
from filmkin_core.replies import Offer, Offers, Reply, Table
from filmkin_core.sources.fetching.choosing import REFRESH, RESUME, chosen, unfinished
from filmkin_core.sources.fetching.data_sets import BUNDLES, DATA_SETS, IMDB, LANGUAGE_MODEL, download_size
from filmkin_core.store.database import Database
from filmkin_core.store.editions import fetch_dates, films_by_year, has_data_set, library_credits, newest_review
from filmkin_core.store.reviews import review_count
from filmkin_core.text.phrases import count, format_list

_REFRESH = Offer(f"/fetch {REFRESH}", f"the newest films and votes · {download_size([DATA_SETS[IMDB]])}")


def fetch(context: Context, text: str) -> Reply:
    """States the size and terms first, and downloads when the names are followed by "yes"."""
    db, words = context.db, text.casefold().split()
    if not (names := [word for word in words if word != "yes"]):
        singly = tuple(
            Offer(f"/fetch {name}", f"{each.gives} · {download_size([each])}") for name, each in DATA_SETS.items()
        )
        together = Offers("A library", (*_resumption(db), *_bundles(db), _REFRESH))
        return Reply("These can be downloaded.", blocks=(together, Offers("One at a time", singly)))
    if not (data_sets := chosen(db, names)):
        return Reply(NOTHING_TO_FETCH, offers=(Offer("/library", "what is in, and how recent it is"),))
    if "yes" in words:
        message = f"Fetching {format_list([each.name for each in data_sets])}. You can go on asking meanwhile."
        return Reply(message, job=Job("fetch", {"names": names}))
    terms = tuple((each.name, f"{download_size([each])}; {each.terms}") for each in data_sets)
    return Reply(
        f"This downloads {download_size(data_sets)}, on these terms:",
        blocks=(Table("", terms),),
        offers=(Offer(f"/fetch {' '.join(dict.fromkeys(names))} yes", "go ahead"),),
    )


def library(context: Context, text: str) -> Reply:
    return library_status(context.db)


def library_status(db: Database) -> Reply:
    """It needs no model, and counts no account's own films."""
    years, (reviews, are_samples), dates = films_by_year(db), review_count(db), fetch_dates(db)
    opinions = count(reviews, "model-written sample review") if are_samples else f"{reviews:,} reviews and ratings"
    rows = []
    if newest := max((year for year in years if year and year <= date.today().year), default=None):
        rows.append(("Newest films", f"{years[newest]:,} from {newest}"))
    if reviewed := newest_review(db):
        rows.append(("Newest review", reviewed))
    rows += [(name, f"fetched {dates[name]}") for name in DATA_SETS if name in dates]
    is_real = has_data_set(db)
    return Reply(
        f"The library has {count(sum(years.values()), 'film')} and {opinions}.",
        notes=(f"Only {IMDB} gets newer. The other data sets are fixed copies.",) if is_real else (),
        blocks=(Table("", tuple(rows)), Table("Sources", tuple((credit,) for credit in library_credits(db)))),
        offers=(*_resumption(db), *_bundles(db), *([_REFRESH] if is_real else [])),
    )


def downloads(context: Context) -> tuple[Offers, ...]:
    """What a greeting offers: to finish a fetch, or else a real library, or else the language model."""
    db = context.db
    if resumption := _resumption(db):
        return (Offers("A download is unfinished", resumption),)
    if not has_data_set(db):
        return (Offers("Get a real library", _bundles(db)),)
    if language_model.is_wanted():
        return (Offers("Worth downloading", (Offer(f"/fetch {LANGUAGE_MODEL}", "finds films by meaning"),)),)
    return ()


def _bundles(db: Database) -> tuple[Offer, ...]:
    """Those of which something is missing."""
    return tuple(
        Offer(f"/fetch {name}", f"{bundle.gives} · {download_size(missing)}")
        for name, bundle in BUNDLES.items()
        if (missing := chosen(db, [name]))
    )


def _resumption(db: Database) -> tuple[Offer, ...]:
    """It has its yes, as the terms were accepted when the download began."""
    names = unfinished(db)
    return (Offer(f"/fetch {RESUME} yes", f"go on with {format_list(names)}"),) if names else ()
