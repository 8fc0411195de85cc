"""A person's page: what they and the user both write about, where they agree and differ, and what to see next."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from filmkin_core.chat.commands.browsing import paginate, review_line
from filmkin_core.chat.commands.kin import naming
from filmkin_core.chat.commands.kin.naming import stars_given
from filmkin_core.chat.context import Context
from filmkin_core.library import PersonRatings
from filmkin_core.model.people import ratings_by
from filmkin_core.recommender.passages import Remark, passages, readable, topic_counts
from filmkin_core.recommender.taste import Kin
from filmkin_core.replies import FilmLine, FilmList, KinView, Offer, PersonLine, Reply, ReviewList, Table
from filmkin_core.store.people.lookup import Person
from filmkin_core.store.reviews import Byline, bylines_of, texts
from filmkin_core.text.phrases import count, format_list, sentence, starred

_AGREEING, _DIFFERING = 0.5, 1.5  # stars apart: at most, and at least
_COMPARED = 4  # films shown of each kind
_FEW_FILMS = 5  # in common, which say little
_REVIEWS_READ = 200  # of each of the two, latest first
_QUOTED_TOPICS = 2
_FAVOURITES, _NO_FAVOURITES = "Their favourites that you have not seen", "They have no favourite that is new to you."


def page(context: Context, person: Person, at_reviews: int | None = None) -> Reply:
    context.visited = person.id
    [theirs], bylines = ratings_by([person], context.model, context.db), bylines_of(context.db, [person])
    # The last build may have learnt from reviews that an account has since made private.
    kinship = None if person.is_account else context.taste.kinship(person.id)
    comparison = _Comparison(context, theirs)
    topics, quotes = _on_shared_topics(context, person, bylines, kinship)
    best = context.taste.favourites(theirs)
    stars = [f"{person.shown_name} gave it {stars_given(rating)}" for rating in theirs.rating[best]]
    listed = context.paged(_FAVOURITES, theirs.film[best], stars) if len(best) else Reply(_NO_FAVOURITES)
    notes = [_introduction(person, theirs, bylines), *_likeness(context, kinship, topics, bylines), comparison.summary]
    return Reply(
        person.label,
        notes=tuple(filter(None, notes)),
        films=listed.films,
        blocks=(*quotes, comparison.agreements(), comparison.differences()),
        offers=(*listed.offers, *_offers(context, person, bylines)),
        view=KinView(_line(context, person), at_reviews, favourites=listed.message),
    )


def review_page(context: Context, person: Person, number: int, spoilers: bool = False) -> Reply:
    """Latest first."""
    context.visited = person.id
    bylines = bylines_of(context.db, [person])[::-1]
    number, pages, places = paginate(len(bylines), context.limit, number)
    shown = bylines[places]
    written = texts(context.db, [byline.key for byline in shown])
    reviews = [
        replace(review_line(each, person, *written[each.key]), author=label, person=None, film=each.film, site="")
        for each in shown
        if each.key in written and (label := _label(context, each.film))
    ]
    if not context.has_screens:
        context.more = (lambda: review_page(context, person, number + 1, spoilers)) if number < pages else None
    offers = [Offer("more")] if number < pages else []
    if not spoilers and any(review.spoiler for review in reviews):
        offers.append(Offer(f"/kin @{person.id} reviews page {number} spoilers"))
    return Reply(
        f"{count(len(bylines), 'review')} · latest first · page {number} of {pages}" if bylines else "No reviews.",
        blocks=(ReviewList(person.label, tuple(replace(review, revealed=spoilers) for review in reviews)),),
        offers=tuple(offers),
        view=KinView(_line(context, person), page=number, pages=pages),
    )


class _Comparison:
    """The films that both have given stars."""

    def __init__(self, context: Context, theirs: PersonRatings) -> None:
        self._context, self._name, own = context, theirs.name, context.history
        rated = ~np.isnan(own.rating)
        self._rows, mine, others = np.intersect1d(own.film[rated], theirs.film, return_indices=True)
        self._mine, self._theirs = own.rating[rated][mine], theirs.rating[others]
        self._gap = abs(self._mine - self._theirs)
        self._has_stars = bool(len(theirs.film))

    @property
    def summary(self) -> str:
        both, agreed = len(self._rows), int((self._gap <= _AGREEING).sum())
        if not both:
            return "You have rated none of the same films." if self._has_stars else ""
        if both < _FEW_FILMS:
            return f"You have both rated only {count(both, 'film')}, too few to judge by."
        return f"You have both rated {count(both, 'film')}, and are within half a star on {agreed or 'none'}."

    def agreements(self) -> FilmList:
        """First those on which both are furthest from everyone else."""
        against_the_crowd = abs((self._mine + self._theirs) / 2 - self._context.model.recommender.consensus[self._rows])
        return FilmList("Where you agree", self._lines(self._gap <= _AGREEING, against_the_crowd))

    def differences(self) -> FilmList:
        return FilmList("Where you differ", self._lines(self._gap >= _DIFFERING, self._gap))

    def _lines(self, chosen: np.ndarray, interest: np.ndarray) -> tuple[FilmLine, ...]:
        places = np.flatnonzero(chosen)[np.argsort(-interest[chosen], kind="stable")[:_COMPARED]]
        stars = [
            f"you {stars_given(self._mine[each])}, {self._name} {stars_given(self._theirs[each])}" for each in places
        ]
        whys = dict(zip(self._context.ids(self._rows[places]), stars, strict=True))
        return tuple(
            replace(line, why=whys[line.id]) for line in self._context.lines(self._rows[places], reasons=False)
        )


def _introduction(person: Person, theirs: PersonRatings, bylines: list[Byline]) -> str:
    whence = sentence(naming.whence(person))
    if not bylines and not len(theirs.film):
        return f"{whence} They have published nothing."
    made = count(len(bylines), "published review" if person.is_account else "review") if bylines else "No reviews"
    mean = f", at {starred(float(theirs.rating.mean()))} on average" if len(theirs.film) else ""
    return f"{whence} {made} and {count(len(theirs.film), 'film')} rated{mean}."


def _likeness(context: Context, kinship: Kin | None, topics: list[str], bylines: list[Byline]) -> Iterator[str]:
    if kinship and kinship.person not in context.muted and len(context.history.film):
        share = f"{kinship.similarity:.0%}"
        yield f"{share} alike, by {kinship.basis}." if kinship.similarity > 0 else f"Not alike, by {kinship.basis}."
    if topics:
        yield f"You both write about {format_list(topics)}."
    elif bylines:
        writes = context.taste.writes
        yield "You write about different things." if writes else "/review a film in English to compare what you write."


def _on_shared_topics(
    context: Context, person: Person, bylines: list[Byline], kinship: Kin | None
) -> tuple[list[str], list[Table]]:
    """What both write about, and a sentence by each of them on some of that."""
    latest = bylines[::-1][:_REVIEWS_READ] if context.taste.writes else []
    written = texts(context.db, [byline.key for byline in latest])
    unspoilt = (Remark(each.film, written[each.key][0]) for each in latest if not written.get(each.key, ("", True))[1])
    reviews = list(readable(unspoilt))
    topics = kinship.topics if kinship else context.taste.topics_in_common(topic_counts(reviews))
    theirs = passages(reviews, topics)
    own = passages(readable(_own_reviews(context)), theirs)
    quotes = [
        Table(f"On {topic}", (("you", _quoted(context, remark)), (person.label, _quoted(context, theirs[topic]))))
        for topic, remark in own.items()
    ]
    return topics, quotes[:_QUOTED_TOPICS]


def _own_reviews(context: Context) -> Iterator[Remark]:
    history = context.history
    written = np.flatnonzero([len(words) for words in history.words])
    latest = written[np.argsort(history.day[written], kind="stable")[::-1][:_REVIEWS_READ]]
    for film in context.ids(history.film[latest]):
        yield from (Remark(film, entry.text) for entry in context.records[film].reviews if not entry.spoiler)


def _offers(context: Context, person: Person, bylines: list[Byline]) -> list[Offer]:
    """A face with screens has keys for these."""
    if context.has_screens:
        return []
    offers = [Offer(f"/kin @{person.id} reviews", count(len(bylines), "review"))] if bylines else []
    commands = {None: ["follow", "mute"], "followed": ["unfollow"], "muted": ["unmute"]}[context.stances.get(person.id)]
    return offers + [Offer(f"/{command} @{person.id}") for command in commands if context.user]


def _line(context: Context, person: Person) -> PersonLine:
    return PersonLine(person.id, person.label, stance=context.stances.get(person.id))


def _quoted(context: Context, remark: Remark) -> str:
    return f"“{remark.text}” — {_label(context, remark.film)}".removesuffix(" — ")


def _label(context: Context, film: int) -> str:
    return "".join(map(context.label, context.rows([film])))
