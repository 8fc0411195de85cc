"""Carrying out a command about one list."""

from collections.abc import Callable
from dataclasses import replace

from filmkin_core.chat import arguments
from filmkin_core.chat.commands import marking
from filmkin_core.chat.commands.lists import watchlist
from filmkin_core.chat.commands.named_lists import editing, films, showing
from filmkin_core.chat.commands.named_lists.names import NoSuchList, UserLists
from filmkin_core.chat.commands.named_lists.syntax import ListCommand, parsed
from filmkin_core.chat.context import Context
from filmkin_core.replies import Offer, Reply
from filmkin_core.text.phrases import sentence

_EDITS: dict[str, Callable[[Context, UserLists, str, str], editing.ListEdit]] = {
    "add": editing.add,
    "remove": editing.remove,
    "move": editing.move,
    "note": editing.note,
    "describe": editing.describe,
    "rename": editing.rename,
    "delete": editing.delete,
    "new": editing.new,
}
_OF_WATCHLIST = {"": watchlist, "add": marking.enlist, "remove": marking.unlist}
_MOST_OFFERS = 8


def command(context: Context, text: str) -> Reply:
    if not text:
        return showing.overview(context, "")
    return run(context, parsed(context, UserLists(context), text))


def run(context: Context, command: ListCommand) -> Reply:
    context.require_account()
    lists = UserLists(context)
    try:
        if lists.is_watchlist(command.name) and command.verb in _OF_WATCHLIST:
            return _of_watchlist(context, command)
        if not command.verb:
            return showing.show(context, lists.named(command.name, exact=False))
        return _edit(context, command)
    except NoSuchList as error:
        return which_list(str(error), command, error.near)
    except arguments.NoSuchFilm as error:
        return _which_film(context, command, error)


def _of_watchlist(context: Context, command: ListCommand) -> Reply:
    act, titles = _OF_WATCHLIST[command.verb], films.each_film(context, command.argument)
    if len(titles) < 2:
        return act(context, command.argument)
    ids = [films.film(context, title) for title in titles]  # so that a doubt about one stops them all
    first, *others = [act(context, f"#{film}").message for film in ids]
    return Reply(first, notes=tuple(others))


def which_list(question: str, command: ListCommand, names: list[str]) -> Reply:
    """Offers the command for each of these lists."""
    offers = [Offer(command._replace(name=name).text) for name in names[:_MOST_OFFERS]]
    if command.verb == "add" and command.name:
        offers.append(Offer(command._replace(verb="new").text, "make a new list"))
    return Reply(question, offers=tuple(offers), error=True)


def _which_film(context: Context, command: ListCommand, error: arguments.NoSuchFilm) -> Reply:
    before, title, after = command.argument.partition(error.title or " ")
    retries = (before.rstrip('"“') + context.label(row) + after.lstrip('"”') for row in error.near if title)
    offers = [Offer(command._replace(argument=each).text) for each in retries]
    if error.addable and title and command.verb in ("add", "new"):
        offers.append(Offer(f"/add {title[:80]}", "add it to the library"))
    return Reply(str(error), offers=tuple(offers), error=True)


def _edit(context: Context, command: ListCommand) -> Reply:
    """A list that is on screen is shown again, so that its numbers stay true."""
    with context.db.write():  # so that no other window changes the list between reading and saving it
        edit = _EDITS[command.verb](context, UserLists(context), command.name, command.argument)
        if not (edit.items or edit.headings):
            return Reply(sentence(edit.label))
        if not context.change_lists(edit.label, edit.items, edit.applied, edit.headings):
            return Reply("Nothing to change.")
    said = f"{edit.label}."
    if edit.headings.get(edit.key, True) is None:
        return Reply(said, offers=(Offer("/undo", "bring it back"),))
    reply = Reply(said)
    if context.open_list == edit.key:
        shown = showing.show(context, edit.key, edit.at)
        reply = replace(shown, message=said, notes=(shown.message,), revises_list=True)
    if len(edit.items) == 1:
        [context.focus] = edit.items
    return reply
