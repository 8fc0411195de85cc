"""Saving a change to the user's records, saying what it moved in For you, and taking it back."""

from collections.abc import Callable
from dataclasses import replace

from filmkin_core.chat import arguments
from filmkin_core.chat.commands.data import undo_import
from filmkin_core.chat.context import Context, UndoneChange
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Record
from filmkin_core.replies import Offer, Reply
from filmkin_core.store.database import TYPED
from filmkin_core.text.phrases import format_list

_LONG_HISTORY = 1000  # records


def saving(context: Context, row: int, done: str, edit: Callable[[Record], Record]) -> Reply:
    """Makes a change, where `done` says what it is, with {} for the film."""
    before, said = picks_before(context), done.replace("{}", context.label(row), 1)
    if not context.change(said, context.id_of(row), edit):
        return Reply(f"Nothing to change for {context.label(row)}.")
    return Reply(f"{said}.", notes=move_notes(context, before))


def picks_before(context: Context) -> list[int]:
    return context.known_picks if len(context.records) > _LONG_HISTORY else context.picks


def move_notes(context: Context, before: list[int]) -> tuple[str, ...]:
    """A long history takes long to refit, so the reply does not wait for it. The side panel marks the moves after."""
    if len(context.records) > _LONG_HISTORY or not before:
        context.earlier_picks = before
        return ()
    return (what_moved(context, before),)


def what_moved(context: Context, before: list[int]) -> str:
    titles, after = context.model.catalogue.titles, context.picks
    moves = {row: before.index(row) - place if row in before else None for place, row in enumerate(after)}
    context.earlier_picks = []
    context.moves = dict(zip(context.ids(after), moves.values(), strict=True))
    new = [titles[row] for row, move in moves.items() if move is None]
    shifted = sorted(((move, row) for row, move in moves.items() if move), key=lambda each: -each[0])
    parts = [f"new: {format_list(new if len(new) <= 3 else [*new[:2], f'{len(new) - 2} more'])}"] if new else []
    parts += [f"{titles[row]} moved up {move}" for move, row in shifted[:1] if move > 0]
    parts += [f"{titles[row]} moved down {-move}" for move, row in shifted[-1:] if move < 0]
    return f"In For you, {'; '.join(parts).rstrip('.')}." if parts else "For you keeps its order."


def watched(record: Record) -> Record:
    return replace(record, seen=True, watchlist=False, listed_on=None)


def undo(context: Context, text: str) -> Reply:
    source, films = context.shelf.latest_change()
    if text.casefold() in ("import", "import yes") or (not text and source != TYPED):
        return undo_import(context, confirmed=text.casefold().endswith("yes"))

    def changed_last(record: Record) -> bool:
        return any(record == context.records.get(film, Record()) for film in films)

    if text and context.ids([row := arguments.film(context, text, having=changed_last)]) != films:
        raise FilmkinError(f"Your last change was not to {context.label(row)}, so nothing was undone.")
    before, records = picks_before(context), {film: context.shelf.record(film) for film in films}
    lists, stances = context.shelf.latest_lists(), context.shelf.latest_stances()
    can_redo = not context.shelf.latest_is_correction()  # which is more than its records
    if (label := context.shelf.undo()) is None:
        return Reply("There is nothing to undo.")
    context.refresh(films if can_redo else None)
    if not can_redo:
        return Reply(f"Undone: {label}.")
    context.undone = UndoneChange(label, records, lists, stances, context.shelf.revision())
    return Reply(f"Undone: {label}.", notes=move_notes(context, before), offers=(Offer("/redo"),))


def redo(context: Context, text: str) -> Reply:
    """Only straight after an undo, as it would overwrite any later change."""
    revision, undone = context.shelf.revision(), context.undone
    if undone is None or undone.revision != revision:
        return Reply("There is nothing to redo.")
    before = picks_before(context)
    context.shelf.change(
        undone.label, undone.records, lambda film, _: undone.records[film], lists=undone.lists, stances=undone.stances
    )
    context.refresh(undone.records)
    return Reply(f"{undone.label}.", notes=move_notes(context, before))
