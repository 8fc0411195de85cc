"""Showing the user's lists, and the films of one."""

from dataclasses import replace

from filmkin_core.chat.commands.named_lists import films
from filmkin_core.chat.commands.named_lists.names import UserLists
from filmkin_core.chat.commands.named_lists.syntax import ListCommand
from filmkin_core.chat.context import Context
from filmkin_core.replies import ListChoice, ListPickerView, ListRow, Offer, Offers, Reply
from filmkin_core.text.phrases import count

_SHOWN = 400  # characters of a note or a description
_HOW_TO_START = "“add Alien to my Halloween list” or /list Halloween add Alien starts one"


def overview(context: Context, text: str) -> Reply:
    context.require_account()
    lists = UserLists(context)
    if text:
        return _picker(context, lists, films.film(context, text))
    if not lists.headings:
        return Reply(f"You have no lists. {_HOW_TO_START}, and /import brings yours from Letterboxd, IMDb or Trakt.")
    offers = (Offer(ListCommand(lists.name(key)).text, count(size, "film")) for key, size in lists.sizes().items())
    message = f"You have {count(len(lists.headings), 'list')}, which only you can see."
    return Reply(message, blocks=(Offers("", tuple(offers)),))


def _picker(context: Context, lists: UserLists, film: int) -> Reply:
    """Which lists a film is on, and the command that puts it on or takes it off each."""
    label, holding = films.label(context, film), {item.key for item in context.shelf.record(film).lists}
    choices = tuple(
        ListChoice(name, key in holding, ListCommand(name, "remove" if key in holding else "add", f"#{film}").text)
        for key, name in ((key, lists.name(key)) for key in lists.headings)
    )
    offers = tuple(Offer(each.command, "it is on this one" if each.has_film else "") for each in choices)
    return Reply(
        f"{label} is on {len(holding) or 'none'} of your lists.",
        notes=() if choices else (f"{_HOW_TO_START}.",),
        blocks=(Offers("", offers),),
        view=ListPickerView(film, label, choices),
    )


def show(context: Context, key: str, at: int = 0) -> Reply:
    """The page with the film at this index."""
    lists = UserLists(context)
    if key not in lists.headings:
        return Reply("That list has been deleted.")
    heading, items = lists.headings[key], lists.items(key)
    description = (_shortened(heading.description),) if heading.description else ()
    if not (rows := context.rows(list(items))):
        context.open_list = key
        offer = Offer(f"{ListCommand(heading.name, 'add').text} ", "then a film")
        return Reply(f"“{heading.name}” is empty.", notes=description, offers=(offer,))
    start = min(at, len(rows) - 1) // context.limit * context.limit
    captions = [_caption(items[film].note, place, context.limit) for place, film in enumerate(context.ids(rows), 1)]
    reply = context.paged(heading.name, rows, captions, start)
    context.open_list = key
    if start + context.limit < len(rows):
        context.more = lambda: show(context, key, start + context.limit)
    command = ListCommand(heading.name).text
    lines = (
        replace(line, list_row=ListRow(command, place, len(rows), items[line.id].note))
        for place, line in enumerate(reply.films, start + 1)
    )
    return replace(reply, films=tuple(lines), notes=() if start else description)


def _caption(note: str, place: int, page_size: int) -> str:
    """Each page is numbered from 1, so the later ones also tell a film's place in the whole list."""
    return " · ".join(filter(None, [f"place {place}" if place > page_size else "", _shortened(note)]))


def _shortened(note: str) -> str:
    text = " ".join(note[: 2 * _SHOWN].split())
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"
