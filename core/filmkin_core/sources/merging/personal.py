"""Putting a person's history on their shelf."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain

from filmkin_core.records import Entry, Record
from filmkin_core.sources.imported import TWIN, ExternalId, ImportedHistory, SourceFilm
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.matcher import FilmMatch, FilmMatcher
from filmkin_core.sources.merging.records import accumulated, applied, combined, gathered, without
from filmkin_core.sources.report import ReportBuilder
from filmkin_core.store import imports
from filmkin_core.store.database import Database
from filmkin_core.store.films import add_personal_films
from filmkin_core.store.imports import MatchDecision, written_as
from filmkin_core.store.reference import personal_reference
from filmkin_core.store.shelf import Shelf


@dataclass(frozen=True, kw_only=True)
class MatchedItem:
    """One film of a history, and where it goes."""

    described: SourceFilm
    record: Record
    film: int | None  # None for a film that is new
    in_data_set: bool  # whether a data set describes it
    candidates: tuple[int, ...]  # none unless the match is doubtful
    new_ids: tuple[ExternalId, ...]  # to give the film
    earlier: MatchDecision | None = None


def match_histories(
    db: Database, person: int, histories: Sequence[ImportedHistory], index: FilmIndex
) -> list[MatchedItem]:
    """What was decided at an earlier import, or corrected since, holds."""
    index.add_personal(*personal_reference(db, person))
    items = gathered(chain.from_iterable(history.items for history in histories), combined)
    decided = {each.written: each for each in imports.decisions(db, person) if each.film in index.position_of}
    trusted = {described for history in histories if history.trusted_ids for described, _ in history.items}
    matches = FilmMatcher(index, personal=True).match([each for each, _ in items], [record for _, record in items])
    matched = []
    for (described, record), match in zip(items, matches, strict=True):
        if earlier := decided.get(written_as(described.film, described.ids)) if decided else None:
            match = FilmMatch(index.position_of[earlier.film])
        if match.position is None:
            new_ids = described.ids
        elif described in trusted and not match.candidates:
            new_ids = tuple(id for id in described.ids if id[0] != TWIN and id not in index.by_id)
        else:
            new_ids = ()
        item = MatchedItem(
            described=described,
            record=record,
            film=None if match.position is None else index.films[match.position].id,
            in_data_set=match.position is not None and not index.is_user_described(match.position),
            candidates=tuple(index.films[each].id for each in match.candidates),
            new_ids=new_ids,
            earlier=earlier,
        )
        matched.append(item)
    return matched


def save_history(
    db: Database, person: int, label: str, items: Sequence[MatchedItem], report: ReportBuilder, publish: bool
) -> None:
    """One step that can be undone. If it would change nothing, nothing is written."""
    shelf, blank = Shelf(db, person), Record()
    keys = [item.film or -n for n, item in enumerate(items, 1)]  # a new film has no id yet, so it gets a negative key
    with db.write():
        shelf.revision()  # fails if the account has been deleted meanwhile
        before, offered = shelf.records(), shelf.offered()
        after, offers, changed = {}, {}, set()
        for key, record in _by_film(keys, items).items():
            kept, earlier = before.get(key, blank), offered.get(key)
            after[key] = applied(kept, without(record, earlier, kept) if earlier else record)
            if key < 0:
                after[key] = replace(after[key], added=True)
            if publish:
                after[key] = _with_published(after[key], record)
            report.counts["private_reviews"] += len(_reviews_from(record, after[key], published=False))
            offers[key] = accumulated(earlier, record) if earlier else record
            if after[key] != kept:
                changed.add(key)
            _count(report, record, "unchanged" if key not in changed else "updated" if key in before else "added")
        report.counts["unknown_films"] = len(
            {key for key, item in zip(keys, items, strict=True) if not item.in_data_set}
        )
        if not changed:
            return
        source = imports.personal_source(db, label)
        films = _add_new_films(db, person, items, source)
        key_of = dict(zip(films, keys, strict=True))
        new_offers = {film: offers[key] for film, key in key_of.items() if offers[key] != offered.get(key)}
        shelf.change(f"the import of {label}", key_of, lambda film, _: after[key_of[film]], source, new_offers)
        decisions = [
            _decision(item, film, before.get(film, blank))
            for film, item in zip(films, items, strict=True)
            if item.candidates or (item.earlier and film in changed)
        ]
        imports.keep_decisions(db, person, decisions)


def _by_film(keys: Sequence[int], items: Sequence[MatchedItem]) -> dict[int, Record]:
    """Items that were matched to one film become one record."""
    records = defaultdict(list)
    for key, item in zip(keys, items, strict=True):
        records[key].append(item.record)
    return {key: reduce(combined, listed) for key, listed in records.items()}


def _reviews_from(imported: Record, record: Record, published: bool) -> list[Entry]:
    texts = {entry.text for entry in imported.reviews}
    return [entry for entry in record.reviews if entry.text in texts and entry.published == published]


def _with_published(record: Record, imported: Record) -> Record:
    private = _reviews_from(imported, record, published=False)
    entries = (replace(entry, published=True) if entry in private else entry for entry in record.entries)
    return replace(record, entries=tuple(entries))


def _count(report: ReportBuilder, record: Record, outcome: str) -> None:
    report.counts.update(
        {f"history {outcome}": 1},
        seen=record.seen,
        rated=bool(record.rating),
        reviewed=bool(record.reviews),
        watchlist=record.watchlist,
    )


def _add_new_films(db: Database, person: int, items: Sequence[MatchedItem], source: int) -> list[int]:
    """Stores the films and external ids that the library lacks. Returns each item's film."""
    added = iter(add_personal_films(db, [item.described.film for item in items if not item.film], source, person))
    films = [item.film or next(added).id for item in items]
    ids = [
        imports.FilmIdRow(film, scheme, value, source)
        for film, item in zip(films, items, strict=True)
        for scheme, value in item.new_ids
    ]
    imports.add_ids(db, ids)
    return films


def _decision(item: MatchedItem, film: int, before: Record) -> MatchDecision:
    """What a correction needs: all that imports have said of this film, and what they alone made of its record."""
    so_far = item.earlier or MatchDecision(
        written=written_as(item.described.film, item.described.ids),
        film=film,
        candidates=item.candidates,
        imported=Record(),
        before=before,
        after=before,
    )
    return replace(so_far, imported=combined(so_far.imported, item.record), after=applied(so_far.after, item.record))
