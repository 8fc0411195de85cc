"""Completes the title or name that a message ends with."""

import re

from filmkin_core.query.names import NameRecogniser
from filmkin_core.text.words import fold

_SHORTEST = 2  # letters
_FILM_CUE = re.compile(r"\b(?:like|similar to|loved|liked)\s+", re.IGNORECASE)
_PERSON_CUE = re.compile(r"\b(?:with|by|starring|featuring)\s+", re.IGNORECASE)
_ANOTHER = re.compile(r"(?:\band|\bor|,)\s+", re.IGNORECASE)


def complete(names: NameRecogniser, text: str, limit: int) -> list[str]:
    """Tries the whole text, and then what follows each "like", "with" or "and" in turn."""
    cues = sorted(
        {found.end(): cue for cue in (_FILM_CUE, _PERSON_CUE, _ANOTHER) for found in cue.finditer(text)}.items()
    )
    films = people = True
    for start, cue in [(0, _ANOTHER), *cues[-4:]]:
        if cue is not _ANOTHER:
            films, people = cue is _FILM_CUE, cue is _PERSON_CUE
        if endings := _endings(names, text[start:], films, people, limit):
            return [text[:start] + ending for ending in endings]
    return []


def _endings(names: NameRecogniser, typed: str, films: bool, people: bool, limit: int) -> list[str]:
    if len(fold(typed)) < _SHORTEST:
        return []
    catalogue, start = names.catalogue, f" {fold(typed)}{' ' * typed[-1].isspace()}"
    found = []
    for film in names.titles.starting(typed, limit) if films else ():
        found.append((names.share(film), catalogue.titles[film], catalogue.label(film)))
    for person in names.people.starting(typed, limit) if people else ():
        found.append((person.renown / 8, person.name, person.name))
    found.sort(reverse=True)
    fitting = [text for _, name, text in found if " " not in start[1:] or start in f" {fold(name)} "]
    return list(dict.fromkeys(fitting))[:limit]
