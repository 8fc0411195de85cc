"""Merging imported lists with an account's. What the user has done to a list here stays done."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from filmkin_core.records import ListHeading, ListItem, ListItems, Record, items_by_list
from filmkin_core.sources.imported import HistoryItem
from filmkin_core.sources.merging.records import offered_by
from filmkin_core.store.lists.headings import headings
from filmkin_core.store.lists.origins import ListOrigin, origins
from filmkin_core.store.matches.rows import MatchedRow
from filmkin_core.store.shelf import Shelf
from filmkin_core.text.phrases import unused_name
from filmkin_core.text.words import name_key

_Items = dict[int, ListItem]  # one list's, by film and in order


class ListImport:
    """Finds the account's list for each imported one, and then merges their films."""

    def __init__(self, shelf: Shelf, restore_deleted: bool) -> None:
        self.changed_headings: dict[str, ListHeading] = {}
        self.origins: list[ListOrigin] = []
        self.left_deleted: list[str] = []  # names
        self._headings = headings(shelf.db, shelf.person)
        earlier = origins(shelf.db, shelf.person)
        self._earlier = {(each.format, each.name): each for each in earlier}
        self._used_keys = {*self._headings, *(each.key for each in earlier)}
        self._restore_deleted = restore_deleted

    def keyed(self, format: str, lists: Collection[ListHeading], items: list[HistoryItem]) -> list[HistoryItem]:
        """Readers give a list's name as its key. This gives each the key of the list that it is here."""
        keys = self._keys(format, [each.name for each in lists])
        for each in lists:
            if each.name in keys:
                self._take_heading(ListOrigin(format, each.name, each.description, keys[each.name]))

        def with_keys(record: Record) -> Record:
            return replace(record, lists=tuple(replace(x, key=keys[x.key]) for x in record.lists if x.key in keys))

        return [(film, with_keys(record) if record.lists else record) for film, record in items]

    def _keys(self, format: str, names: list[str]) -> dict[str, str]:
        """By name: the list that an earlier import made of it, or else one that is so called, or else a new one."""
        keys: dict[str, str] = {}
        for name in names:
            if earlier := self._earlier.get((format, name)):
                if heading := self._headings.get(earlier.key):
                    if heading.name == name or heading.name not in names:  # or else the file knows of the renaming
                        keys[name] = earlier.key
                elif not self._restore_deleted:
                    self.left_deleted.append(name)
        wanted = [name for name in names if name not in self.left_deleted]
        for spelling in (str, name_key):
            free = {spelling(each.name): key for key, each in self._headings.items() if key not in keys.values()}
            for name in wanted:
                if name not in keys and spelling(name) in free:
                    keys[name] = free.pop(spelling(name))
        for name in wanted:
            if name not in keys:
                keys[name] = unused_name(name, self._used_keys)
                self._used_keys.add(keys[name])
        return keys

    def _take_heading(self, new: ListOrigin) -> None:
        kept, earlier = self._headings.get(new.key), self._earlier.get((new.format, new.name))
        heading = kept or ListHeading(unused_name(new.name, {each.name for each in self._headings.values()}))
        was = earlier.description if earlier and kept else ""
        heading = replace(heading, description=_merged_text(heading.description, new.description, was))
        if heading != kept:
            self._headings[new.key] = self.changed_headings[new.key] = heading
        if new != earlier:
            self.origins.append(new)


def merged_items(
    kept: Mapping[int, Record], new: Mapping[str, Mapping[int, Record]], rows_on: Mapping[int, list[MatchedRow]]
) -> dict[int, ListItems]:
    """Each film's places in all lists. `new` has the import's records by format, and `rows_on` the earlier imports."""
    lists = items_by_list(kept)
    for format, records in new.items():
        listed = items_by_list(records)
        films = {film for items in listed.values() for film in items}
        ever = items_by_list({film: offered_by(rows_on[film]) for film in films})
        earlier = items_by_list({film: offered_by(rows_on[film], format=format) for film in films})
        for key, items in listed.items():
            lists[key] = _merged(lists.get(key, {}), items, earlier.get(key, {}), ever.get(key, {}))
    by_film = defaultdict[int, ListItems](tuple)
    for items in lists.values():
        for film, item in items.items():
            by_film[film] += (item,)
    return by_film


def _merged(kept: _Items, new: _Items, earlier: _Items, ever: _Items) -> _Items:
    """`earlier` is what this format had said of the new films, and `ever` what any had."""
    added = {film: item for film, item in new.items() if film not in kept and film not in ever}
    items = kept | added
    for film in kept.keys() & new.keys():
        if film in earlier or film not in ever:
            was = earlier[film].note if film in earlier else ""
            items[film] = replace(kept[film], note=_merged_text(kept[film].note, new[film].note, was))
    order = list(items)
    if earlier and _among(kept, earlier) == _among(earlier, kept):  # the user has not reordered the file's films
        following = dict.fromkeys(film for film in _among(new, items) if film in earlier or film in added)
        in_files_order = iter(following)
        order = [next(in_files_order) if film in following else film for film in order]
    if order == list(kept):
        return items
    return {film: replace(items[film], position=position) for position, film in enumerate(order, 1)}


def _among(films: Iterable[int], others: Collection[int]) -> list[int]:
    return [film for film in films if film in others]


def _merged_text(kept: str, new: str, earlier: str) -> str:
    """The file's, unless the user has changed what the file used to say."""
    return new if kept == earlier else kept
