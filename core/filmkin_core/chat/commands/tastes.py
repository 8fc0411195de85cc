"""Commands about taste itself: why a film, who is like you, and the quiz."""

from dataclasses import replace

import numpy as np

from filmkin_core.chat import arguments
from filmkin_core.chat.commands.browsing import facts_of
from filmkin_core.chat.context import Context
from filmkin_core.chat.viewings.logbook import rate
from filmkin_core.recommender.taste import WATCHING, WRITING
from filmkin_core.records import Record
from filmkin_core.replies import Offer, QuizView, Reply, Table
from filmkin_core.store.reviews import people
from filmkin_core.text.phrases import listing

_KIN = 5


def why(context: Context, text: str) -> Reply:
    row = arguments.film(context, text, exact=False)
    [line], [explanation] = context.lines([row]), context.taste.explain(np.array([row]))
    context.focus = line.id
    terms = [(f"{value:+.2f}", label) for label, value in explanation.terms]
    total = (f"={line.predicted:.2f}", f"predicted; 8 times in 10 between {line.low:.1f} and {line.high:.1f}")
    signals = tuple((f"{value:+.2f}", label) for label, value in explanation.signals)
    place = f"number {context.listed.index(line.id) + 1}" if line.id in context.listed else "where it is"
    matched = (
        [("", f"It matches: {context.answer.understood}")] if context.answer and row in context.answer.films else []
    )
    return Reply(
        f"Why {line.label}",
        films=(line,),
        blocks=(Table("The prediction, in stars", (*terms, total)), Table(f"Why it is {place}", (*matched, *signals))),
    )


def kin_names(context: Context, persons: list[int]) -> dict[int, str]:
    return {key: person.name + " (sample)" * person.sample for key, person in people(context.db, persons).items()}


def kin(context: Context, text: str) -> Reply:
    context.require_account()
    found = context.taste.kin(_KIN)
    names = kin_names(context, [each.person for each in found])
    if not names:
        if context.taste.kin_basis == WRITING and _has_written(context):
            return Reply("No reviewer writes like you yet. Write more, or /fetch full for real reviews.")
        advice = "Kin are found by what you write and watch. /review a film or two, and ask again."
        return Reply(advice, notes=_not_understood(context))
    found = [each for each in found if each.person in names]
    rows = tuple((names[each.person], f"{each.similarity:.0%} alike", each.in_common) for each in found)
    fans: dict[int, list[str]] = {}
    for each in found:
        for row in each.favourites[:2]:
            fans.setdefault(int(row), []).append(names[each.person])
    by_writing = any(each.basis == WRITING for each in found)
    reply = context.paged(
        "Your kin, and what you both write about" if by_writing else f"Your kin, by {found[0].basis}",
        list(fans),
        [f"A favourite of {listing(who)}" for who in fans.values()],
    )
    title = "Their favourites that you have not seen" if fans else ""
    return replace(reply, lead=Table(title, rows), notes=_not_understood(context))


def _has_written(context: Context) -> bool:
    return any(record.reviews for record in context.records.values())


def _not_understood(context: Context) -> tuple[str, ...]:
    """A note for a writer whose reviews find no kin."""
    if context.taste.kin_basis == WATCHING and len(context.history.not_understood):
        return ("Your reviews were not understood: only English ones are compared.",)
    return ()


def quiz(context: Context, text: str) -> Reply:
    """Asks about one film. Stars or "skip" answer the question before, and "back" returns to the one before that."""
    context.require_account()
    if text.casefold() == "back" and context.asked:
        asked, (before, after) = context.asked.popitem()
        context.change("Went back in the quiz", asked, lambda record: before if record == after else record)
        row = next(iter(context.rows([asked])), None)
    else:
        if text and text.casefold() != "back" and (question := context.question) is not None:
            before = context.records.get(question, Record())
            if text.casefold() != "skip":
                rate(context, f"#{question} {text}")
            context.asked[question] = before, context.records.get(question, Record())
        row = context.taste.next_question(np.array(context.rows(list(context.asked)), np.int32))
    if row is None:
        context.question = None
        return Reply("There is no film left to ask about.")
    film, [line] = facts_of(context, row), context.lines([row], reasons=False)
    context.question = film.id
    credits = " · ".join(", ".join(names.split("|")[:3]) for names in (film.directors, film.cast) if names)
    rated = sum(record.rating is not None for record in context.records.values())
    return Reply(
        f"What did you think of {film.label}?",
        offers=(Offer("/quiz ", "and your stars"), Offer("/quiz skip", "not seen")),
        view=QuizView(line, f"{credits}\n\n{film.overview}".strip(), rated),
    )
