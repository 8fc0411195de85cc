"""Reading a command's arguments: which film, and how many stars."""

import re

from filmkin_core.chat import namesakes
from filmkin_core.chat.company import asker
from filmkin_core.chat.context import Context
from filmkin_core.chat.namesakes import RecordTest
from filmkin_core.errors import FilmkinError
from filmkin_core.query.interpret import LONGEST_MESSAGE
from filmkin_core.records import Entry
from filmkin_core.replies import Offer
from filmkin_core.text.numbers import ORDINALS
from filmkin_core.text.stars import typed_stars
from filmkin_core.text.words import fold

QUOTED = re.compile(r"""["“](.+?)["”](?:\s+\(?((?:18|19|20)\d\d)\b(?![-/.]\d)\)?)?\s*(.*)""", re.DOTALL)
_PLACE = re.compile(rf"the ({'|'.join(ORDINALS)})(?: one| film| movie)?|(?:number|no\.?|#)? ?([0-9]{{1,2}})")
_THAT = re.compile(r"it|(?:that|this)(?: one| film| movie)?")
_THE_FILM = re.compile(r"^the (?:film|movie) | (?:the )?(?:film|movie)$", re.IGNORECASE)
LONGEST_TITLE = 16  # words
COMPLETIONS = 6


class NoSuchFilm(FilmkinError):
    """Carries what the user may have meant."""

    def __init__(self, message: str, near: list[int], title: str, addable: bool = True) -> None:
        super().__init__(message)
        self.near = near  # rows
        self.title = title
        self.addable = addable


def stars(text: str) -> float:
    return valid_stars(typed_stars(text), text[:20])


def valid_stars(value: float | None, typed: str = "") -> float:
    if value is None or not 0.5 <= value <= 5 or value * 2 % 1:
        raise FilmkinError(f"A rating is 0.5 to 5 stars in half steps, and {typed or f'{value:g}'} is not.")
    return value


def is_reference(text: str) -> bool:
    """Whether it is a number in a list, an #id or "that", rather than a title."""
    return bool(re.fullmatch(r"\d{1,2}|#\d+|that|this", text, re.ASCII | re.IGNORECASE))


def _reference(context: Context, text: str, exact: bool = True) -> int | None:
    """The id meant by a list number, #id or "that". None when the text is a title."""
    if text.casefold() in ("", "that", "this"):
        if context.focus is None or (exact and not text):
            raise FilmkinError("Say which film, by its title or its number in a list.")
        return context.focus
    if re.fullmatch(r"#\d{1,9}", text, re.ASCII):
        return int(text[1:])
    if re.fullmatch(r"\d{1,3}", text, re.ASCII):
        if 0 < int(text) <= len(context.listed):
            return context.listed[int(text) - 1]
        if len(text) < 3:
            there = f"the list has {len(context.listed)}" if context.listed else "nothing has been listed yet"
            raise FilmkinError(f"There is no film {text}: {there} (a title that is a number needs quotes).")
    return None


def listed_viewing(context: Context, text: str) -> Entry | None:
    """The viewing on the row of the diary whose number starts the text."""
    number = re.match(r"\d{1,3}(?=\s|$)", text, re.ASCII)
    return context.viewings[int(number[0]) - 1] if number and 0 < int(number[0]) <= len(context.viewings) else None


def spoken_reference(context: Context, text: str) -> str | None:
    """ "The second one" as "2", and "it" as "that", where they can refer to anything. "It" is a title."""
    if context.listed and (place := _PLACE.fullmatch(text.casefold())):
        return place[2] or str(ORDINALS.index(place[1]) + 1)
    return "that" if context.focus is not None and text != "It" and _THAT.fullmatch(text.casefold()) else None


def bare_title(text: str) -> str:
    """Heat, for "the film Heat" or "Heat the movie"."""
    return _THE_FILM.sub("", text)


def word_ends(text: str) -> list[int]:
    """Each place at which a title that starts the text may end."""
    return [word.end() for word in re.finditer(r"\S+", text)][:LONGEST_TITLE]


def completed_films(context: Context, start: str) -> list[str]:
    """The labels of the best-known films whose titles are being typed."""
    search = context.model.search
    found = (search.find(title) for title in search.complete(start, COMPLETIONS))
    return list(dict.fromkeys(context.label(each.films[0]) for each in found if each.exact))


def _unquoted(text: str) -> str:
    return re.sub('["“”]', "", text).strip()[:LONGEST_MESSAGE]


def _named(context: Context, text: str) -> tuple[list[int], bool]:
    found = context.model.search.find(_unquoted(text))
    return [int(row) for row in found.films], found.exact


def film(context: Context, text: str, exact: bool = True, having: RecordTest | None = None) -> int:
    """The row of a film, or of the one that the user has merged it into. Every write finds its film here.

    A write needs the exact title, so that a slip never marks the wrong film, and never guesses among namesakes.
    One that changes what is there passes `having`, as a namesake whose record has nothing to change is not meant.
    """
    return _merged(context, unmerged_film(context, text, exact, having))


def unmerged_film(context: Context, text: str, exact: bool = True, having: RecordTest | None = None) -> int:
    row = likeliest_film(context, text, exact)
    if not exact or _reference(context, text) is not None:
        return row
    return namesakes.meant(context, _unquoted(text), having)


def film_to_read(context: Context, text: str) -> int:
    """By its exact title, but without a question about namesakes."""
    return _merged(context, likeliest_film(context, text))


def likeliest_film(context: Context, text: str, exact: bool = True) -> int:
    if (given := _reference(context, text, exact)) is not None:
        if not (rows := context.rows([given])):
            raise FilmkinError("That film is not in the library.")
        return rows[0]
    rows, is_exact = _named(context, text)
    if not rows or (exact and not is_exact):
        title = text.strip('"“”')
        raise NoSuchFilm(f"The library has no film called {title[:80]!r}.", rows[:3], title)
    titles, listed = context.model.catalogue.titles, context.rows(context.listed)
    years = context.model.catalogue.year
    dated = str(years[rows[0]]) in text
    return next((row for row in rows if not dated and row in listed and titles[row] == titles[rows[0]]), rows[0])


def is_surely_a_title(context: Context, text: str) -> bool:
    """Rules out words that are only by chance a film's title, as in "not interested in war" and "I saw a movie"."""
    row, search = film_to_read(context, text), context.model.search
    if row in context.rows(context.listed) or (not text.islower() and search.titles.is_known(row)):
        return True
    named = search.answer(text, asker(context), None, 1, context.meaning).named
    return row in named and (" " in text or search.titles.is_famous(row))


def _merged(context: Context, row: int) -> int:
    target = context.merges.get(context.id_of(row))
    return next(iter(context.rows([target])), row) if target else row


def film_and_rest(context: Context, text: str, having: RecordTest | None = None) -> tuple[int, str]:
    """A film followed by stars or words. A bare title must be followed by its year or stars, to show where it ends."""
    if quoted := QUOTED.fullmatch(text):
        return film(context, f'"{quoted[1]}" {quoted[2] or ""}'.strip(), having=having), quoted[3]
    unmarked = None  # the longest title that the text starts with, if nothing shows that it ends there
    for end in reversed(word_ends(text)):
        title, rest = text[:end], text[end:].strip()
        if is_reference(title) or re.fullmatch(r"\d{3}", title):
            break
        if context.model.search.titles.has(_unquoted(title)) and _named(context, title)[1]:
            word = split_first(rest)[0]
            ended = word in ("", "-") or typed_stars(word) is not None or re.search(r"\s\(?\d{4}\)?:?$", title)
            if ended and not is_sequel(context, title, word):
                return film(context, title, having=having), rest
            unmarked = title
            break
    first, rest = split_first(text)
    if _reference(context, first) is not None or re.fullmatch(r"\d{3}", first):
        return film(context, first, having=having), rest
    if unmarked:
        message = "Put the title in quotes, or stars after it, to show where it ends."
        raise NoSuchFilm(message, _named(context, unmarked)[0][:1], unmarked, addable=False)
    title = re.split(r"\s(?:[0-5](?:[.,]5)?|-)(?:\s|$)", text)[0]
    raise NoSuchFilm(f"The library has no film called {title[:80]!r}.", _named(context, title)[0][:3], title)


def is_sequel(context: Context, title: str, word: str) -> bool:
    """Whether a number after a title may be part of a longer one, as in Terminator 2: Judgment Day."""
    rows = _named(context, f"{title} {word}")[0] if word in ("2", "3", "4", "5") else []
    return any(f"{fold(title)} {word} " in f"{fold(context.model.catalogue.titles[row])} " for row in rows)


def split_first(text: str) -> tuple[str, str]:
    first, rest, *_ = [*text.split(maxsplit=1), "", ""]
    return first, rest


def near_misses(context: Context, error: NoSuchFilm, message: str) -> tuple[Offer, ...]:
    """The same message about each film that may have been meant, and a way to add the film."""
    catalogue = context.model.catalogue
    command, arguments = split_first(message)
    if not error.title:
        return ()
    before, _, after = arguments.partition(error.title)
    retries = [
        Offer(f'{command} "{catalogue.titles[row]}" {catalogue.year[row] or ""}'.strip() + after.lstrip('"”'))
        for row in error.near
        if not before.strip('"“')
    ]
    if error.addable:
        retries.append(Offer(f"/add {error.title[:80]}", "add it to the library"))
    return tuple(retries)
