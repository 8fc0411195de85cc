"""Completes the title or name that a message ends with."""

import re

from filmkin_core.query.names import NameRecogniser
from filmkin_core.text.words import fold

_CUE = re.compile(r"(?i)^|(?:\b(?:(?P<film>liked?|similar to|loved)|(?P<person>with|by|starring)|and|or)|,)\s+")


def complete(names: NameRecogniser, text: str, limit: int) -> list[str]:
    """Tries the whole text, and then what follows each of the last few "like", "with" or "and" in turn."""
    whole, *cues = _CUE.finditer(text)
    for cue in [whole, *cues[-4:]]:
        typed, catalogue = text[cue.end() :], names.catalogue
        if len(fold(typed)) < 2:
            break
        films = [] if cue["person"] else names.titles.starting(typed, limit)
        people = [] if cue["film"] else names.people.starting(typed, limit)
        found = [(names.titles.share(film), catalogue.titles[film], catalogue.label(film)) for film in films]
        found += [(person.renown / 8, person.name, person.name) for person in people]
        start = fold(typed) + (" " if typed[-1].isspace() else "")
        fitting = [end for _, name, end in sorted(found, reverse=True) if " " not in start or start in f"{fold(name)} "]
        if fitting:
            return [text[: cue.end()] + end for end in dict.fromkeys(fitting)][:limit]
    return []
