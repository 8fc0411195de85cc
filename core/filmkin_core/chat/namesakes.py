"""Which of the films with one title a write is meant for, and asking when that would be a guess."""

import re
from collections.abc import Callable, Sequence
from datetime import date

from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Record
from filmkin_core.replies import Offer, Offers, Reply
from filmkin_core.retrieval.title_index import MatchLevel, TitleMatch
from filmkin_core.store import films as stored
from filmkin_core.text.numbers import ORDINALS
from filmkin_core.text.phrases import format_list
from filmkin_core.text.words import words

_RECENT_YEARS = 5
_WELL_KNOWN = 6000  # places in the order of popularity
_COMPARABLE = 0.1  # of the likeliest film's popularity
_MOST_CHOICES = 9  # so that one digit answers
_FILLER = frozenset(("the", "one", "film", "movie", "version", "from", "by", "i", "mean", "meant", "number"))
_NEWEST = frozenset(("new", "newer", "newest", "latest", "recent", "remake"))
_OLDEST = frozenset(("old", "older", "oldest", "original", "classic"))
_CALLED_OFF = re.compile(r"no|none|neither|cancel|never ?mind|forget it")

RecordTest = Callable[[Record], object]


class WhichFilm(FilmkinError):
    """Stops a write until the user has chosen among some films, given as rows."""

    def __init__(self, rows: Sequence[int]) -> None:
        super().__init__("That could be more than one film; add its year.")
        self.rows = rows


def meant(context: Context, title: str, having: RecordTest | None) -> int:
    """The row of the film with exactly this title. `having` tells of a record whether the write can be meant for it."""
    matches = [match for match in context.model.search.titles.find(title) if match.exact]
    matches = [match for match in matches if match.dated] or matches
    fitting = [match for match in matches if having and having(context.record(match.film))] or matches
    first, *others = _on_screen(context, fitting) or fitting
    return one_of(context, [first.film, *(match.film for match in others if _is_rival(context, match, first))])


def _on_screen(context: Context, matches: list[TitleMatch]) -> list[TitleMatch]:
    """The film that has been singled out, or else those of the last list."""
    namesakes = {context.id_of(each.film): each for each in matches if _is_spelt_as(each, matches[0])}
    if context.singled_out in namesakes:
        return [namesakes[context.singled_out]]
    return [match for film, match in namesakes.items() if film in context.listed]


def _is_spelt_as(match: TitleMatch, first: TitleMatch) -> bool:
    return match.level <= max(first.level, MatchLevel.SPELLED)


def _is_rival(context: Context, match: TitleMatch, first: TitleMatch) -> bool:
    catalogue, row = context.model.catalogue, match.film
    popularity = catalogue.popularity
    if not _is_spelt_as(match, first):  # "batman" may mean The Batman, but "heat" does not mean The Heat
        return popularity[row] > popularity[first.film]
    return bool(
        catalogue.year[row] >= date.today().year - _RECENT_YEARS
        or is_well_known(context, row)
        or popularity[row] >= _COMPARABLE * popularity[first.film]
        or context.record(row) != Record()
    )


def is_well_known(context: Context, row: int) -> bool:
    return row in context.model.search.titles.best_known[:_WELL_KNOWN]


def one_of(context: Context, rows: Sequence[int]) -> int:
    """The only film, or the one that the user has just chosen. Films that they have merged count as one."""
    films = dict(zip(context.ids(rows), rows, strict=True))
    if len({context.merges.get(film, film) for film in films}) == 1:
        return rows[0]
    for film in films.keys() & context.chosen:
        return films[film]
    raise WhichFilm(rows[:_MOST_CHOICES])


def question(context: Context, rows: Sequence[int], message: str) -> Reply:
    """Keeps the message, to be sent again once it is answered. Where nobody may be there to answer, it is an error."""
    films = list(stored.films(context.db, ids := context.ids(rows)).values())
    films.sort(key=lambda film: ids.index(film.id))
    context.choosing = message, films
    choices = [" by ".join(filter(None, [film.label, film.directors.split("|")[0]])) for film in films]
    if not context.has_screens:
        return Reply(f"Which film: {format_list(choices, 'or')}? Nothing was saved; give its year.", error=True)
    offers = tuple(Offer(str(number), choice) for number, choice in enumerate(choices, 1))
    return Reply("Which film? Send its number or its year. Nothing is saved until then.", blocks=(Offers("", offers),))


def answered(context: Context, text: str) -> str | Reply | None:
    """The message that waited, if the text names one of its films. Any other message drops the question."""
    waiting, context.choosing = context.choosing, None
    if waiting is None or text.startswith("/"):
        context.chosen = set()
        return None
    message, films = waiting
    said = set(words(text)) - _FILLER
    by_year = sorted(films, key=lambda film: film.year or 0)
    names = {
        film.id: {str(number), ORDINALS[number - 1], *words(film.label), *words(film.directors)}
        for number, film in enumerate(films, 1)
    }
    names[by_year[0].id] |= _OLDEST
    names[by_year[-1].id] |= _NEWEST
    if said in [{str(number)} for number in range(1, len(films) + 1)]:  # though a title may hold that digit too
        named = [films[int(said.pop()) - 1].id]
    else:
        named = [film for film, its_names in names.items() if said and said <= its_names]
    if len(named) == 1:
        context.chosen.add(named[0])
        return message
    if named or text.isdecimal():
        return question(context, context.rows([film.id for film in films]), message)
    context.chosen = set()
    return Reply("Nothing was saved.") if _CALLED_OFF.fullmatch(" ".join(words(text))) else None
