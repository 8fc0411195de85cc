"""A line about the film itself, for when there is little or nothing personal to say."""

import textwrap

from filmkin_core.catalogue import Film
from filmkin_core.text.aspects import sentences
from filmkin_core.text.phrases import listing, sentence

_TWO_ROWS = 140  # characters that wrap into two rows of a list at 80 columns
_SHORTEST_STORY = 60  # a first sentence that is shorter only sets the scene
_NAMED = 2  # genres, and actors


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
    genres, actors = (listing(names.split("|")[:_NAMED]) for names in (film.genres.lower(), film.cast))
    facts = ", ".join(filter(None, [genres, actors and f"with {actors}"]))
    return sentence(facts or "the library knows little about it")
