"""Merging data sets' films into the library, so that each film keeps the best that is known of it."""

from collections.abc import Sequence

from filmkin_core.catalogue import FACETS, Film
from filmkin_core.sources.imported import ExternalId, ImportedDataSet, SourceFilm
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.matcher import FilmMatcher
from filmkin_core.sources.merging.duplicates import films_known_as
from filmkin_core.sources.parsing.titles import (
    same_wording,
    title_key,
)
from filmkin_core.sources.parsing.values import imdb_id
from filmkin_core.sources.report import ReportBuilder
from filmkin_core.store.reference import ReferenceFilms
from filmkin_core.store.staging import Staging
from filmkin_core.text.facts.age_ratings import youngest_age
from filmkin_core.text.facts.studios import studio_key
from filmkin_core.text.words import fold


def merge_films(
    data_sets: Sequence[ImportedDataSet],
    reference: ReferenceFilms,
    index: FilmIndex,
    staging: Staging,
    report: ReportBuilder,
) -> list[dict[str, int]]:
    """Stages what is new. Returns, for each data set, the position in the index of each of its ids."""
    merger = _FilmMerger(reference, index, staging)
    positions = [merger.merge(data_set) for data_set in data_sets]
    merger.save(report)
    return positions


class _FilmMerger:
    """Merges films into the index, where each is known by its position, and then stages what has changed."""

    def __init__(self, reference: ReferenceFilms, index: FilmIndex, staging: Staging) -> None:
        self._reference, self._index, self._staging = reference, index, staging
        self._met: set[int] = set()
        self._new_ids: list[tuple[int, ExternalId]] = []
        self._duplicates: dict[int, int] = {}  # films that have turned out to be another, and that other

    def merge(self, data_set: ImportedDataSet) -> dict[str, int]:
        index, films, by_own_id = self._index, _distinct(data_set.films), dict[str, int]()
        first_gap_filler = len(films)
        films += data_set.gap_fillers
        self._staging.progress("Matching films", 0)
        matches = FilmMatcher(index, personal=False).match(films)
        known_as = films_known_as(index, films, matches) if self._staging.kind == "data" else {}
        for n, ((film, ids), match) in enumerate(zip(films, matches, strict=True)):
            position = known_as[n][0] if n in known_as else match.position
            if position is None and n >= first_gap_filler:
                continue
            if position is None:
                position = index.put(None, film, self._staging.kind)
            else:
                position = self._staying(position)
                for duplicate in known_as.get(n, [])[1:]:
                    self._absorb(position, duplicate)
                self._update(position, film, data_set.authoritative)
            self._met.add(position)
            self._new_ids += [(position, id) for id in ids if index.add_id(position, id)]
            by_own_id |= {value: position for scheme, value in ids if scheme == data_set.scheme}
        return by_own_id

    def _update(self, position: int, film: Film, authoritative: bool) -> None:
        index, old = self._index, self._index.films[position]
        if self._staging.kind == "data" or index.is_user_described(position):
            provisional = old if index.kinds[position] != "data" else self._reference.provisional.get(old.id)
            corrects = authoritative or index.is_user_described(position)
            index.put(position, merged(old, film, provisional, corrects), self._staging.kind)

    def _absorb(self, position: int, duplicate: int) -> None:
        """The duplicate fills the film's gaps. It keeps its position, but no title to be found by."""
        index = self._index
        film, other = index.films[position], index.films[duplicate]
        index.put(position, merged(film, other, None, authoritative=False), index.kinds[position])
        index.put(duplicate, Film(other.id, ""), index.kinds[duplicate])
        self._duplicates[duplicate] = position

    def _staying(self, position: int) -> int:
        while position in self._duplicates:
            position = self._duplicates[position]
        return position

    def save(self, report: ReportBuilder) -> None:
        index, reference, staging = self._index, self._reference, self._staging
        count, met = len(reference.films), sorted(self._met.difference(self._duplicates))
        updated = [
            index.films[each]
            for each in met
            if each < count and (index.films[each], index.kinds[each]) != (reference.films[each], reference.kinds[each])
        ]
        staging.replace_films(updated)
        new = [each for each in met if each >= count]
        for position, film in zip(new, staging.add_films([index.films[each] for each in new]), strict=True):
            index.films[position] = film
        for duplicate in self._duplicates:
            index.films[duplicate] = Film(index.films[self._staying(duplicate)].id, "")
        staging.drop_duplicates(
            {reference.films[each].id: index.films[each].id for each in self._duplicates if each < count}
        )
        staging.add_ids(list(dict.fromkeys((index.films[position].id, *id) for position, id in self._new_ids)))
        changed = sum(index.films[each].id in staging.changed_films for each in met) - len(new)
        report.counts.update(
            {"films added": len(new), "films updated": changed, "films unchanged": len(met) - len(new) - changed}
        )
        if self._duplicates:
            report.notes.append(f"Films that the library had twice, and now has once: {len(self._duplicates):,}.")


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
        elif name == "age_rating":
            facts[name] = _merged_age_rating(str(before), str(after), is_provisional or authoritative)
        elif name == "awards":
            facts[name] = _merged_awards(str(before), str(after), is_provisional or authoritative)
        elif name == "studios" and not (is_provisional and authoritative):
            facts[name] = _all_studios(str(before), str(after), authoritative)
        elif name in FACETS:
            facts[name] = _merged_list(name, str(before), str(after), is_provisional, authoritative)
        elif name == "title":
            is_original = not new.original_title and same_wording(old.original_title, new.title)
            is_other = is_provisional or not same_wording(old.title, new.title)
            facts[name] = after if authoritative and is_other and not is_original else before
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


def _merged_age_rating(before: str, after: str, corrects: bool) -> str:
    """A rating that gives an age outdoes one that gives none, such as Not Rated."""
    told, tells = (youngest_age(rating) is not None for rating in (before, after))
    return after if tells > told or (corrects and tells == told) else before


def _merged_awards(before: str, after: str, corrects: bool) -> str:
    """The counts are one source's. Awards that are named without a count, such as Best Picture, are all kept."""
    first, second = (after, before) if corrects else (before, after)
    named = [item for item in second.split("|") if not any(map(str.isdigit, item))]
    return "|".join(dict.fromkeys([*first.split("|"), *named]))


def _all_studios(before: str, after: str, authoritative: bool) -> str:
    """One source names the producers and another the distributor. Each studio is kept under one of its names."""
    first, second = (after, before) if authoritative else (before, after)
    if set(after.split("|")) <= set(before.split("|")):
        return before
    known = set(map(studio_key, first.split("|")))
    return "|".join([first, *(name for name in second.split("|") if studio_key(name) not in known)])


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
