"""Finds the awards that a message asks for. Where the library cannot tell, the words stay in the description."""

import re
from collections.abc import Iterator

from filmkin_core.catalogue import Catalogue
from filmkin_core.query import cues
from filmkin_core.query.message import Mention, Message
from filmkin_core.retrieval.release_filters import awarded, prize_columns
from filmkin_core.text import numbers
from filmkin_core.text.facts.awards import ANY_AWARD, BEST_PICTURE, OSCAR, PRIZES

_CATEGORY = (
    "best (?:director|(?:supporting )?act(?:or|ress)|cinematography|(?:original |adapted )?(?:screenplay|score|song)"
    "|(?:animated|documentary|foreign(?: language)?|international) (?:feature|film))"
)
_PRIZE = f"(?:{'|'.join(PRIZES.values())}|{_CATEGORY})"
_PRIZES = f"{_PRIZE}(?: (?:for )?{_PRIZE})?"  # "the Oscar for best picture"
_SEVERAL = {"multiple": 2, "several": 3, "many": 3, "lots of": 3}
_HOW_MANY = rf"(?:(?:at least|(?P<above>more than|over)) )?(?P<count>\d\d?|{'|'.join([*numbers.NUMBERS, *_SEVERAL])})"
_HONOURED = "(?:won|win|wins|winners? of|(?:nominated|nominees?|up) for|with)"
_DENIED = "(?:never|didnt|hasnt|havent|wasnt|werent|(?:did|has|have|was|were) not)"
_AWARDS = (
    rf"(?:(?:{_DENIED}|has|have|was|were|been|even) )*{_HONOURED} "
    rf"(?:an? |the |any |{_HOW_MANY} (?:or more |plus )?)?{_PRIZES}"
    "(?: nominations?| noms?| wins?)?(?= [,._]|$|(?<!with oscar) )",  # "with Oscar Isaac"
    rf"{_PRIZES} (?:winn(?:ing|ers?)|nominated|nominees?|nominations?|noms?)(?! act(?:or|ress)| director)",
    f"(?:{PRIZES[OSCAR]})(?= movies| films)|^oscars$|{PRIZES[BEST_PICTURE]}|palme? d ?or",
)
_BUT_LOST = f"(?:, )?(?:but|and) (?:{_DENIED} (?:win|won)(?: it| one| any)?|lost)"
_SIGN = cues.cue(_PRIZE)
_OSCARS_FIRST = "The library may name only a film's highest award, so those with an Oscar nomination can be missing."
_CAVEATS = {OSCAR: "", ANY_AWARD: "", BEST_PICTURE: "The library may not mark every film that won Best Picture."}
_NO_CATEGORIES = "The library does not say what an Oscar was for, so these are from every category."


def award_mentions(catalogue: Catalogue, message: Message) -> Iterator[Mention]:
    if not _SIGN.search(message.span()):
        return
    for start, stop, found in message.find(cues.cue(*_AWARDS)):
        explicit = cues.is_sought(message, start) or message.word(start - 1) in ("that", "which")
        prize, won = _prize(found[0]), not re.search(r"\bnom|up for", found[0])
        is_known = _is_recorded(catalogue, prize, won)
        lacks_category = bool(re.search(_CATEGORY, found[0])) or (prize == BEST_PICTURE and not is_known)
        if lacks_category and prize_columns(catalogue, OSCAR, won=False):
            # The filter takes no words, so that they can favour the films whose reviews speak of the category.
            yield Mention(start, start, awarded(catalogue, OSCAR, won, caveat=_NO_CATEGORIES), explicit)
            yield Mention(*message.take(start, stop), found[0])
        elif is_known:
            caveat = _CAVEATS.get(prize, _OSCARS_FIRST)
            wanted = awarded(catalogue, prize, won, _least(found), caveat)
            is_denied = cues.cue(_DENIED).search(found[0])
            yield Mention(*message.take(start, stop), wanted.negation() if is_denied else wanted, explicit)
            if lost := cues.cue(_BUT_LOST).match(message.span(stop)):
                losers = awarded(catalogue, prize, won=True).negation()
                yield Mention(*message.take(stop, stop + len(lost[0].split())), losers, explicit)
        else:
            lacking = f"record of {prize} winners" if catalogue.awards.names else "awards"
            message.notes.append(f"The library has no {lacking}.")
            yield Mention(*message.take(start, stop), found[0])


def _is_recorded(catalogue: Catalogue, prize: str, won: bool) -> bool:
    """A library may mark the winners of Best Picture and not its other nominees."""
    nominees = prize_columns(catalogue, prize, won=False)
    if prize == BEST_PICTURE and not won:
        return nominees != prize_columns(catalogue, prize, won=True)
    return bool(nominees)


def _prize(phrase: str) -> str:
    """A category alone is an Oscar's."""
    return next((prize for prize, pattern in PRIZES.items() if cues.cue(pattern).search(phrase)), OSCAR)


def _least(found: re.Match[str]) -> int:
    count = _SEVERAL.get(found["count"]) or cues.NUMBERS.get(found["count"]) or 1
    return count + 1 if found["above"] else count
