"""Merging data sets' films into the library, so that each film keeps the best that is known of it."""

from collections.abc import Sequence

from filmkin_core.catalogue import FACETS, Film
from filmkin_core.sources.imported import ExternalId, ImportedDataSet, SourceFilm
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.matcher import FilmMatcher
from filmkin_core.sources.parsing.titles import (
    same_wording,
    title_key,
)
from filmkin_core.sources.parsing.values import imdb_id
from filmkin_core.sources.report import ReportBuilder
from filmkin_core.store.reference import ReferenceFilms
from filmkin_core.store.staging import Staging
from filmkin_core.text.words import fold


def merge_films(
    data_sets: Sequence[ImportedDataSet],
    reference: ReferenceFilms,
    index: FilmIndex,
    staging: Staging,
    report: ReportBuilder,
) -> list[dict[str, int]]:
    """Stages what is new. Returns, for each data set, the position in the index of each of its ids."""
    new_ids: list[tuple[int, ExternalId]] = []
    met: set[int] = set()
    positions = []
    for data_set in data_sets:
        staging.progress("Matching films", 0)
        films, by_own_id = _distinct(data_set.films), dict[str, int]()
        for (film, ids), (position, doubt) in zip(films, FilmMatcher(index, personal=False).match(films), strict=True):
            if position is None:
                position = index.put(None, film, staging.kind)
            elif staging.kind == "data" or index.is_user_described(position):
                old = index.films[position]
                if doubt and index.kinds[position] == "personal":
                    staging.doubtful_merges.append(old)
                provisional = old if index.kinds[position] != "data" else reference.provisional.get(old.id)
                index.put(
                    position,
                    merged(old, film, provisional, data_set.authoritative or index.is_user_described(position)),
                    staging.kind,
                )
            met.add(position)
            new_ids += [(position, id) for id in ids if index.add_id(position, id)]
            by_own_id |= {value: position for scheme, value in ids if scheme == data_set.scheme}
        positions.append(by_own_id)
    count = len(reference.films)
    updated = [
        index.films[position]
        for position in sorted(met)
        if position < count
        and (index.films[position], index.kinds[position]) != (reference.films[position], reference.kinds[position])
    ]
    staging.replace_films(updated)
    index.films[count:] = staging.add_films(index.films[count:])
    staging.add_ids([(index.films[position].id, *id) for position, id in dict.fromkeys(new_ids)])
    changed = len(
        {film.id for film in updated} | {reference.films[position].id for position, _ in new_ids if position < count}
    )
    added = len(index.films) - count
    report.counts.update(
        {"films added": added, "films updated": changed, "films unchanged": len(met) - added - changed}
    )
    return positions


def _distinct(films: Sequence[SourceFilm]) -> list[SourceFilm]:
    """Rows that repeat a film become one."""
    found: dict[object, SourceFilm] = {}
    for each in films:
        key = each.ids[0] if each.ids else (title_key(each.film.title), each.film.year, each.film.directors)
        if first := found.get(key):
            each = SourceFilm(
                merged(first.film, each.film, None, authoritative=False), tuple(dict.fromkeys(first.ids + each.ids))
            )
        found[key] = each
    return list(found.values())


def merged(old: Film, new: Film, provisional: Film | None, authoritative: bool) -> Film:
    """Gaps are filled, and `provisional` facts (the starter's, or a user's) give way.

    Only an authoritative source corrects more. A blank never replaces a fact, nor a list a longer one.
    """
    if old[1:] == new[1:]:
        return old
    facts = old._asdict()
    for name, before, after in zip(Film._fields[1:], old[1:], new[1:], strict=True):
        is_provisional = provisional is not None and before == getattr(provisional, name)
        if not after or after == before:
            continue
        if not before:
            facts[name] = after
        elif name in FACETS:
            facts[name] = _merged_list(name, str(before), str(after), is_provisional, authoritative)
        elif name == "title":
            facts[name] = (
                after if authoritative and (is_provisional or not same_wording(old.title, new.title)) else before
            )
        elif name in ("votes", "average"):
            facts[name] = (
                after if is_provisional or (authoritative and (new.votes or 0) >= (old.votes or 0)) else before
            )
        elif authoritative or (is_provisional and name == "overview"):
            facts[name] = after
    retitled = facts["title"] != old.title and title_key(facts["title"]) != title_key(old.title)
    if retitled and provisional and not facts["original_title"] and old.title != imdb_id(old.title):
        facts["original_title"] = old.title  # so that it is still found by it
    return Film(**facts)


def _merged_list(name: str, before: str, after: str, is_provisional: bool, authoritative: bool) -> str:
    old, new = ({fold(each): each for each in names.split("|")} for names in (before, after))
    if name == "keywords":
        return "|".join([*old.values(), *(each for key, each in new.items() if key not in old)])
    if new.keys() < old.keys():
        return before
    return (
        after
        if (is_provisional and (authoritative or name != "genres")) or (authoritative and len(new) >= len(old))
        else before
    )
