"""Decides what each mention in a message is there for, and keeps the rest as its description."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from filmkin_core.query import cues, limits
from filmkin_core.query.ages import names_young_viewers
from filmkin_core.query.films import films
from filmkin_core.query.message import PAUSE, STOP, Mention, Message
from filmkin_core.query.names import NameRecogniser
from filmkin_core.request import Filter, Request
from filmkin_core.text.lexicon import COMPARATIVES

Stance = Enum("Stance", "REQUIRED WISHED REFUSED WAIVED TOLD")  # what is told is only part of a story
SHORT, _CHATTY, _FEW = 14, 40, 3  # words: in a short message, in one of chatter, and loose in a plain one


class Parse(NamedTuple):
    request: Request
    mentions: list[Mention]
    loose: list[str]
    waived: list[Filter | int | str]  # after "I don't mind" or "forget"
    notes: list[str]  # on what the library lacks


def parse(names: NameRecogniser, text: str, listed: Sequence[int] = (), recalling: bool = False) -> Parse:
    """`listed` are the films that numbers and comparatives refer to."""
    message = Message(text)
    size, titles = sum(map(bool, message.letters)), list(films(names, message, listed))
    narration = len(cues.NARRATION.findall(folded := message.span()))
    browsing = len(cues.BROWSING.findall(folded)) + 2 * len(cues.ASKING.findall(folded))
    story = narration > 2 * browsing + size / _CHATTY and len(message.loose()) > 2 and not cues.REQUIRING.search(folded)
    story = story and not names_young_viewers(message, short=size <= SHORT)
    recalling = recalling or story or 2 * len(cues.REMEMBERING.findall(folded)) > browsing
    than = [each.value for each in titles if isinstance(each.value, int)] or list(listed)
    mentions = [limits.as_director(names, message, each) for each in titles]
    mentions += limits.find(names, message, than, recalling, short=size <= SHORT and not narration)
    mentions.sort(key=lambda each: each.start)
    counts = [] if recalling else list(message.find(cues.COUNT))
    bests = [] if recalling or size > SHORT else list(message.find(cues.BEST))
    cuts = [message.take(start, stop) for start, stop, _ in counts + bests]
    subjects = [each.start for each in mentions if each.kind in ("film", "genre")] or [0]
    chatty = size <= _CHATTY and not message.loose() and not (titles and STOP in message.words[:-1])
    plain = chatty or (size <= SHORT and len(message.loose()) <= _FEW)
    plain &= STOP not in message.words[subjects[0] : subjects[-1]]  # then its mentions are all requirements
    plain &= len(re.findall(r"\(\d{4}\)", text)) <= len(titles)  # unless some are the title of a film that is not here
    taken: dict[Stance, list[Filter | int | str]] = {stance: [] for stance in Stance}
    for group in _lists(message, mentions):
        stance, start, stop = _stance(message, group, plain, recalling)
        taken[stance] += _values(message, group, stance)
        if stance in (Stance.REFUSED, Stance.WAIVED) or (stance is Stance.REQUIRED and group[0].kind != "genre"):
            cuts.append(message.take(start, stop))
    wished, refused = dict.fromkeys(taken[Stance.WISHED]), dict.fromkeys(taken[Stance.REFUSED])
    required = [each for each in dict.fromkeys(taken[Stance.REQUIRED]) if each not in refused]
    required += [each.negation() for each in refused if isinstance(each, Filter)]
    liked = tuple(each for each in required if isinstance(each, int))
    description = message.without(cuts) if message.loose() or wished or taken[Stance.TOLD] else ""
    named = plain and not (description or cues.LIKING.search(folded))
    request = Request(
        named=liked if named else (),
        like=() if named else liked,
        unlike=tuple(each for each in refused if isinstance(each, int)),
        filters=tuple(each for each in required if isinstance(each, Filter)),
        wishes=tuple(each for each in wished if isinstance(each, Filter)),
        description=" ".join(COMPARATIVES.get(word, word) for word in description.split()) if plain else description,
        avoided=tuple(each for each in refused if isinstance(each, str)),
        best=bool(bests),
        recalling=recalling,
        count=cues.NUMBERS[counts[0][2][1]] if counts else None,
    )
    return Parse(request, mentions, message.loose(), taken[Stance.WAIVED], list(dict.fromkeys(message.notes)))


def _lists(message: Message, mentions: list[Mention]) -> list[list[Mention]]:
    """Mentions that are listed together share a stance: "no horror, war or sad films"."""
    groups = [[each] for each in mentions[:1]]
    for last, each in pairwise(mentions):
        link, after = message.span(last.stop, each.start), message.span(each.stop, each.stop + cues.FAR)
        alike = last.kind == each.kind or ("or" in link and "words" in (last.kind, each.kind))
        listing = link != PAUSE or each.kind == "film" or re.match("[_, ]*(?:or|and) _", after)
        groups.append([*groups.pop(), each] if alike and listing and cues.LINK.fullmatch(link) else [each])
    return groups


def _stance(message: Message, group: list[Mention], plain: bool, recalling: bool) -> tuple[Stance, int, int]:
    """With where the list starts and stops, counting any words that refuse or waive it."""
    start, stop, film = group[0].start, group[-1].stop, group[0].kind == "film"
    sentence = message.span(start - cues.FAR, start).rpartition(STOP)[2].strip()
    clause, after = re.split(r",|\b(?:but|so|and (?:i|it|we))\b", sentence)[-1], message.span(stop, stop + cues.FAR)
    aside = not plain and cues.ASIDE.search(sentence if group[0].kind != "runtime" else clause)
    for stance, (leading, trailing) in {Stance.WAIVED: cues.WAIVING, Stance.REFUSED: cues.REFUSING}.items():
        lead, trail = (found[0].split() if found else [] for found in (leading.search(sentence), trailing.match(after)))
        if lead or trail:
            told = not film and (recalling or (aside and not {"not", "isnt", "wasnt", "less"}.isdisjoint(lead)))
            return Stance.TOLD if told else stance, start - len(lead), stop + len(trail)
    if group[0].kind == "age" and group[0].explicit:
        return _stance_on_age(group[0], clause, recalling), start, stop
    hedged = recalling or _is_hedged(group[0], clause, after)
    stated = cues.DEMAND.search(clause) or (group[0].explicit and not aside) or (group[0].kind == "genre" and not start)
    demanded = stated or (plain and not cues.PLOT.search(clause))
    required = film or (demanded and not hedged and all(each.kind != "words" for each in group))
    return Stance.REQUIRED if required else Stance.WISHED, start, stop


def _stance_on_age(mention: Mention, clause: str, recalling: bool) -> Stance:
    """It errs on the safe side: a child must not get an adult's film because a message was chatty or hedged."""
    if recalling or cues.VIEWED.search(clause):
        return Stance.WISHED
    is_for_older_viewers = isinstance(mention.value, Filter) and mention.value.refused
    return Stance.REFUSED if is_for_older_viewers and cues.DENIAL.search(clause) else Stance.REQUIRED


def _is_hedged(mention: Mention, clause: str, after: str) -> bool:
    """In "under 2 hours, maybe a comedy" the doubt is about what follows. "Like Pixar" is not only Pixar."""
    leading, trailing = cues.LIKENING
    if cues.HEDGE.search(clause) or (mention.kind == "studio" and (leading.search(clause) or trailing.match(after))):
        return True
    hedge = cues.HEDGE.match(rest := after.lstrip(", "))
    goes_on = hedge and after.startswith(PAUSE) and rest[hedge.end() :].strip()[:1] not in ("", STOP, PAUSE)
    return bool(hedge) and not (mention.explicit and goes_on)


def _values(message: Message, group: list[Mention], stance: Stance) -> list[Filter | int | str]:
    """One of a list of filters will do after "or", or where few films are all of it: "80s and 90s"."""
    found = [each.value for each in group if isinstance(each.value, Filter)]
    exclusive = group[0].kind in ("genre", "year", "origin") and not any(each.explicit for each in group[1:])
    exclusive |= group[0].kind == "studio"
    either = exclusive or len(found) > 2 or "or" in message.words[group[0].stop : group[-1].start]
    wanted = stance in (Stance.REQUIRED, Stance.WISHED) and len(found) == len(group)
    return [reduce(Filter.either, found)] if either and wanted else [each.value for each in group]
