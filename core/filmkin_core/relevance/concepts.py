"""What a description asks for, as concepts that the word indexes can look up."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from filmkin_core.text.english import NEGATIONS, word_set
from filmkin_core.text.lexicon import EVERYDAY, FILLERS, MOODS, STOP_WORDS
from filmkin_core.text.words import words

_LONGEST_MOOD = max(len(mood.split()) for mood in MOODS)
_MOOD_STARTS = {mood.split()[0] for mood in MOODS}
_SHORT = 6  # words
# Words about the asking, and not about the film.
_ASKING = FILLERS | word_set(
    """remember remembered remembering recall think thought believe guess sure saw seen watched scene scenes plot
    main character characters ago years year probably possibly might may seemed seems vaguely help anyone anybody
    name called title edit tomt solved appreciate appreciated advance sorry similar enjoy enjoyed liked loved favorite
    favourite favorites favourites fan recently lately preferably prefer example examples etc eg basically definitely
    part point shows shown seem gets goes go after before because either youve theyre hes shes id ive couldnt cant
    able way well etcetera specific specifically particular particularly details detail trying tried try"""
)
_OCCASION = re.compile(
    r"(?i)\b(?:for|on|after) (?:an?|my|our|this) (?:\S+ ){0,3}?"
    r"(?:\w*day|night|evening|afternoon|morning|week(?:end)?)\b"
)


class Concept(NamedTuple):
    kind: Literal["word", "pair", "mood"]
    text: str
    phrases: list[str]  # of one or two words, any of which is evidence of it


def without_occasion(description: str) -> str:
    """Beside a mood, "for a rainy Sunday" tells of the viewer and not of the film."""
    rest = _OCCASION.sub(lambda occasion: occasion[0] if _moods(words(occasion[0])) else "", description).strip()
    return rest if rest != description and _moods(words(rest)) else description


def concepts(description: str) -> list[Concept]:
    """The lexicon's moods, each word that tells of a film, and each pair of such words in a row."""
    typed = words(description)
    telling = [(place, word) for place, word in enumerate(typed) if word not in STOP_WORDS]
    moods = dict.fromkeys(_moods(typed))
    # A date night is not about night, and nor, in a few words, is "something light" about light.
    figurative = (mood for mood in moods if " " in mood or (mood in EVERYDAY and len(typed) <= _SHORT))
    idle = _ASKING.union(*map(str.split, figurative))
    singles = dict.fromkeys(word for _, word in telling if word not in idle and len(word) > 1)
    pairs = dict.fromkeys(
        f"{first} {second}"
        for (place, first), (next_place, second) in pairwise(telling)
        if next_place - place <= 2 and not _ASKING.issuperset([first, second])  # one stop word may come between
    )
    return [
        *(Concept("mood", mood, MOODS[mood][0]) for mood in moods),
        *(Concept("word", word, [word]) for word in singles),
        *(Concept("pair", pair, [pair]) for pair in pairs),
    ]


def _moods(typed: list[str]) -> list[str]:
    """The longest at each place, unless it is denied or is a word of asking, as "think" is in a paragraph."""
    moods, place = [], 0
    while place < len(typed):
        longest = _LONGEST_MOOD if typed[place] in _MOOD_STARTS else 0
        phrases = (" ".join(typed[place : place + size]) for size in range(longest, 0, -1))
        mood = next((phrase for phrase in phrases if phrase in MOODS), "")
        incidental = mood in _ASKING and typed[place - 1 : place] not in (["me"], ["you"], ["us"])
        if mood and not incidental and NEGATIONS.isdisjoint(typed[place - 1 : place]):
            moods.append(mood)
        place += len(mood.split()) or 1
    return moods
