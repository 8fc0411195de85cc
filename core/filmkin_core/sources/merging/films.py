"""Merging data sets' films into the library, so that each film keeps the best that is known of it."""

from collections.abc import Sequence

from filmkin_core.catalogue import FACETS, Film
from filmkin_core.sources.datasets import Batch
from filmkin_core.sources.matching.matcher import Id, Matcher, Wanted
from filmkin_core.sources.parsing.titles import same_wording, title_key
from filmkin_core.sources.parsing.values import imdb_id
from filmkin_core.sources.report import Tally
from filmkin_core.store.known import Known
from filmkin_core.store.staging import Staging
from filmkin_core.text.words import fold


def bring_films(
    batches: Sequence[Batch], known: Known, matcher: Matcher, staging: Staging, tally: Tally
) -> list[dict[str, int]]:
    """Stages what is new. Returns, for each batch, the matcher's place of each of its ids."""
    new_ids: list[tuple[int, Id]] = []
    met: set[int] = set()
    places = []
    for batch in batches:
        staging.progress("Matching films", 0)
        films, own = _distinct(batch.films), dict[str, int]()
        for (film, ids), (place, doubt) in zip(films, matcher.match(films), strict=True):
            if place is None:
                place = matcher.put(None, film, staging.kind)
            elif staging.kind == "data" or matcher.is_stub(place):
                old = matcher.films[place]
                if doubt and matcher.kinds[place] == "personal":
                    staging.doubtful_merges.append(old)
                guesses = old if matcher.kinds[place] != "data" else known.guesses.get(old.id)
                matcher.put(place, merged(old, film, guesses, batch.leads or matcher.is_stub(place)), staging.kind)
            met.add(place)
            new_ids += [
                (place, id)
                for id in ids
                if matcher.add_id(place, id) or (matcher.films[place].id, *id) in known.private_ids
            ]
            own |= {value: place for scheme, value in ids if scheme == batch.scheme}
        places.append(own)
    count = len(known.films)
    updated = [
        matcher.films[place]
        for place in sorted(met)
        if place < count and (matcher.films[place], matcher.kinds[place]) != (known.films[place], known.kinds[place])
    ]
    staging.replace_films(updated)
    matcher.films[count:] = staging.add_films(matcher.films[count:])
    staging.add_ids([(matcher.films[place].id, *id) for place, id in dict.fromkeys(new_ids)])
    changed = len({film.id for film in updated} | {known.films[place].id for place, _ in new_ids if place < count})
    added = len(matcher.films) - count
    tally.counts.update({"films added": added, "films updated": changed, "films unchanged": len(met) - added - changed})
    return places


def _distinct(films: Sequence[Wanted]) -> list[Wanted]:
    """Rows that repeat a film become one."""
    found: dict[object, Wanted] = {}
    for each in films:
        key = each.ids[0] if each.ids else (title_key(each.film.title), each.film.year, each.film.directors)
        if first := found.get(key):
            each = Wanted(merged(first.film, each.film, None, False), tuple(dict.fromkeys(first.ids + each.ids)))
        found[key] = each
    return list(found.values())


def merged(old: Film, new: Film, guesses: Film | None, leads: bool) -> Film:
    """Gaps are filled, and `guesses` (the starter's facts, or a user's) give way. Only a leading source corrects more.

    A blank never replaces a fact, nor a list a longer one.
    """
    if old[1:] == new[1:]:
        return old
    facts = old._asdict()
    for name, before, after in zip(Film._fields[1:], old[1:], new[1:], strict=True):
        guessed = guesses is not None and before == getattr(guesses, name)
        if not after or after == before:
            continue
        if not before:
            facts[name] = after
        elif name in FACETS:
            facts[name] = _merged_list(name, str(before), str(after), guessed, leads)
        elif name == "title":
            facts[name] = after if leads and (guessed or not same_wording(old.title, new.title)) else before
        elif name in ("votes", "average"):
            facts[name] = after if guessed or (leads and (new.votes or 0) >= (old.votes or 0)) else before
        elif leads or (guessed and name == "overview"):
            facts[name] = after
    retitled = facts["title"] != old.title and title_key(facts["title"]) != title_key(old.title)
    if retitled and guesses and not facts["original_title"] and old.title != imdb_id(old.title):
        facts["original_title"] = old.title  # so that it is still found by it
    return Film(**facts)


def _merged_list(name: str, before: str, after: str, guessed: bool, leads: bool) -> str:
    old, new = ({fold(each): each for each in names.split("|")} for names in (before, after))
    if name == "keywords":
        return "|".join([*old.values(), *(each for key, each in new.items() if key not in old)])
    if new.keys() < old.keys():
        return before
    return after if (guessed and (leads or name != "genres")) or (leads and len(new) >= len(old)) else before
