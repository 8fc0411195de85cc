"""A film's line in a list: its predicted stars and the reason, or a blurb where there is little personal to say."""

import textwrap

import numpy as np

from filmkin_core.catalogue import Film
from filmkin_core.chat.viewer import Viewer
from filmkin_core.recommender.taste import Rows
from filmkin_core.records import Record
from filmkin_core.replies import FilmLine
from filmkin_core.store import films as stored
from filmkin_core.text.aspects import sentences
from filmkin_core.text.phrases import format_list, sentence

_TWO_ROWS = 140  # characters that wrap into two rows of a list at 80 columns
_SHORTEST_STORY = 60  # a first sentence that is shorter only sets the scene
_NAMED = 2  # genres, and actors


def film_lines(viewer: Viewer, rows: Rows, reasons: bool) -> tuple[FilmLine, ...]:
    if not len(rows):
        return ()
    rows, ids = np.asarray(rows, np.int32), viewer.ids(rows)
    facts, movie_ids = stored.films(viewer.db, ids), stored.movie_ids(viewer.db, ids)
    predictions = viewer.taste.predict(rows)
    explained = dict(zip(ids, viewer.taste.explain(rows), strict=True)) if reasons else {}
    whys = {film: each.reason for film, each in explained.items()}
    general = {film for film, each in explained.items() if each.is_general}
    return tuple(
        FilmLine(
            id=film,
            movie_id=movie_ids[film],
            title=facts[film].title,
            year=facts[film].year,
            directors=", ".join(facts[film].directors.split("|")[:2]),
            predicted=float(predictions.stars[place]),
            low=float(predictions.low[place]),
            high=float(predictions.high[place]),
            fallback=bool(predictions.fallback[place]),
            record=viewer.records.get(film, Record()),
            why=whys.get(film, ""),
            blurb=blurb(facts[film], after=whys[film]) if film in general else "",
            person=explained[film].person if reasons else None,
        )
        for place, film in enumerate(ids)
        if film in facts  # an undone import can remove a film before the next build
    )


def blurb(film: Film, after: str = "") -> str:
    """The start of its story, or else its genres and stars. With the words that it comes after, it fills two rows."""
    return _story(film.overview, max(_TWO_ROWS - len(after), _SHORTEST_STORY)) or _facts(film)


def _story(overview: str, room: int) -> str:
    story = ""
    for each in sentences(overview):
        if len(story := f"{story} {each.strip()}".strip()) >= _SHORTEST_STORY:
            break
    if len(story) <= room:
        return sentence(" ".join(story.split()))
    start = textwrap.shorten(story, room, placeholder="…", break_on_hyphens=False).rstrip("…,;:-–— ")
    return start and f"{start}…"


def _facts(film: Film) -> str:
    """Such as "Crime and drama, with Al Pacino and Robert De Niro"."""
    genres, actors = (format_list(names.split("|")[:_NAMED]) for names in (film.genres.lower(), film.cast))
    facts = ", ".join(filter(None, [genres, actors and f"with {actors}"]))
    return sentence(facts or "the library knows little about it")
