"""Age ratings, from several countries and eras, on one scale: the youngest age that each one suits."""

import re

from filmkin_core.text.words import fold

NOT_RATED = "Not Rated"
OLD_CERTIFICATES = ("Approved", "Passed")  # which nearly every American film had before 1968
G, PG, PG_13, R, NC_17 = 0, 7, 13, 17, 18
_AGES = {
    **dict.fromkeys(["G", "U", "TV-G", "TV-Y"], G),
    **dict.fromkeys(["PG", "GP", "M/PG", "TV-PG", "TV-Y7", "TV-Y7-FV"], PG),
    **dict.fromkeys(["12A", "UA"], 12),
    # M is America's PG of 1968 to 1970, when there was no PG-13, and is for teenagers in Australia.
    **dict.fromkeys(["PG-13", "M"], PG_13),
    "TV-14": 14,
    **dict.fromkeys(["R", "TV-MA"], R),
    **dict.fromkeys(["NC-17", "X"], NC_17),
}
_BANDS = (range(PG), range(PG, 12), range(12, 15), range(15, NC_17), range(NC_17, NC_17 + 1))
_NAMED_BY_AGE = re.compile(r"[a-z]{0,3}(\d\d?)[a-z]?")  # 15, 16+, FSK 12, MA15+, 14A


def _key(rating: str) -> str:
    return fold(rating).replace(" ", "")


_SPELLINGS = {_key(rating): rating for rating in _AGES} | dict.fromkeys(["nr", "ur", "notrated", "unrated"], NOT_RATED)


def usual_spelling(rating: str) -> str:
    return _SPELLINGS.get(_key(rating), rating)


def youngest_age(rating: str) -> int | None:
    """None if it does not tell. The old certificates do not."""
    if (spelt := usual_spelling(rating)) in _AGES:
        return _AGES[spelt]
    named = _NAMED_BY_AGE.fullmatch(_key(rating))
    return min(int(named[1]), NC_17) if named else None


def band(age: int) -> range:
    """The ages of the ratings that amount to the same American one: 12A is a PG-13, and 15 an R."""
    return next(ages for ages in _BANDS if age in ages)
