"""The names of studios: the famous ones as people type them, and what is left of any name without its legal dress."""

import re
from typing import NamedTuple

from filmkin_core.text.english import table
from filmkin_core.text.words import fold

# Name | what can only mean it | what needs a sign, as in "hammer horror" | how its companies' names begin
_FAMOUS = table("""
A24 | a24 | | a24
Aardman | aardman | | aardman
Amblin | amblin | | amblin
Annapurna | | annapurna | annapurna
BBC | | bbc | bbc, british broadcasting
Blumhouse | blumhouse | | blumhouse
Cannon | golan globus | cannon | cannon group, cannon films, golan globus
Cartoon Saloon | cartoon saloon | | cartoon saloon
Columbia | | columbia | columbia pictures, columbia films
DC | dceu, dc comics | dc | dc comics, dc entertainment, dc films, dc studios
Disney | disney, walt disney | | disney, disneytoon, disneynature, walt disney
DreamWorks | dreamworks | | dreamworks
Ealing | | ealing | ealing
Fox | 20th century fox, twentieth century fox, 20th century studios | |
    20th century, twentieth century, fox 2000, fox film
Hammer | | hammer | hammer film, hammer films
Illumination | | illumination | illumination
Laika | | laika | laika
Lionsgate | lionsgate, lions gate | | lionsgate, lions gate
Lucasfilm | lucasfilm | | lucasfilm
Marvel | mcu | marvel | marvel
MGM | mgm, metro goldwyn mayer | | mgm, metro goldwyn
Miramax | miramax | | miramax
New Line | new line cinema | new line | new line
Paramount | | paramount | paramount
Pixar | pixar, disney pixar | | pixar
RKO | rko | | rko
Searchlight | fox searchlight | searchlight | searchlight pictures, fox searchlight
Shaw Brothers | shaw brothers, shaw bros | | shaw brothers
Sony | | sony | sony
Studio Ghibli | ghibli, studio ghibli | | ghibli
Toho | toho | | toho
Touchstone | | touchstone | touchstone
Troma | troma | | troma
Universal | | universal | universal pictures, universal international, universal studios, universal film
Warner Bros. | warner bros, warner brothers | warner | warner bros, warner brothers, warner animation
Working Title | | working title | working title
""")
OPENINGS = ("", "the ", "studio ")  # that a company's name may have
_OPENING = re.compile(r"^(?:the |studio )")
_ENDINGS = re.compile(
    r"(?: (?:pictures?|films?|studios?|productions?|entertainment|animations?|features|cinema|media|international"
    r"|releasing|distribution|group|company|co|corporation|corp|inc|ltd|llc))+$"
)


class Studio(NamedTuple):
    name: str
    beginnings: tuple[str, ...]  # of its companies' folded names

    def owns(self, company: str) -> bool:
        return f"{_OPENING.sub('', fold(company))} ".startswith(tuple(f"{each} " for each in self.beginnings))


STUDIOS: dict[str, Studio] = {}  # by what people type
ALSO_WORDS: set[str] = set()  # those of its keys that have other meanings
for (_name,), _sure, _unsure, _beginnings in _FAMOUS:
    STUDIOS |= dict.fromkeys([*_sure, *_unsure], Studio(_name, tuple(_beginnings)))
    ALSO_WORDS.update(_unsure)
_BY_FIRST_WORD = {each.split()[0]: studio for studio in STUDIOS.values() for each in studio.beginnings}


def bare_name(company: str) -> str:
    """Folded. `The Weinstein Company` gives weinstein."""
    return _ENDINGS.sub("", _OPENING.sub("", fold(company.partition(" (")[0])))


def studio_key(company: str) -> str:
    """Equal for the names that sources give to one studio."""
    bare = bare_name(company)
    famous = STUDIOS.get(bare) or _BY_FIRST_WORD.get(bare.partition(" ")[0])
    return famous.name if famous and (bare in STUDIOS or famous.owns(company)) else bare.replace(" ", "")
