"""Commands that look at one film, its reviews, or the cluster tree."""

import math
import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from filmkin_core.catalogue import Film
from filmkin_core.chat import arguments
from filmkin_core.chat.company import asker
from filmkin_core.chat.context import Context
from filmkin_core.chat.history import narrowing
from filmkin_core.chat.history.listing import Listing
from filmkin_core.errors import FilmkinError
from filmkin_core.library import half_star_bins
from filmkin_core.recommender.taste import WATCHING
from filmkin_core.replies import (
    REVIEW_ORDERS,
    Bars,
    Block,
    FilmLine,
    FilmList,
    FilmView,
    Offer,
    Offers,
    Reply,
    ReviewLine,
    ReviewList,
    ReviewsView,
    Table,
    TreeView,
    ViewingList,
    viewing_summary,
)
from filmkin_core.store import films as stored
from filmkin_core.store import reviews as written
from filmkin_core.store.editions import film_credits
from filmkin_core.store.people.lookup import Person, people
from filmkin_core.text.aspects import opinions_on_aspects
from filmkin_core.text.phrases import count, date_of, starred
from filmkin_core.text.stars import verdict_of
from filmkin_core.text.words import folded_bytes, words

_READ_FOR_ASPECTS = 100
_BRANCH_FILMS = 30
_SIMILAR_FILMS = 6
_REVIEW_OPTIONS = re.compile(
    rf"(.*?)(?:\s*\b({'|'.join(REVIEW_ORDERS)}))?(?:\s*\bpage (\d{{1,6}}))?(?:\s*\b(spoilers))?(?:\s*\bsearch (.*))?",
    re.DOTALL | re.IGNORECASE,
)


def facts_of(context: Context, row: int) -> Film:
    for film in stored.films(context.db, context.ids([row])).values():
        return film
    raise FilmkinError("That film is no longer in the library.")


def film_page(context: Context, text: str) -> Reply:
    row = arguments.film(context, text, exact=False)
    film, [line] = facts_of(context, row), context.lines([row])
    context.focus = film.id
    bylines = written.bylines(context.db, film.id)
    similar = context.model.search.similar(row, asker(context), _SIMILAR_FILMS, context.meaning)
    blocks: list[Block] = [
        Table("", _facts(film)),
        *([_viewings(line)] if line.record.entries else []),
        _histogram(context, row, bylines, line.record.rating),
        _what_reviewers_say(context, [each for each in bylines if context.stances.get(each.person) != "muted"]),
        FilmList("Similar films", context.lines(similar, reasons=False)),
    ]
    if credits := film_credits(context.db, film.id):
        blocks.append(Table("Sources", tuple((credit,) for credit in credits)))
    return Reply(
        film.label,
        cluster=context.cluster_line(int(context.model.clusters.labels[row])),
        films=(line,),
        blocks=tuple(blocks),
        offers=(Offer(f"/reviews #{film.id}", count(len(bylines), "review")),),
        view=FilmView(line),
    )


def _viewings(film: FilmLine) -> ViewingList:
    record = film.record
    rows = (replace(film, viewing=entry, why=viewing_summary(entry, record.seen)) for entry in record.entries)
    return ViewingList("Your viewings", tuple(rows))


def _facts(film: Film) -> tuple[tuple[str, str], ...]:
    facts = {
        "Story": film.overview,
        "Also": film.original_title if film.original_title != film.title else "",
        "Genres": film.genres,
        "Director": film.directors,
        "Writers": film.writers,
        "Cast": "|".join(film.cast.split("|")[:8]),
        "Themes": film.keywords,
        "Made": " · ".join(
            filter(None, [film.countries, film.languages, (film.runtime and f"{film.runtime} min") or ""])
        ),
        "Rated": film.age_rating,
        "Studios": film.studios,
        "Awards": film.awards,
        "Crowd": f"{starred(film.average)} from {count(film.votes, 'vote')}" if film.average and film.votes else "",
    }
    return tuple((name, value.replace("|", ", ")) for name, value in facts.items() if value)


def _histogram(context: Context, row: int, bylines: list[written.Byline], own: float | None) -> Bars:
    published = {byline.person: byline.rating for byline in bylines if byline.key < 0 and byline.rating}
    if context.user and own:
        published[context.user.id] = own
    counts = context.model.histograms[row] + np.bincount(half_star_bins(np.array([*published.values()])), minlength=10)
    samples, outdone = written.sample_source(context.db)
    kind = ", with model-written samples" if samples and not outdone else ""
    return star_bars(f"{count(counts.sum(), 'rating')}{kind}", counts)


def star_bars(title: str, counts: np.ndarray) -> Bars:
    rows = ((f"{(half + 1) / 2:g}", float(counts[half]), f"{counts[half]:,}") for half in range(10))
    return Bars(title, tuple(rows) if counts.any() else (), upright=True)


def _what_reviewers_say(context: Context, bylines: list[written.Byline]) -> Table:
    """From the real reviews or, if they say nothing, from the samples. The two are never mixed."""
    if real := _aspects(context, [byline for byline in bylines if not byline.sample]):
        return Table("What reviewers say", real)
    samples = [byline for byline in bylines if byline.sample]
    return Table("What reviewers say (model-written samples)", _aspects(context, samples))


def _aspects(context: Context, bylines: list[written.Byline]) -> tuple[tuple[str, ...], ...]:
    spread = bylines[:: math.ceil(len(bylines) / _READ_FOR_ASPECTS) or 1]
    texts = written.texts(context.db, [byline.key for byline in spread])
    unspoilt = [(texts[each.key][0], each.rating) for each in spread if each.key in texts and not texts[each.key][1]]
    return tuple(
        (aspect.name, f"▲{aspect.praised} ▼{aspect.panned}", f"“{aspect.quote}”" if aspect.quote else "")
        for aspect in opinions_on_aspects(unspoilt)[:6]
    )


def reviews(context: Context, text: str) -> Reply:
    title, order, page, spoilers, about = _REVIEW_OPTIONS.fullmatch(text).groups("")  # type: ignore[union-attr]
    if context.model.search.find(text).exact:  # The Front Page 1931, In Search of Darkness
        title, order, page, spoilers, about = text, "", "", "", ""
    row = arguments.film(context, title.strip(), exact=False)
    return review_page(context, row, order.lower() or REVIEW_ORDERS[0], about.strip(), int(page or 1), bool(spoilers))


def review_page(context: Context, row: int, order: str, about: str, page: int, spoilers: bool = False) -> Reply:
    film = context.focus = facts_of(context, row).id
    own = [
        ReviewLine("you", entry.rating, entry.date, entry.text, entry.spoiler, own=place, private=not entry.published)
        for place, entry in enumerate(context.record(row).entries, 1)
        if entry.text
    ]
    others = [byline for byline in written.bylines(context.db, film) if byline.person != context.person]
    if about:
        texts = written.texts(context.db, [byline.key for byline in others])
        holds = _search_for(about)
        others = [byline for byline in others if holds(texts[byline.key][0])]
        own = [review for review in own if holds(review.text)]
    everyone: list[ReviewLine | written.Byline] = [
        *reversed(own),
        *_followed_first(context, _sorted(context, others, order)),
    ]
    page, pages, places = paginate(len(everyone), context.limit, page)
    shown = _read(context, everyone[places])
    if not context.has_screens:
        context.more = (lambda: review_page(context, row, order, about, page + 1, spoilers)) if page < pages else None
    matching = f" with {about!r}" if about else ""
    if everyone:
        sorting = _closest(context) if order == "closest" else order
        message = f"{count(len(everyone), 'review')}{matching} · {sorting} first · page {page} of {pages}"
    else:
        message = f"No reviews{matching}; try other words." if about else "No reviews yet. Yours can be the first."
    [line] = context.lines([row], reasons=False)
    offers = [Offer("more")] if page < pages else []
    if not spoilers and any(review.spoiler for review in shown):
        offers.append(Offer(f"/reviews #{film} {order} page {page} spoilers" + (f" search {about}" if about else "")))
    return Reply(
        message,
        blocks=(ReviewList(line.label, tuple(replace(review, revealed=spoilers) for review in shown)),),
        offers=tuple(offers),
        view=ReviewsView(line, order, about, page, pages),
    )


def paginate(items: int, per_page: int, wanted: int) -> tuple[int, int, slice]:
    """The nearest page to the wanted one, the number of pages, and the places on that page."""
    pages = math.ceil(items / per_page) or 1
    page = min(max(wanted, 1), pages)
    return page, pages, slice((page - 1) * per_page, page * per_page)


def _closest(context: Context) -> str:
    by_watching = len(context.history.film) and context.taste.kin_basis == WATCHING
    return f"closest to {WATCHING if by_watching else 'your taste'}"


def _search_for(wanted: str) -> Callable[[str], bool]:
    """Tells whether each wanted word starts a word of a text."""
    starts = [f" {word}".encode() for word in words(wanted)]

    def holds(text: str) -> bool:
        folded = b" " + folded_bytes(text)
        return all(start in folded for start in starts) if starts else wanted in text

    return holds


def _sorted(context: Context, bylines: list[written.Byline], order: str) -> list[written.Byline]:
    newest = sorted(bylines, key=lambda byline: -math.inf if byline.day is None else byline.day, reverse=True)
    if order == "highest":
        return sorted(newest, key=lambda byline: -(byline.rating or 0))
    if order == "lowest":
        return sorted(newest, key=lambda byline: byline.rating or math.inf)
    if order == "closest" and newest:
        closeness = context.taste.closeness(np.array([byline.person for byline in newest]))
        return [newest[place] for place in np.argsort(-closeness, kind="stable")]
    return newest


def _followed_first(context: Context, bylines: list[written.Byline]) -> list[written.Byline]:
    """And those whom the user has muted last."""
    if not context.stances:
        return bylines
    places = {"followed": 0, None: 1, "muted": 2}
    return sorted(bylines, key=lambda byline: places[context.stances.get(byline.person)])


def _read(context: Context, page: list[ReviewLine | written.Byline]) -> tuple[ReviewLine, ...]:
    bylines = [each for each in page if isinstance(each, written.Byline)]
    texts = written.texts(context.db, [byline.key for byline in bylines])
    writers = people(context.db, [byline.person for byline in bylines])
    own = [each for each in page if isinstance(each, ReviewLine)]
    others = (review_line(each, writers[each.person], *texts[each.key]) for each in bylines if each.key in texts)
    return *own, *(replace(line, stance=context.stances.get(line.person or 0)) for line in others)


def review_line(byline: written.Byline, writer: Person, text: str, spoiler: bool) -> ReviewLine:
    verdict = verdict_of(byline.rating)
    stars, date = None if verdict else byline.rating, date_of(byline.day)
    return ReviewLine(
        writer.shown_name,
        stars,
        date,
        text,
        spoiler,
        writer.sample,
        verdict=verdict,
        site=writer.site,
        person=writer.id,
    )


def cluster(context: Context, text: str) -> Reply:
    """The whole cluster of a film, or of the last answer."""
    if not text and context.answer and context.answer.cluster is not None:
        node = context.answer.cluster
    else:
        node = context.model.clusters.labels[arguments.film(context, text, exact=False)]
    reply, context.answer = tree(context, int(node)), None
    return _on_screen(context, reply)


def clusters(context: Context, text: str) -> Reply:
    if narrowed := re.fullmatch(r"([0-9]{1,8}) (only\b.*)", text):
        listing = _listing(context, tree(context, int(narrowed[1])))
        return narrowing.narrow(context, listing, narrowed[2]) or context.page(listing)
    if text and not (text.isascii() and text.isdigit() and len(text) < 9):
        return cluster(context, text)
    return _on_screen(context, tree(context, int(text) if text else context.model.clusters.root))


def _listing(context: Context, reply: Reply) -> Listing:
    assert isinstance(reply.view, TreeView) and reply.cluster
    shown = context.rows([film.id for film in reply.films])
    rows = context.model.clusters.films(reply.view.node) if reply.view.narrower else np.array(shown, np.int32)
    return Listing(f"The cluster {reply.cluster.name}", rows)


def _on_screen(context: Context, reply: Reply) -> Reply:
    """A follow-up then narrows the cluster. In the window, a look at the cluster of an answer leaves that in hand."""
    listing = _listing(context, reply)
    if not context.has_screens:
        return replace(reply, films=context.numbered(reply.films, listing))
    if context.answer is None:
        context.listing = listing
    return reply


def tree(context: Context, node: int) -> Reply:
    """A cluster with all its films, best for the user first, or a branch with its best-known ones."""
    clusters = context.model.clusters
    if not len(clusters):
        raise FilmkinError("The library is empty: /fetch quick or /import some films, or /add one.")
    if node > clusters.root:
        raise FilmkinError(f"There is no cluster {node}; /clusters starts from the top.")
    wider = [node]
    while (parent := clusters.parent(wider[0])) is not None:
        wider.insert(0, parent)
    wider.pop()
    beside = clusters.children(wider[-1]) if wider else [node]
    view = TreeView(
        node, *(tuple(map(context.cluster_line, each)) for each in (wider, beside, clusters.children(node)))
    )
    if view.narrower:
        message, films = (
            "Best known here",
            context.lines(clusters.films(node)[:_BRANCH_FILMS], reasons=False),
        )
    else:
        members = clusters.films(node)
        unseen = context.rank(members, len(members)).tolist()
        message, films = "The whole cluster", context.lines([*unseen, *(row for row in members if row not in unseen)])
    ways = {
        "Narrower": view.narrower,
        "Next door": [line for line in view.next_door if line.node != node],
        "Wider": view.wider[-1:],
    }
    blocks = [
        Offers(
            way, tuple(Offer(f"/clusters {line.node}", f"{line.name} · {count(line.size, 'film')}") for line in lines)
        )
        for way, lines in ways.items()
    ]
    return Reply(message, cluster=context.cluster_line(node), films=films, blocks=tuple(blocks), view=view)
