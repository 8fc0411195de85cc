"""Narrowing a list by criteria, and telling a follow-up that does so from a fresh question."""

import re
from dataclasses import replace
from datetime import date

import numpy as np

from filmkin_core.chat.context import Context
from filmkin_core.chat.history import conditions, spans
from filmkin_core.chat.history.conditions import Condition, Criteria, Order
from filmkin_core.chat.history.listing import Listing
from filmkin_core.chat.history.reading import VERB, CriteriaReader
from filmkin_core.library import LIKED, History
from filmkin_core.query import follow
from filmkin_core.query.parse import Parse
from filmkin_core.replies import Offer, Reply
from filmkin_core.request import Asker, Request
from filmkin_core.retrieval import filters
from filmkin_core.text.words import SUBTITLE_BREAK, fold

_MOST_LOOSE = 2  # words that are no filter, in a follow-up
_THOSE = r"(?:(?:out )?of|among|from|in|on) (?:these|those|them|(?:this|that|the) list|here)|these|those|the ones|ones"
_POINTING = re.compile(rf"(?<!like )\b(?:{_THOSE})\b|^(?:which|how many) (?:have|did|havent) i (?:not )?\w+$")
_SWAPPING = re.compile(r"(?:(?:and|ok|okay|now) )*(?:what|how) about |.* instead$")
_CONTINUING = re.compile(
    r"(?:which|any)(?: \S+){1,3}$|(?:sort|order|with|starring|(?:directed )?by|about|made|released) |.* first$"
)
_FRESH = re.compile(
    r"\b(?:recommend\w*|suggest\w*|mood for|i (?:want|need|feel|fancy)|(?:give|find) me|surprise|should|like (?:these"
    r"|those|them|the ones)|(?:something|anything) (?:else|new|different|like)"
    r"|for (?:me|tonight)|my (?:diary|watch ?list))\b"
)
_EVERYTHING = re.compile(
    r"(?:show |see )?(?:(?:them |me )?all(?: of them)?|everything|the (?:whole|full) list)(?: again)?"
)
_ANY_TIME = re.compile(r"(?:of |from )?(?:any|all) time|ever")
_ASKING = r"(?:what|how) about|how many|which|are there|(?:sort|order)(?:ed)?(?: them)?(?: by)?|now"
_SAW = r"(?P<no>(?:have|did)(?:n'?t| not)(?: i)? |not |never |un)?(?:yet |already )?(?:seen?|saw|watch(?:ed)?)(?: yet)?"


def narrowed(context: Context, listing: Listing, criteria: Criteria) -> Listing:
    """The whole of a list under these criteria, in place of any that it had."""
    kept = np.ones(len(listing.rows), bool)
    for met in _meeting(context, listing, criteria.conditions):
        kept &= met
    places, request = np.flatnonzero(kept), criteria.request
    if replace(request, count=None) != Request():
        places = places[_fitting(context, request, listing.rows[places])]
    if criteria.order:
        places = _ordered(context, listing, places, criteria.order)
    return replace(listing, criteria=criteria, kept=places[: request.count])


def _fitting(context: Context, request: Request, films: np.ndarray) -> np.ndarray:
    """A title stands for its series too, and so do several words that titles have: "Alien films", "star wars"."""
    titles = (re.split(SUBTITLE_BREAK, context.model.catalogue.titles[film])[0] for film in request.named)
    series = [*request.named, *(film for title in titles for film in context.tables.titled(title))]
    if " " in request.description and (titled := context.tables.titled(request.description)):
        series, request = titled, replace(request, description="")
    met = context.model.search.selector(_asker(context), context.meaning).meeting(request, films)
    return met & np.isin(films, series) if series else met


def _asker(context: Context) -> Asker:
    """Filters ask nothing of the user but their watchlist, so the whole history is not read."""
    films = context.tables.films
    return Asker(
        context.rank, History(watchlist=films["film"][films["watchlist"]]), context.model.recommender.consensus
    )


def _meeting(context: Context, listing: Listing, wanted: tuple[Condition, ...]) -> list[np.ndarray]:
    """For each condition, which rows meet it. Outside the diary, one viewing of a film must meet all that it can."""
    tables = context.tables
    if listing.is_diary:
        return [each.test(tables, tables.viewings) != each.negated for each in wanted]

    def held(table: np.ndarray, together: list[Condition]) -> np.ndarray:
        met = np.zeros(len(context.model.catalogue), bool)
        met[table["film"][np.all([each.test(tables, table) for each in together], axis=0)]] = True
        return met[listing.rows]

    together = [each for each in wanted if each.of_viewings and not each.negated]
    apart = [each for each in wanted if each not in together]
    masks = [held(tables.viewings if each.of_viewings else tables.films, [each]) != each.negated for each in apart]
    return [*masks, held(tables.viewings, together)] if together else masks


def own_column(context: Context, listing: Listing, name: str) -> np.ndarray:
    """A column of the user's tables for each row of a list, as numbers, with NaN where there is none."""
    table = context.tables.viewings if listing.is_diary else context.tables.films
    column = table[name]
    values = np.where(np.isnat(column), np.nan, column.astype(np.int64)) if name == "day" else column.astype(float)
    if listing.is_diary:
        return values
    by_film = np.full(len(context.model.catalogue), np.nan)
    by_film[table["film"]] = values
    return by_film[listing.rows]


def _ordered(context: Context, listing: Listing, places: np.ndarray, order: Order) -> np.ndarray:
    """Rows that lack what is ordered by come last. Ties keep the list's own order."""
    catalogue, films = context.model.catalogue, listing.rows[places]
    if order in ("best", "worst"):
        stars, liked, seen = (own_column(context, listing, name)[places] for name in ("stars", "liked", "seen"))
        values = np.where(np.isnan(stars) & (liked == 1), LIKED, stars)
        if not (seen == 1).all():  # then the crowd speaks for the films that the user has not rated
            values = np.where(np.isnan(values), context.model.recommender.consensus[films], values)
    elif order in ("latest", "earliest", "most watched"):
        values = own_column(context, listing, "times" if order == "most watched" else "day")[places]
    else:
        fact = (catalogue.runtime if order in ("longest", "shortest") else catalogue.year)[films]
        values = np.where(fact > 0, fact, np.nan)
    rising = order in ("worst", "earliest", "shortest", "oldest")
    return places[np.argsort(values if rising else -values, kind="stable")]


def narrow(context: Context, listing: Listing, text: str) -> Reply | None:
    """What a follow-up leaves of a list. None if the message is a question of its own."""
    folded = fold(text)
    if _FRESH.search(folded) or follow.MORE.fullmatch(folded) or is_title(context, text):
        return None
    notes: list[str] = []
    if (criteria := _widened(listing.criteria, folded)) is None:
        reader = _read(context, listing, text)
        parsed = reader.parsed()
        is_watchlist = context.tables.films["watchlist"].sum() == len(listing.rows) and not _is_seen(context, listing)
        new = reader.criteria(parsed, conditions.listed if is_watchlist else conditions.watched)
        if not _continues(folded, parsed, new):
            return None
        criteria, notes = _merged(listing, new, parsed, swaps=bool(_SWAPPING.match(folded))), parsed.notes
    result = narrowed(context, listing.renewed() if listing.renewed else listing, criteria)
    if not len(result.places):
        return Reply(
            f"{context.heading(result)} · nothing",
            notes=(*notes, "No film of that list matches, so the list stays as it was."),
        )
    if len(result.places) < len(result.rows):
        notes = [f"{len(result.places):,} of the {len(result.rows):,} in the whole list.", *notes]
    reply = context.page(result)
    widening = (Offer("show all"),) if criteria != Criteria() else ()
    return replace(reply, notes=tuple(notes), offers=reply.offers + widening)


def is_title(context: Context, text: str) -> bool:
    """As "Only Lovers Left Alive" is."""
    search = context.model.search
    found = search.titles.whole_matches(text) if " " in text else []
    return any(each.exact and (search.titles.is_known(each.film) or text.istitle()) for each in found)


def _is_seen(context: Context, listing: Listing) -> bool:
    """Whether the user has seen most of its films."""
    return listing.is_diary or 2 * np.nansum(own_column(context, listing, "seen")) > len(listing.rows)


def _read(context: Context, listing: Listing, text: str) -> CriteriaReader:
    reader = CriteriaReader(context, f"{VERB} {text}")
    is_personal = bool(re.search(r"(?i)\b(?:i|my)\b", text))
    reader.cut(_ASKING)
    alone = re.sub(r"^(?:and|only|just) ", "", reader.text.strip(f"{VERB} "))
    if listing.is_diary and alone.isalpha() and spans.whole(alone, date.today()):  # "what about November"
        reader.text = f"{VERB} in {alone}"
    reader.read_records(own_stars=is_personal or _is_seen(context, listing), in_diary=listing.is_diary)
    reader.cut("added")
    if (saw := reader.cut(_SAW)) and (saw["no"] or not (listing.is_diary or reader.span)):
        reader.add(conditions.SEEN.negation() if saw["no"] else conditions.SEEN)
    return reader


def _continues(folded: str, parsed: Parse, new: Criteria) -> bool:
    request = new.request
    if new == Criteria() and not parsed.waived:
        return False
    if request.named or len(parsed.loose) > _MOST_LOOSE:
        return False
    if _POINTING.search(folded):
        return True
    if request.like or re.search(r"\b(?:(?:did|have) i|(?:films?|movies?|\w*things?|stuff|what) i|my)\b", folded):
        return bool(re.match("only|just", folded))
    if new.conditions and request == Request() and not re.search("film|movie", folded):  # "rewatches", "5 stars"
        return True
    return bool(_CONTINUING.match(folded) or _SWAPPING.match(folded) or parsed.waived) or follow.refines(
        folded, request
    )


def _widened(old: Criteria, folded: str) -> Criteria | None:
    """After "show all", "any year" or "forget that"."""
    if _EVERYTHING.fullmatch(folded):
        return Criteria()
    if _ANY_TIME.fullmatch(folded):
        return replace(old, conditions=tuple(each for each in old.conditions if each.kind != "when"))
    if (request := follow.dropped(folded, old.request)) is None:
        return None
    return replace(old, request=request) if request != old.request else replace(old, conditions=old.conditions[:-1])


def _merged(listing: Listing, new: Criteria, parsed: Parse, swaps: bool) -> Criteria:
    """With `swaps`, as in "what about comedies", a new filter takes the place of any of its kind."""
    old, request = listing.criteria, listing.criteria.request.without(*parsed.waived)
    if swaps:
        kinds = {each.kind for each in new.request.filters}
        request = request.without(*(each for each in request.filters if each.kind in kinds))
    elif request.count:  # "my top 10" is then narrowed, and not filled up again
        shown = filters.films(f"those {len(listing.places)}", "", listing.films.tolist())
        request = replace(request, filters=(*request.filters, shown), count=None)
    by_kind = {each.kind: each for each in old.conditions + new.conditions}
    return Criteria(follow.merged(request, new.request), tuple(by_kind.values()), new.order or old.order)
