"""How two records of one person and film become one: within a file, across files, and with what is stored."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from functools import reduce
from math import inf
from operator import attrgetter

from filmkin_core.records import DatedRating, Entry, ListItems, RatingChange, Record
from filmkin_core.sources.imported import HistoryItem, SourceFilm
from filmkin_core.sources.merging.entries import filled_in, paired, united
from filmkin_core.store.matches.rows import MatchedRow
from filmkin_core.text.words import fold


def gathered(items: Iterable[HistoryItem], join: Callable[[Record, Record], Record]) -> list[HistoryItem]:
    """One item for each film. A row without ids joins the one film with ids that has its title and year."""
    groups = defaultdict[object, list[HistoryItem]](list)
    namesakes = defaultdict(set)
    listed = [(described, record, fold(described.film.title) or described.film.title) for described, record in items]
    for described, _, title in listed:
        if described.ids:
            namesakes[title, described.film.year].add(_identity(described))
    for described, record, title in listed:
        film = described.film
        ids = [_identity(described)] if described.ids else list(namesakes.get((title, film.year), ()))
        key = ids[0] if len(ids) == 1 else (title, film.year, film.directors)
        groups[key].append((described, record))

    def joined(rows: list[HistoryItem]) -> HistoryItem:
        """By halves, so that a film with very many rows costs no more than many films."""
        if len(rows) == 1:
            return rows[0]
        (first, old), (second, new) = joined(rows[: len(rows) // 2]), joined(rows[len(rows) // 2 :])
        return first if first.ids or not second.ids else second, join(old, new)

    return list(map(joined, groups.values()))


def _identity(described: SourceFilm) -> object:
    id = min(described.ids)
    return id if id[0] in ("imdb", "tmdb") else (id, described.film.title, described.film.year)


def appended(old: Record, new: Record) -> Record:
    """Two rows of one table: each entry is its own, and without dates the later row has the last word."""
    older = new.rated_on and old.rated_on and new.rated_on < old.rated_on
    return _joined(old, new, old if new.rating is None or older else new, old.entries + new.entries)


def combined(old: Record, new: Record) -> Record:
    """Two sources: an entry in both counts once, and an older or undated rating never replaces a newer one."""
    older = old.rating is not None and (new.rated_on or "") < (old.rated_on or "")
    return _joined(old, new, old if new.rating is None or older else new, united(old.entries, new.entries))


def applied(kept: Record, new: Record) -> Record:
    """An import over what the account has. What the user has done since the export stays done."""
    if kept.rating and kept.rated_on == new.rated_on == date.today().isoformat():
        new = replace(new, rating=None)
    if not new.seen and is_seen_since(kept, new.listed_on):
        new = replace(new, watchlist=False, listed_on=None)
    if new.lists and kept.lists:
        new = replace(new, lists=_joined_items(kept.lists, new.lists))
    return _remembering_rating(combined(kept, new), kept)


def _joined_items(kept: ListItems, new: ListItems) -> ListItems:
    """Where two films of a list become one, it has the higher place and both notes."""
    items = {item.key: item for item in kept}
    for item in new:
        old = items.get(item.key, item)
        note = "\n\n".join(dict.fromkeys(filter(None, [old.note, item.note])))
        items[item.key] = replace(item, position=min(old.position, item.position), note=note)
    return tuple(items.values())


def is_seen_since(record: Record, day: str | None) -> bool:
    latest = max([record.rated_on or "", *(entry.date or "" for entry in record.entries)])
    return record.seen and latest >= (day or "")


def _remembering_rating(record: Record, kept: Record) -> Record:
    """A rating that no entry holds is noted on the first entry to replace it, whose deletion will bring it back."""
    held = (DatedRating(entry.rating, entry.date) for entry in kept.entries)
    if not kept.rating or kept.dated_rating in (record.dated_rating, *held):
        return record
    entries = list(record.entries)
    for index, entry in enumerate(entries):
        if entry.rating and (entry.date or "") >= (kept.rated_on or "") and entry not in kept.entries:
            change = RatingChange(kept.dated_rating, DatedRating(entry.rating, entry.date))
            entries[index] = replace(entry, rating_change=entry.rating_change or change)
            break
    return replace(record, entries=tuple(entries))


def accumulated(offered: Record, new: Record) -> Record:
    """What imports have offered, once this one has too."""
    return replace(combined(offered, new), listed_on=max(offered.listed_on or "", new.listed_on or "") or None)


def offered_by(rows: Iterable[MatchedRow], as_of: float = inf, format: str | None = None) -> Record:
    """All that imports have said in these rows, whatever the user has made of it since.

    It can be limited to the imports up to a change, and to the files of one format.
    """
    latest = {
        (row, version.format): version
        for row in rows
        for version in row.versions
        if version.change <= as_of and format in (None, version.format)
    }
    records = [version.record for version in sorted(latest.values(), key=attrgetter("change"))]
    return reduce(accumulated, records) if records else Record()


def without(new: Record, offered: Record, kept: Record) -> Record:
    """An import less what earlier ones offered, so that what the user has since deleted or edited stays so."""
    total, entries = accumulated(offered, new), _fresh_entries(new, offered, kept)
    is_rated_anew = total.dated_rating != offered.dated_rating
    is_listed_anew = (total.watchlist, total.listed_on) != (offered.watchlist, offered.listed_on)
    has_new_entry = bool(Counter(entries) - Counter(entry.content for entry in kept.entries))
    return Record(
        rating=new.rating if is_rated_anew else None,
        rated_on=new.rated_on if is_rated_anew else None,
        seen=new.seen and (kept.seen or not offered.seen or is_rated_anew or has_new_entry),
        liked=new.liked and not offered.liked,
        watchlist=new.watchlist and is_listed_anew,
        listed_on=new.listed_on if is_listed_anew else None,
        hidden=new.hidden and not offered.hidden,
        entries=entries,
    )


def _fresh_entries(new: Record, offered: Record, kept: Record) -> tuple[Entry, ...]:
    """Those that are new or have gained a review, and those that the user has left alone, whose gaps they may fill."""
    pairs, untouched = paired(offered.entries, new.entries), Counter(entry.content for entry in kept.entries)
    fresh = []
    for index, entry in enumerate(new.entries):
        if index in pairs:
            earlier = offered.entries[pairs[index]]
            if untouched[earlier] <= 0 and (earlier.text or not entry.text):
                continue
            untouched[earlier] -= 1
            entry = filled_in(earlier, entry)  # as the shelf has it, so that it is found there
        fresh.append(entry)
    return tuple(fresh)


def _joined(old: Record, new: Record, rated: Record, entries: tuple[Entry, ...]) -> Record:
    return replace(
        old,
        rating=rated.rating,
        rated_on=rated.rated_on or (None if rated.rating else new.rated_on),
        seen=old.seen or new.seen,
        liked=old.liked or new.liked,
        watchlist=old.watchlist or new.watchlist,
        listed_on=old.listed_on or new.listed_on,
        hidden=old.hidden or new.hidden,
        entries=entries,
        lists=old.lists + new.lists,
    )
