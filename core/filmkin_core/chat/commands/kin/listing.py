"""/kin: the user's closest kin with their favourites, or one person's page."""

import re
from dataclasses import replace

from filmkin_core.chat.commands.kin import naming
from filmkin_core.chat.commands.kin.page import page, review_page
from filmkin_core.chat.context import Context
from filmkin_core.model.people import ratings_by
from filmkin_core.recommender.taste import WATCHING, WRITING
from filmkin_core.replies import PersonList, Reply
from filmkin_core.store.people.lookup import Person, people
from filmkin_core.text.phrases import format_list

_FAVOURITES_OF_EACH = 2
_THEIR_REVIEWS = re.compile(r"(?P<who>.+?) reviews(?: page (?P<page>\d{1,6}))?(?P<spoilers> spoilers)?", re.IGNORECASE)


def kin(context: Context, text: str) -> Reply:
    if (asked := _THEIR_REVIEWS.fullmatch(text)) and not naming.called(context, text):
        person = naming.person(context, asked["who"], "kin")
        number = int(asked["page"] or 1)
        if context.has_screens:  # which fetch the reviews themselves
            return page(context, person, at_reviews=number)
        return review_page(context, person, number, bool(asked["spoilers"]))
    return page(context, naming.person(context, text, "kin")) if text else _closest(context)


def _closest(context: Context) -> Reply:
    context.require_account()
    found = context.taste.kin(naming.KIN)
    lines = naming.numbered(context, {each.person: f"{each.similarity:.0%} alike · {each.in_common}" for each in found})
    if not lines:
        if context.taste.kin_basis == WRITING and any(record.reviews for record in context.records.values()):
            return Reply("No reviewer writes like you yet. Write more, or /fetch full for real reviews.")
        advice = "Kin are found by what you write and watch. /review a film or two, and ask again."
        return Reply(advice, notes=_not_understood(context))
    by_writing = any(each.basis == WRITING for each in found)
    known = people(context.db, context.people)
    fans = _fans(context, [known[line.id] for line in lines])
    captions = [f"A favourite of {format_list([person.label for person in who])}" for who in fans.values()]
    reply = context.paged("Their favourites that you have not seen", list(fans), captions)
    first_fans = dict(zip(context.ids(list(fans)), (who[0].id for who in fans.values()), strict=True))
    return replace(
        reply,
        message="Your kin, and what you both write about" if by_writing else f"Your kin, by {found[0].basis}",
        lead=PersonList(reply.message if fans else "", lines),
        films=tuple(replace(film, person=first_fans[film.id]) for film in reply.films),
        notes=(*_not_understood(context), "/kin 1 opens the first; /follow 1 or /mute 1 changes your picks."),
    )


def _fans(context: Context, kin: list[Person]) -> dict[int, list[Person]]:
    """For the rows of their favourites."""
    fans: dict[int, list[Person]] = {}
    for person, theirs in zip(kin, ratings_by(kin, context.model, context.db), strict=True):
        for row in theirs.film[context.taste.favourites(theirs)[:_FAVOURITES_OF_EACH]].tolist():
            fans.setdefault(row, []).append(person)
    return fans


def _not_understood(context: Context) -> tuple[str, ...]:
    """A note for a writer whose reviews find no kin."""
    if context.taste.kin_basis == WATCHING and len(context.history.not_understood):
        return ("Your reviews were not understood: only English ones are compared.",)
    return ()
