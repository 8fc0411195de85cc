"""Writing Filmkin's own JSON, which holds everything that an account keeps about its films."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from filmkin_core.records import ListHeading, Record
from filmkin_core.sources.exporting.films import ExportedFilm, exported_lists
from filmkin_core.sources.formats.histories.filmkin_json import FORMAT, told_apart
from filmkin_core.sources.imported import SourceFilm, SourcePerson


def json_text(
    items: Sequence[ExportedFilm], headings: Mapping[str, ListHeading], people: Sequence[SourcePerson]
) -> str:
    named = told_apart([SourceFilm(item.film, tuple(item.ids.items())) for item in items])
    items = [item._replace(ids=dict(each.ids)) for item, each in zip(items, named, strict=True)]
    films = [_film_fields(item) | _record_fields(item.record) for item in items if not item.only_in_lists]
    lists = [
        _heading_fields(heading) | {"films": [_film_fields(item) | {"note": note} for item, note in listed]}
        for heading, listed in exported_lists(items, headings)
    ]
    content = {"format": FORMAT, "films": films, "lists": lists, "people": [each._asdict() for each in people]}
    return json.dumps(content, ensure_ascii=False, indent=1) + "\n"


def _heading_fields(heading: ListHeading) -> dict[str, Any]:
    return {name: text for name, text in vars(heading).items() if text}


def _film_fields(item: ExportedFilm) -> dict[str, Any]:
    facts = {name: value for name, value in item.film._asdict().items() if value and item.own_facts and name != "id"}
    return {"title": item.film.title, "year": item.film.year, "ids": item.ids} | facts


def _record_fields(record: Record) -> dict[str, Any]:
    """Who can read a review, and what rating it replaced, belong to one library, and so are left out."""
    fields = asdict(record)
    for entry in fields["entries"]:
        del entry["published"], entry["rating_change"], entry["key"]
    del fields["lists"]
    if record != Record(added=True):
        del fields["added"]
    return fields
