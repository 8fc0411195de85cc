"""Probabilistic record linkage, for histories: each film's candidates are scored, and the best is taken if likely.

A wrong match is worse than none, so a film without a likely match stays new, and is offered its possible ones.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from math import exp, fsum

from filmkin_core.catalogue import Film
from filmkin_core.records import Record
from filmkin_core.sources.imported import UNDATED, SourceFilm
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.comparison import has_other_makers
from filmkin_core.sources.matching.evidence import (
    WEIGHTS,
    Evidence,
    Title,
    WrittenFilm,
    compare,
    is_exact,
    score,
    votes,
)
from filmkin_core.sources.matching.outcome import MOST_CANDIDATES, FilmMatch
from filmkin_core.sources.parsing.titles import aliases, title_key, titles_words

_LIKELY = 0.55  # the probability at which a candidate is taken
_POSSIBLE = 0.05  # and at which it is offered
_SURE = 0.98
_LEAD = 5  # times the probability of the next, that a candidate needs to be taken
_SURE_LEAD = 100
_KNOWN_VOTES = 1_000  # of a film that ends the search if title and year agree, and whose year every service knows
_YEARS_APART = 2  # at most, for films with different titles
_NAMESAKE_YEARS_APART = 5  # at most, unless a director can vouch for the pair
_MOST_BY_WORDS = 4  # candidates for one film


def link_by_scores(
    index: FilmIndex, films: Mapping[int, SourceFilm], records: Mapping[int, Record], taken: set[int | None]
) -> dict[int, FilmMatch]:
    """The films with the best scores choose first, so that two films do not become one, whatever their order."""
    compared = compare_candidates(index, films, records)
    scores = {n: {position: score(each) for position, each in found.items()} for n, found in compared.items() if found}
    favourites = {n: max(each, key=each.__getitem__) for n, each in scores.items()}
    claims = Counter(position for n, position in favourites.items() if films[n].ids and is_exact(compared[n][position]))

    def turn(n: int) -> tuple:
        film, ids = films[n]
        return -scores[n][favourites[n]], film.title, film.year or 0, film.directors, ids

    matches = {}
    for n in sorted(scores, key=turn):
        free = _free(scores[n], compared[n], films[n], taken)
        match = _decide(index, free, compared[n])
        if films[n].ids and claims[favourites[n]] > 1:  # nothing tells which of them is which
            match = FilmMatch(match.position, tuple(dict.fromkeys([favourites[n], *_ranked(free)[:1]])))
        matches[n] = match
        taken.add(match.position)
    return matches


# Blocking and comparison


def compare_candidates(
    index: FilmIndex, films: Mapping[int, SourceFilm], records: Mapping[int, Record]
) -> dict[int, dict[int, Evidence]]:
    """For each film, the evidence on each position that it could have."""
    written = _written(index, films, records)
    blocks = {n: set(_namesakes(index, each)) for n, each in written.items()}
    unsettled = {n: each for n, each in written.items() if not _has_known_namesake(index, each)}
    for n, position in _look_alikes(index, unsettled):
        blocks[n].add(position)
    return {
        n: {
            position: compare(index, written[n], position)
            for position in sorted(block)
            if _is_possible(index, films[n], written[n], position)
        }
        for n, block in blocks.items()
    }


def _written(
    index: FilmIndex, films: Mapping[int, SourceFilm], records: Mapping[int, Record]
) -> dict[int, WrittenFilm]:
    names = {n: _names(index, each.film) for n, each in films.items()}
    words = iter(titles_words([name for each in names.values() for name in each]))
    return {
        n: WrittenFilm(
            films[n].film,
            [Title(name, next(words), is_alias) for name, is_alias in each.items()],
            _year_first_seen(records[n]) if n in records else None,
            has_ids=bool(films[n].ids),
        )
        for n, each in names.items()
    }


def _names(index: FilmIndex, film: Film) -> dict[str, bool]:
    """Each of its titles, and whether it is only an alias. Brackets hold aliases, unless a film has them too."""
    several = aliases(film.title)
    title, *others = several if several and not index.titles.with_key(title_key(film.title)) else [film.title]
    return dict.fromkeys(others, True) | dict.fromkeys(filter(None, (title, film.original_title)), False)


def _year_first_seen(record: Record) -> int | None:
    dates = [date for date in (record.rated_on, *(entry.date for entry in record.entries)) if date]
    return int(min(dates)[:4]) if dates else None


def _namesakes(index: FilmIndex, written: WrittenFilm) -> Iterator[int]:
    for title in written.titles:
        yield from index.titles.with_key(title.key)
        yield from (each for each in index.titles.with_main_key(title.key) if _is_near(index, written, each))


def _has_known_namesake(index: FilmIndex, written: WrittenFilm) -> bool:
    return any(
        written.film.year in (None, index.films[position].year) and votes(index, position) >= _KNOWN_VOTES
        for title in written.titles
        for position in index.titles.with_key(title.key)
    )


def _is_near(index: FilmIndex, written: WrittenFilm, position: int) -> bool:
    """Whether a film with another title is worth comparing. Without a year, only a well-known one is."""
    if year := written.film.year:
        return abs((index.films[position].year or 0) - year) <= _YEARS_APART
    return position in index.titles.well_known


def _look_alikes(index: FilmIndex, films: Mapping[int, WrittenFilm]) -> Iterator[tuple[int, int]]:
    """Pairs of a film's number and a position, by director, by parts of titles, by words and by spelling."""
    by_word = index.titles.by_word({word for each in films.values() for title in each.titles for word in title.words})
    by_year = defaultdict[int | None, dict[str, list[int]]](dict)
    for n, written in films.items():
        film = written.film
        found = [*_sharing_most(index, written, by_word)]
        found += index.by_directors(film.directors, film.year) if film.year and film.directors else ()
        for title in written.titles:
            for form in (title.key, title.spelt) if title.numbers else (title.key,):
                by_year[film.year].setdefault(form, []).append(n)
            found += [each for key in title.main_keys + title.own_keys for each in index.titles.with_key(key)]
        yield from ((n, position) for position in found if _is_near(index, written, position))
    for year, numbers in by_year.items():
        yield from (
            (n, position) for key, position in index.titles.spelt_like(list(numbers), year) for n in numbers[key]
        )


def _sharing_most(index: FilmIndex, written: WrittenFilm, by_word: Mapping[str, list[int]]) -> list[int]:
    """The films whose titles share the most information with its own; of equals, the nearest and best known."""
    shared = defaultdict[int, float](float)
    for word in sorted({word for title in written.titles for word in title.words}):
        information = index.titles.information(word)
        for position in by_word.get(word, ()):
            if _is_near(index, written, position):
                shared[position] += information

    def rank(position: int) -> tuple:
        return -shared[position], index.films[position].year != written.film.year, -index.votes(position)

    return sorted(shared, key=rank)[:_MOST_BY_WORDS]


def _is_possible(index: FilmIndex, described: SourceFilm, written: WrittenFilm, position: int) -> bool:
    film, known = described.film, index.films[position]
    if index.has_other_imdb_id(position, described.ids) or (film.directors and has_other_makers(film, known)):
        return False
    if not known.year:
        return True
    if film.year:
        return abs(film.year - known.year) <= _NAMESAKE_YEARS_APART or bool(film.directors)
    if any(scheme == UNDATED for scheme, _ in described.ids):
        return index.votes(position) < _KNOWN_VOTES and position not in index.titles.well_known
    return known.year <= (written.first_seen or known.year)


# Decision


def _free(
    scores: Mapping[int, float], found: Mapping[int, Evidence], described: SourceFilm, taken: Container[int | None]
) -> dict[int, float]:
    """The scores, now that others have chosen. Rows without ids may name one film twice; rows with ids may not."""
    free = dict(scores)
    for position in (each for each in scores if each in taken):
        if described.ids:
            del free[position]
        elif not is_exact(found[position]):
            free[position] += WEIGHTS["claimed"]
    return free


def _ranked(scores: Mapping[int, float]) -> list[int]:
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _decide(index: FilmIndex, scores: Mapping[int, float], found: Mapping[int, Evidence]) -> FilmMatch:
    if not scores:
        return FilmMatch(None)
    odds = {position: exp(scores[position]) for position in _ranked(scores)}
    total = 1 + fsum(odds.values())  # the 1 is for a film that the library lacks
    best, *rivals = odds
    next_best = odds[rivals[0]] if rivals else 0
    if odds[best] < _LIKELY * total or odds[best] < _LEAD * next_best:
        offered = [each for each in odds if odds[each] >= _POSSIBLE * total]
        return FilmMatch(None, tuple(offered[:MOST_CANDIDATES]))
    serious = [each for each in rivals if odds[best] < _SURE_LEAD * odds[each]]
    evidence = found[best]
    is_plain = is_exact(evidence) and not evidence.get("other article")
    if is_plain and not serious and ("no year" in evidence or odds[best] >= _SURE * total):
        return FilmMatch(best)
    return FilmMatch(best, (best, *serious)[:MOST_CANDIDATES])
