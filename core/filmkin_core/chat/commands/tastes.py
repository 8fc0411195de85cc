"""Commands about taste itself: why a film, and the quiz."""

import numpy as np

from filmkin_core.chat import arguments
from filmkin_core.chat.commands.browsing import facts_of
from filmkin_core.chat.commands.kin import naming
from filmkin_core.chat.context import Context
from filmkin_core.chat.viewings.logbook import rate
from filmkin_core.records import Record
from filmkin_core.replies import Offer, PersonList, QuizView, Reply, Table
from filmkin_core.request import FOR_YOU

_RATERS = 3


def why(context: Context, text: str) -> Reply:
    row = arguments.film(context, text, exact=False)
    [line], [explanation] = context.lines([row]), context.taste.explain(np.array([row]))
    context.focus = line.id
    terms = [(f"{value:+.2f}", label) for label, value in explanation.terms]
    total = (f"={line.predicted:.2f}", f"predicted; 8 times in 10 between {line.low:.1f} and {line.high:.1f}")
    signals = tuple((f"{value:+.2f}", label) for label, value in explanation.signals)
    place = f"number {context.listed.index(line.id) + 1}" if line.id in context.listed else "where it is"
    asked = context.answer.understood if context.answer and row in context.answer.films else FOR_YOU
    matched = [] if asked == FOR_YOU else [("", f"It matches: {asked}")]
    raters = naming.raters(context, row, [*filter(None, [explanation.person]), *explanation.kin[:_RATERS]])
    return Reply(
        f"Why {line.label}",
        films=(line,),
        blocks=(
            Table("The prediction, in stars", (*terms, total)),
            Table(f"Why it is {place}", (*matched, *signals)),
            PersonList("Kin who rated it; /kin N opens one", raters),
        ),
    )


def quiz(context: Context, text: str) -> Reply:
    """Asks about one film. Stars or "skip" answer the question before, and "back" returns to the one before that."""
    context.require_account()
    if text.casefold() == "back" and context.quiz_answers:
        asked, (before, after) = context.quiz_answers.popitem()
        context.change("Went back in the quiz", asked, lambda record: before if record == after else record)
        row = next(iter(context.rows([asked])), None)
    else:
        if text and text.casefold() != "back" and (question := context.quiz_film) is not None:
            before = context.records.get(question, Record())
            if text.casefold() != "skip":
                rate(context, f"#{question} {text}")
            context.quiz_answers[question] = before, context.records.get(question, Record())
        row = context.taste.next_question(np.array(context.rows(list(context.quiz_answers)), np.int32))
    if row is None:
        context.quiz_film = None
        return Reply("There is no film left to ask about.")
    film, [line] = facts_of(context, row), context.lines([row], reasons=False)
    context.quiz_film = film.id
    credits = " · ".join(", ".join(names.split("|")[:3]) for names in (film.directors, film.cast) if names)
    rated = sum(record.rating is not None for record in context.records.values())
    return Reply(
        f"What did you think of {film.label}?",
        offers=(Offer("/quiz ", "and your stars"), Offer("/quiz skip", "not seen")),
        view=QuizView(line, f"{credits}\n\n{film.overview}".strip(), rated),
    )
