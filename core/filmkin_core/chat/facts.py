"""What the library knows of one film, a sentence for each fact."""

from collections.abc import Callable
from typing import NamedTuple

from filmkin_core.catalogue import Film
from filmkin_core.replies import FilmLine
from filmkin_core.text.phrases import count, format_list, starred
from filmkin_core.text.words import fold

_CAST = 6  # the most that are named
_MINUTES_AN_HOUR = 60


class Subject(NamedTuple):
    """What a question is about."""

    film: Film
    line: FilmLine
    signed_in: bool
    person: str  # whom it names, if anyone


Telling = Callable[[Subject], str]


def unknowable(what: str) -> Telling:
    return lambda subject: f"Filmkin does not know {what.format(subject.film.label)}."


def _stating(wording: str, what: str, value: Callable[[Film], object]) -> Telling:
    def tell(subject: Subject) -> str:
        film = subject.film
        if known := value(film):
            return f"{film.label} {wording.format(known)}."
        return f"The library does not have the {what} of {film.label}."

    return tell


def _names(joined: str, most: int | None = None) -> str:
    return format_list(joined.split("|")[:most])


def _length(film: Film) -> str:
    hours, minutes = divmod(film.runtime or 0, _MINUTES_AN_HOUR)
    return f"{film.runtime} minutes ({hours} h {minutes:02})" if hours else count(minutes, "minute") if minutes else ""


director = _stating("was directed by {}", "director", lambda film: _names(film.directors))
writers = _stating("was written by {}", "writers", lambda film: _names(film.writers))
runtime = _stating("runs for {}", "length", _length)
year = _stating("came out in {}", "year", lambda film: film.year)
genres = _stating("is filed under {}", "genres", lambda film: _names(film.genres))
countries = _stating("is from {}", "country", lambda film: _names(film.countries))
languages = _stating("is in {}", "language", lambda film: _names(film.languages))
studios = _stating("comes from {}", "studio", lambda film: _names(film.studios))
age_rating = _stating("has the age rating {}", "age rating", lambda film: film.age_rating)
_stars = _stating("stars {}", "cast", lambda film: _names(film.cast, _CAST))


def cast(subject: Subject) -> str:
    film = subject.film
    for name in film.cast.split("|") if subject.person else ():
        if f" {fold(subject.person)} " in f" {fold(name)} ":
            return f"Yes, {name} is in {film.label}."
    return f"{_stars(subject)} The library does not list {subject.person} in it." if subject.person else _stars(subject)


def awards(subject: Subject) -> str:
    film = subject.film
    return f"{film.label}: {_names(film.awards)}." if film.awards else f"The library lists no awards for {film.label}."


def story(subject: Subject) -> str:
    film = subject.film
    return (
        f"{film.label}: {film.overview}" if film.overview else f"The library does not have the story of {film.label}."
    )


def reception(subject: Subject) -> str:
    film = subject.film
    if not film.average:
        return outlook(subject)
    votes = f" from {count(film.votes, 'vote')}" if film.votes else ""
    crowd = f"{film.label} averages {starred(film.average)} of 5{votes}."
    return f"{crowd} {_opinion(subject, 'it')}" if subject.signed_in else crowd


def outlook(subject: Subject) -> str:
    return _opinion(subject, subject.film.label)


def _opinion(subject: Subject, film: str) -> str:
    line = subject.line
    if line.record.rating:
        return f"You gave {film} {starred(line.record.rating)}."
    who = "You" if subject.signed_in else "A typical viewer"
    return f"{who} would probably give {film} about ★ {line.predicted:.1f}, between {line.low:.1f} and {line.high:.1f}."


def watchlist(subject: Subject) -> str:
    if not subject.signed_in:
        return f"Without an account, Filmkin has no record of you and {subject.film.label}."
    return f"{subject.film.label} is {'on' if subject.line.record.watchlist else 'not on'} your watchlist."
