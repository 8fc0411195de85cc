"""Commands that show and correct which film an imported row was taken for. The matcher loads only when one is used."""

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from filmkin_core.catalogue import Film
from filmkin_core.chat import arguments
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.replies import Offer, Offers, Reply
from filmkin_core.store.films import films
from filmkin_core.store.matches.rows import MatchedRow, matched_rows
from filmkin_core.text.phrases import count
from filmkin_core.text.words import fold

if TYPE_CHECKING:
    from filmkin_core.sources.matching.doubts import ShownMatch

_MATCHES_SHOWN = 20
_NAMESAKES_SHOWN = 5
_MOST_INTOS = 5
_CORRECTION = re.compile(r"(\d{1,9})\s+(.+)", re.ASCII | re.DOTALL)
_INTO = re.compile(r"\s+(?=into\s)", re.IGNORECASE)
_ANY_FILM = "/matches FILM shows how any film was matched."


def matches(context: Context, text: str) -> Reply:
    """Lists the doubts, shows how one film was matched, or with a number and a film corrects that match."""
    from filmkin_core.sources.matching.doubts import doubtful_matches

    if not text:
        if not (doubts := doubtful_matches(context.db, context.shelf.person)):
            return Reply("No match is in doubt.", notes=(_ANY_FILM,))
        blocks = tuple(_choices(doubt) for doubt in doubts[:_MATCHES_SHOWN])
        return Reply(f"{count(len(doubts), 'film')} to check. Choose what each should be.", blocks=blocks)
    rows = matched_rows(context.db, context.shelf.person)
    if written := [row for row in rows.values() if _is_written_as(row.written, text)]:
        return _how_matched(context, written)
    if (parts := _CORRECTION.fullmatch(text)) and not _is_title(context, text):
        return _correct(context, rows.get(int(parts[1])), parts[2])
    if text.isascii() and text.isdecimal() and not context.listed and int(text[:9]) in rows:
        return _how_matched(context, [rows[int(text[:9])]])
    row = arguments.film_to_read(context, text)
    if brought := [each for each in rows.values() if [each.film] == context.ids([row])]:
        return _how_matched(context, brought)
    merging = Offer(f"/merge #{context.id_of(row)} into ", "if it is the same as another film")
    return Reply(f"None of your imports brought {context.label(row)}.", offers=(merging,))


def _is_written_as(film: Film, text: str) -> bool:
    return (fold(text) or text) in (fold(film.title) or film.title, fold(film.label))


def _is_title(context: Context, text: str) -> bool:
    """As 28 Days Later is."""
    return "#" not in text and context.model.search.find(text).exact


def _how_matched(context: Context, rows: Collection[MatchedRow]) -> Reply:
    from filmkin_core.sources.matching.doubts import shown_matches

    shown = shown_matches(context.db, list(rows)[:_MATCHES_SHOWN])
    blocks = tuple(_choices(match, _namesakes(context, match.written.title), any_film=True) for match in shown)
    return Reply("Choose another film if the match is wrong.", blocks=blocks)


def _namesakes(context: Context, title: str) -> list[Film]:
    ids = context.ids(context.model.search.find(title).films[:_NAMESAKES_SHOWN])
    known = films(context.db, ids)
    return [known[id] for id in ids if id in known]


def _choices(match: "ShownMatch", namesakes: Sequence[Film] = (), any_film: bool = False) -> Offers:
    command = f"/matches {match.number}"
    options = [film for film in dict.fromkeys([*match.candidates, *namesakes]) if film != match.film]
    offers = [
        Offer(f"{command} #{film.id}", " · ".join(filter(None, [film.label, film.directors.split("|")[0]])))
        for film in (options if match.is_own else [match.film, *options])
    ]
    offers.append(Offer(f"{command} new", "a film of its own"))
    if any_film:
        offers.append(Offer(f"{command} ", "then name the right film"))
    return Offers(str(match), tuple(offers))


def _correct(context: Context, match: MatchedRow | None, title: str) -> Reply:
    from filmkin_core.sources.matching.doubts import correct_match

    if match is None:
        raise FilmkinError('Give a number from /matches and then the right film or "new", as in /matches 3 heat 1995.')
    if title.casefold() == "new":
        film, outcome = None, "a film of its own"
    else:
        row = arguments.unmerged_film(context, title)
        film, outcome = context.id_of(row), context.label(row)
    correct_match(context.db, context.shelf.person, match.number, film)
    return Reply(f"{match.written.title} is now {outcome}.", offers=(Offer("/undo"),))


def merge(context: Context, text: str) -> Reply:
    from filmkin_core.sources.matching.doubts import merge_films

    context.require_account()
    film, target = _two_films(context, text)
    merge_films(context.db, context.shelf.person, *context.ids([film, target]))
    context.focus = context.id_of(target)
    return Reply(
        f"Merged {context.label(film)} into {context.label(target)}.",
        notes=("This holds for your account alone, and for your later imports.",),
        offers=(Offer("/undo"),),
    )


def _two_films(context: Context, text: str) -> tuple[int, int]:
    """A title may have "into" in it, so each one is tried. Of namesakes, the first film is the user's own."""
    error = FilmkinError("Name two films, as in /merge culpa mia 2023 into my fault 2023, or /merge 2 into 1.")
    for gap in list(_INTO.finditer(text))[:_MOST_INTOS]:
        first, second = text[: gap.start()], arguments.split_first(text[gap.end() :])[1]
        try:
            film = max(_called(context, first), key=lambda row: (context.record(row).added, context.record(row).seen))
            return film, next((row for row in _called(context, second) if row != film), film)
        except arguments.NoSuchFilm as missing:
            error = FilmkinError(str(missing))
    raise error


def _called(context: Context, text: str) -> list[int]:
    """The rows of the film that is usually meant, and then of the others with exactly that name."""
    usual, titles = arguments.likeliest_film(context, text), context.model.catalogue.titles
    namesakes = [] if text.isdecimal() else context.model.search.find(text).films
    return [usual, *(int(row) for row in namesakes if fold(text) in (fold(titles[row]), fold(context.label(row))))]
