"""What every export is made from: an account's films, with their ids and records."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.records import ListHeading, Record, items_by_list, to_json
from filmkin_core.sources.imported import TWIN, UNDATED
from filmkin_core.store.database import Database
from filmkin_core.store.films import films
from filmkin_core.store.imports import user_described_films
from filmkin_core.store.reference import outside_ids
from filmkin_core.store.shelf import Shelf


class ExportedFilm(NamedTuple):
    film: Film
    ids: dict[str, str]
    record: Record
    own_facts: bool  # no data set could give them back

    @property
    def only_in_lists(self) -> bool:
        return bool(self.record.lists) and replace(self.record, lists=(), added=False) == Record()


ExportedLists = list[tuple[ListHeading, list[tuple[ExportedFilm, str]]]]  # each one's films in order, with notes


def exported_films(db: Database, person: int) -> list[ExportedFilm]:
    with db.snapshot():
        shelf = Shelf(db, person)
        shelf.revision()
        records = shelf.records()
        ids, own = outside_ids(db, person, records, apart_from=("starter", TWIN)), user_described_films(db)
        items = [ExportedFilm(film, ids[key], records[key], key in own) for key, film in films(db, records).items()]
    for item in items:
        if item.film.year:  # it has since been matched with a film that has one
            item.ids.pop(UNDATED, None)
    names = Counter(map(_name, items))
    return sorted(items, key=lambda item: (_name(item), _content(item) if names[_name(item)] > 1 else ()))


def _name(item: ExportedFilm) -> tuple[str, int]:
    return item.film.title.casefold(), item.film.year or 0


def _content(item: ExportedFilm) -> tuple:
    """Orders namesakes, whose ids differ from one library to the next."""
    record = replace(item.record, lists=(), added=False)
    return to_json([item.film[1:], item.ids, record]), [(each.key, each.position) for each in item.record.lists]


def exported_lists(items: Sequence[ExportedFilm], headings: Mapping[str, ListHeading]) -> ExportedLists:
    """`headings` are by key."""
    lists = items_by_list({item.film.id: item.record for item in items})
    by_id = {item.film.id: item for item in items}
    return [
        (heading, [(by_id[film], item.note) for film, item in lists.get(key, {}).items()])
        for key, heading in headings.items()
    ]
