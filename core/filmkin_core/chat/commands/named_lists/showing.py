"""Showing the user's lists, and the films of one."""

from dataclasses import replace

import numpy as np

from filmkin_core.chat.commands.named_lists import films
from filmkin_core.chat.commands.named_lists.names import UserLists
from filmkin_core.chat.commands.named_lists.syntax import ListCommand
from filmkin_core.chat.context import Context
from filmkin_core.chat.history.listing import Listing
from filmkin_core.errors import FilmkinError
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


def whether_listed(context: Context, key: str, title: str) -> Reply:
    lists = UserLists(context)
    order = list(lists.items(key))
    if not (found := films.among(context, title, order)):
        return Reply(f"No, that is not on “{lists.name(key)}”.")
    return Reply(
        f"Yes, {films.label(context, found[0])} is at place {order.index(found[0]) + 1} of “{lists.name(key)}”."
    )


def show(context: Context, key: str, at: int = 0) -> Reply:
    """The page with the film at this index."""
    lists = UserLists(context)
    if key not in lists.headings:
        return Reply("That list has been deleted.")
    heading, listing = lists.headings[key], listing_of(context, key)
    description = (_shortened(heading.description),) if heading.description else ()
    if not len(listing.rows):
        context.open_list = key
        offer = Offer(f"{ListCommand(heading.name, 'add').text} ", "then a film")
        return Reply(f"“{heading.name}” is empty.", notes=description, offers=(offer,))
    start = min(at, len(listing.rows) - 1) // context.limit * context.limit
    reply = context.page(listing, start)
    if start + context.limit < len(listing.rows):
        context.more = lambda: show(context, key, start + context.limit)
    return replace(reply, notes=() if start else description)


def listing_of(context: Context, key: str) -> Listing:
    lists = UserLists(context)
    if key not in lists.headings:
        raise FilmkinError("That list has been deleted.")
    name, items = lists.name(key), lists.items(key)
    rows = np.array(context.rows(list(items)), np.int32)
    return Listing(
        name,
        rows,
        caption=lambda place, line: _caption(items[line.id].note, place + 1, context.limit),
        renewed=lambda: listing_of(context, key),
        key=key,
        list_row=lambda place, line: ListRow(ListCommand(name).text, place + 1, len(rows), items[line.id].note),
    )


def _caption(note: str, place: int, page_size: int) -> str:
    """Each page is numbered from 1, so the later ones also tell a film's place in the whole list."""
    return " · ".join(filter(None, [f"place {place}" if place > page_size else "", _shortened(note)]))


def _shortened(note: str) -> str:
    text = " ".join(note[: 2 * _SHOWN].split())
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"
