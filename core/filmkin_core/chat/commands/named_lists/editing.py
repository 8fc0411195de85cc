"""Changing a list. Each change is one step to undo."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from filmkin_core.chat.commands.named_lists import films
from filmkin_core.chat.commands.named_lists.names import NoSuchList, UserLists, splits, unquoted
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.records import MAX_REVIEW, ListHeading, ListItem, Record
from filmkin_core.store.lists.headings import HeadingChanges
from filmkin_core.text.phrases import count, format_list

_TO = re.compile(r"(?<=\s)to(?=\s)", re.IGNORECASE)
_NAMED_FILMS = 3  # in a reply; more are only counted


@dataclass(frozen=True)
class ListEdit:
    """A change to one list, not yet saved."""

    key: str
    label: str  # says what it does, or why there is nothing to do
    items: Mapping[int, ListItem | None] = field(default_factory=dict)  # by film; None takes it off
    headings: HeadingChanges = field(default_factory=dict)
    at: int = 0  # the index of the film to show afterwards

    def applied(self, film: int, record: Record) -> Record:
        others, item = (each for each in record.lists if each.key != self.key), self.items[film]
        return replace(record, lists=(*others, item) if item else tuple(others))


def new(context: Context, lists: UserLists, name: str, text: str) -> ListEdit:
    name = lists.free_name(name)
    key, added = lists.free_key(name), _films(context, text) if text else []
    label = f"Made the list “{name}”" + (f", with {_labels(context, added)}" if added else "")
    items = {film: ListItem(key, position) for position, film in enumerate(added, 1)}
    return ListEdit(key, label, items, {key: ListHeading(name)})


def add(context: Context, lists: UserLists, name: str, text: str) -> ListEdit:
    if (key := lists.find(name)) is None:
        if near := lists.near(name):
            raise NoSuchList(f"You have no list called “{name[:80]}”. Did you mean one that you have?", near)
        return new(context, lists, name, text)
    items, parts = lists.items(key), films.film_and_place(context, text)
    if parts and items and not films.is_bare_number(parts[1]):
        return _insertion(context, lists, key, *parts)
    wanted = _films(context, text)
    if not (added := [film for film in wanted if film not in items]):
        return ListEdit(key, f"“{lists.name(key)}” already has {_labels(context, wanted)}")
    new_items = {film: ListItem(key, position) for position, film in enumerate(added, _next_position(items))}
    return ListEdit(key, f"Added {_labels(context, added)} to “{lists.name(key)}”", new_items, at=len(items))


def _insertion(context: Context, lists: UserLists, key: str, title: str, place: re.Match[str], other: str) -> ListEdit:
    name, items, film = lists.name(key), lists.items(key), films.film(context, title)
    items.setdefault(film, ListItem(key, _next_position(items)))
    index = films.index_of(place, list(items), film, films.member(context, other, items, name) if other else None)
    label = f"Put {films.label(context, film)} at place {index + 1} of “{name}”"
    return ListEdit(key, label, _moved(items, film, index), at=index)


def remove(context: Context, lists: UserLists, name: str, text: str) -> ListEdit:
    key = lists.named(name)
    heading, items = lists.headings[key], lists.items(key)
    gone = [films.member(context, each, items, heading.name) for each in films.each_film(context, text) or [text]]
    label = f"Took {_labels(context, gone)} off “{heading.name}”"
    return ListEdit(key, label, dict.fromkeys(gone), {key: heading}, list(items).index(gone[0]))


def move(context: Context, lists: UserLists, name: str, text: str) -> ListEdit:
    key = lists.named(name)
    name, items = lists.name(key), lists.items(key)
    if not (parts := films.film_and_place(context, text)):
        for title, _, other_name in splits(text, _TO):
            if (target := lists.find(unquoted(other_name))) and films.is_film(context, title):
                return _transfer(context, lists, films.member(context, title, items, name), key, target)
        if unknown := films.PLACE.search(text):
            films.film(context, text[: unknown.start()])
        raise FilmkinError("Give a film and its place, as in move 3 to top, move Alien to 2 or move Alien after Jaws.")
    title, place, other = parts
    film = films.member(context, title, items, name)
    index = films.index_of(place, list(items), film, films.member(context, other, items, name) if other else None)
    if index == list(items).index(film):
        return ListEdit(key, f"{films.label(context, film)} is already at place {index + 1} of “{name}”")
    label = f"Moved {films.label(context, film)} to place {index + 1} of “{name}”"
    return ListEdit(key, label, _moved(items, film, index), at=index)


def _transfer(context: Context, lists: UserLists, film: int, key: str, target: str) -> ListEdit:
    """To the end of another list, with its note."""
    items, there = lists.items(key), lists.items(target)
    if film in there:
        raise FilmkinError(f"“{lists.name(target)}” already has {films.label(context, film)}.")
    label = f"Moved {films.label(context, film)} from “{lists.name(key)}” to “{lists.name(target)}”"
    item = ListItem(target, _next_position(there), items[film].note)
    return ListEdit(key, label, {film: item}, {key: lists.headings[key]}, list(items).index(film))


def _next_position(items: Mapping[int, ListItem]) -> int:
    return int(max((item.position for item in items.values()), default=0)) + 1


def _moved(items: Mapping[int, ListItem], film: int, index: int) -> dict[int, ListItem]:
    """The film gets a position between its new neighbours'. Where there is none, the list is numbered afresh."""
    order = [each for each in items if each != film]
    positions = [items[each].position for each in order]
    low, high = [min(positions, default=0) - 2, *positions, max(positions, default=0) + 2][index : index + 2]
    if low < (middle := (low + high) / 2) < high:
        return {film: replace(items[film], position=middle)}
    order.insert(index, film)
    return {each: replace(items[each], position=position) for position, each in enumerate(order, 1)}


def note(context: Context, lists: UserLists, name: str, text: str) -> ListEdit:
    key = lists.named(name)
    name, items = lists.name(key), lists.items(key)
    title, words = films.film_and_note(context, text, items)
    film = films.member(context, title, items, name)
    label = f"{'Saved' if words else 'Removed'} the note on {films.label(context, film)} in “{name}”"
    return ListEdit(key, label, {film: replace(items[film], note=_limited(words))}, at=list(items).index(film))


def describe(context: Context, lists: UserLists, name: str, text: str) -> ListEdit:
    key = lists.named(name)
    label = f"{'Saved' if text else 'Removed'} the description of “{lists.name(key)}”"
    return ListEdit(key, label, headings={key: replace(lists.headings[key], description=_limited(text))})


def rename(context: Context, lists: UserLists, name: str, text: str) -> ListEdit:
    key = lists.named(name)
    new_name = lists.free_name(unquoted(re.sub(r"^(?:to|as)\s+", "", text)), of=key)
    label = f"Renamed the list “{lists.name(key)}” to “{new_name}”"
    return ListEdit(key, label, headings={key: replace(lists.headings[key], name=new_name)})


def delete(context: Context, lists: UserLists, name: str, text: str) -> ListEdit:
    """With a film, it means only that."""
    if text:
        return remove(context, lists, name, text)
    key = lists.named(name)
    items = lists.items(key)
    label = f"Deleted the list “{lists.name(key)}”, with its {count(len(items), 'film')}"
    return ListEdit(key, label, dict.fromkeys(items), {key: None})


def _films(context: Context, text: str) -> list[int]:
    return list(dict.fromkeys(films.film(context, each) for each in films.each_film(context, text) or [text]))


def _labels(context: Context, ids: list[int]) -> str:
    return (
        count(len(ids), "film")
        if len(ids) > _NAMED_FILMS
        else format_list([films.label(context, each) for each in ids])
    )


def _limited(text: str) -> str:
    if len(text) > MAX_REVIEW:
        raise FilmkinError(f"A note or a description can hold at most {MAX_REVIEW:,} characters.")
    return text
