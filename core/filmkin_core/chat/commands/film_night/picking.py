"""Drawing one film at random from the list on screen."""

from dataclasses import replace

import numpy as np

from filmkin_core.chat import arguments
from filmkin_core.chat.company import asker
from filmkin_core.chat.context import Context, Draw
from filmkin_core.chat.viewer import PICKS
from filmkin_core.errors import FilmkinError
from filmkin_core.replies import FilmLine, Offer, Reply
from filmkin_core.text.phrases import count


def pick(context: Context, text: str) -> Reply:
    """From some numbered films, or else from all pages of the last list, or else from For you."""
    source = context.ids(_given(context, text)) if text else _on_screen(context)
    if not source:
        raise FilmkinError("There is no film to pick from.")
    if context.draw is None or set(context.draw.source) != set(source) or not context.draw.left:
        name = count(len(source), "film") if text or context.listed else "For you"
        context.draw = Draw(name, source, _shuffled(context, source), context.listed)
    context.draw.listed = context.listed
    return another(context)


def is_drawing(context: Context) -> bool:
    """Whether a film has been drawn since the last list."""
    return context.draw is not None and context.draw.listed is context.listed


def another(context: Context) -> Reply:
    """The numbers of the list stay as they are, and "it" is the film that was drawn."""
    draw = context.draw
    assert draw
    lines: tuple[FilmLine, ...] = ()
    while draw.left and not lines:
        lines = context.lines(context.rows([draw.left.pop()]))
    if not lines:
        return Reply(f"That was all {len(draw.source):,} of them.", offers=(Offer("/pick", "start again"),))
    [line] = lines
    context.focus = line.id
    return Reply(
        f"Drawn from {draw.name}: {line.label}",
        films=(replace(line, number=context.number_of(line.id)),),
        offers=(Offer("another"),) if draw.left else (),
        drawn=True,
    )


def _given(context: Context, text: str) -> list[int]:
    numbers = text.replace(",", " ").split()
    if not all(number.removeprefix("#").isdecimal() for number in numbers):
        raise FilmkinError("Send /pick alone, or with the numbers of the films to draw from, as in /pick 1 3 4.")
    return list(dict.fromkeys(arguments.film(context, number) for number in numbers))


def _on_screen(context: Context) -> list[int]:
    listed = context.ids(context.listing.films) if context.listing else context.listed
    return list(dict.fromkeys(listed)) or context.ids(asker(context).rank(None, PICKS, None))


def _shuffled(context: Context, films: list[int]) -> list[int]:
    """To be drawn from the end. Those that anyone watching has seen or hidden come only after all the others."""
    history, drawn = asker(context).history, np.random.default_rng().permutation(films)
    is_new = ~np.isin(drawn, context.model.catalogue.ids[np.concatenate([history.film, history.hidden])])
    return drawn[np.argsort(is_new, kind="stable")].tolist()
