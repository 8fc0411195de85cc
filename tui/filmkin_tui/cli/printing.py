"""A reply on the command line: laid out as in the chat, or as JSON."""

from collections.abc import Iterator
from typing import Any

from filmkin_core.replies import (
    Bars,
    Block,
    FilmLine,
    FilmList,
    Offers,
    PersonList,
    Reply,
    ReviewList,
    Table,
    TreeView,
    ViewingList,
)

_STYLES = {
    "title": "bold",
    "heading": "bold magenta",
    "muted": "dim",
    "stars": "yellow",
    "bar": "magenta",
    "link": "blue",
    "quote": "italic",
    "up": "green",
}


def show(reply: Reply) -> None:
    from rich.console import Console
    from rich.text import Text
    from rich.theme import Theme

    from filmkin_tui.layout import reply_rows

    console = Console(theme=Theme(_STYLES))
    width = console.width if console.is_terminal else 100
    opener = f"/clusters {reply.cluster.node}" if reply.cluster and not isinstance(reply.view, TreeView) else ""
    console.print(Text("\n").join(row.text for row in reply_rows(reply, width, opener)), soft_wrap=True)


def as_json(reply: Reply) -> dict[str, Any]:
    """The message holds everything but the cluster and the films, as plain lines."""
    lines = [reply.message, *reply.notes, *(_lines(reply.lead) if reply.lead else ())]
    for block in (*reply.blocks, Offers("Try:", reply.offers)):
        if body := list(_lines(block)):
            lines += [block.title, *body]
    return {
        "message": "\n".join(filter(None, lines)),
        "cluster": reply.cluster and {"name": reply.cluster.name, "size": reply.cluster.size},
        "films": [_film(film) for film in reply.films],
    } | ({"error": True} if reply.error else {})


def _film(film: FilmLine) -> dict[str, Any]:
    return {
        "movie_id": film.movie_id,
        "title": film.title,
        "year": film.year,
        "predicted": round(film.predicted, 3),
        "low": round(film.low, 3),
        "high": round(film.high, 3),
        "fallback": film.fallback,
        "why": " ".join(filter(None, [film.quote, film.caption])),
    }


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Table():
            yield from ("  ".join(row).strip() for row in block.rows)
        case Bars():
            yield from (f"{label}: {note}" for label, _, note in block.rows)
        case FilmList():
            yield from (": ".join(filter(None, [film.label, film.why])) for film in block.films)
        case ViewingList():
            yield from (f"@{film.viewing_number} {film.why}" for film in block.viewings)
        case PersonList():
            yield from (f"{person.number} {person.name}  {person.caption}".strip() for person in block.people)
        case Offers():
            yield from (" ".join(f"{offer.message} {offer.arguments} {offer.hint}".split()) for offer in block.offers)
        case ReviewList():
            for review in block.reviews:
                yield f"{review.byline}: {'(spoilers, folded)' if review.folded else review.text}"
