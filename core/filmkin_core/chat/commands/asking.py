"""Questions in plain words, answered with films."""

from dataclasses import replace

from filmkin_core.chat import arguments
from filmkin_core.chat.commands import changes, marking
from filmkin_core.chat.company import asker, whose_watchlist
from filmkin_core.chat.context import Context
from filmkin_core.chat.quoting import with_quotes
from filmkin_core.errors import FilmkinError
from filmkin_core.recommender import Method
from filmkin_core.records import Record
from filmkin_core.replies import Offer, Reply
from filmkin_core.request import Answer, Interpretation, Request
from filmkin_core.retrieval.filters import watchlists
from filmkin_core.text.phrases import count, format_list

_METHODS = {
    "default": "consensus, your taste and your kin",
    "paper": "neighbours by the words of their reviews, within each cluster",
    "ratings": "neighbours by their ratings, within each cluster",
}


def search(context: Context, text: str, limit: int, previous: Answer | None = None) -> Answer:
    return context.model.search.answer(text, asker(context), previous, limit, context.meaning)


def ask(context: Context, text: str) -> Reply:
    previous = context.answer
    if previous is None and context.listed:
        previous = Answer("", films=context.rows(context.listed))
    return _reply(context, search(context, text, context.limit, previous))


def answer(context: Context, request: Request) -> Reply:
    found = context.model.search.fulfil(Interpretation(request), asker(context), context.limit, context.meaning)
    return _reply(context, found)


def for_you(context: Context, text: str, limit: int | None = None) -> Reply:
    return _reply(context, search(context, "recommend something", limit or context.limit))


def _reply(context: Context, answer: Answer) -> Reply:
    answer = replace(answer, films=answer.films[: context.most])
    lines = context.lines(answer.films)
    guests = format_list([user.name for user in context.guests])
    company = [f"With {guests}; /with alone ends that."] if guests else []
    if answer.request and watchlists() in answer.request.filters:
        rows = context.rows([line.id for line in lines])
        lines = tuple(
            replace(line, why=whose_watchlist(context, row), blurb="") for line, row in zip(lines, rows, strict=True)
        )
        company = company or ["That is yours alone. /with NAME brings in another account's watchlist."]
    recalling = bool(answer.request and answer.request.recalling)
    films = context.numbered(with_quotes(context, lines, answer.terms, recalling) if answer.terms else lines)
    if films:
        context.answer = answer
    return Reply(
        answer.understood,
        notes=(*company, *answer.notes),
        cluster=context.cluster_line(answer.cluster) if films and answer.cluster is not None else None,
        films=films,
        offers=tuple(map(Offer, answer.offers)),
    )


def pass_over(context: Context, seen: bool) -> Reply:
    """Marks the film in hand as seen or not wanted, and answers the last question again without it."""
    if context.user:
        message = (marking.mark_seen if seen else marking.hide)(context, "that").message
    else:  # for this conversation only
        row = arguments.film(context, "that")
        context.records[context.id_of(row)] = Record(hidden=True)
        message = f"Left out {context.label(row)}."
    return _again(context, message)


def pass_over_all(context: Context) -> Reply:
    marked = context.shelf.change("Marked a list as seen", context.listed, lambda _, record: changes.watched(record))
    context.refresh(marked)
    return _again(context, f"Marked {count(len(marked), 'film')} as seen.")


def sort(context: Context, text: str) -> Reply:
    if text.casefold() not in ("stars", "best"):
        raise FilmkinError("Say /sort stars for the highest predictions first, or /sort best for the usual order.")
    context.by_stars = text.casefold() == "stars"
    return _again(
        context, "Sorted by predicted stars." if context.by_stars else "Sorted by what you would watch and like."
    )


def method(context: Context, text: str) -> Reply:
    if not text:
        offers = tuple(Offer(f"/method {name}", hint) for name, hint in _METHODS.items())
        return Reply(f"The method is {context.method.name}.", offers=offers)
    name, *settings = text.casefold().split()
    context.method = Method(name, **dict(map(_setting, settings)))  # type: ignore[arg-type]
    context.answer = context.answer and replace(context.answer, cluster=None)  # each method has its own clusters
    return _again(context, f"The method is now {name}: {_METHODS[name]}.")


def _setting(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name, {"neighbours": int, "alpha": float, "threshold": float}[name](value)
    except (KeyError, ValueError):
        raise FilmkinError(f"{text[:30]!r} is not a setting like neighbours=30, alpha=0.1 or threshold=3.") from None


def _again(context: Context, message: str) -> Reply:
    """Answers the last question again under changed settings."""
    context.retaste()
    if context.answer is None:
        return Reply(message)
    reply = _reply(context, context.model.search.again(context.answer, asker(context), context.limit, context.meaning))
    return replace(reply, notes=(message, *reply.notes))
