"""Decides what each mention in a message is there for, and keeps the rest as its description."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import reduce
from typing import NamedTuple

from filmkin_core.query import cues, films, limits
from filmkin_core.query.message import PAUSE, STOP, Mention, Message
from filmkin_core.query.names import NameRecogniser
from filmkin_core.request import Filter, Request
from filmkin_core.text.lexicon import COMPARATIVES

Stance = Enum("Stance", "REQUIRED WISHED REFUSED WAIVED TOLD")  # what is told is only part of a story
SHORT, _CHATTY, _FEW = 14, 40, 3  # words: in a short message, in one that may be mostly chatter, and loose in either
_LINK = re.compile(r"(?:(?:,|or|and|nor|an?|the|any|anything|movies|films|like) ?)+")


class Parse(NamedTuple):
    request: Request
    mentions: list[Mention]
    loose: list[str]  # the words that are neither chatter nor part of a mention
    waived: tuple[Filter | int | str, ...]  # after "I don't mind" or "forget"
    notes: list[str]


def parse(names: NameRecogniser, text: str, listed: Sequence[int] = (), recalling: bool = False) -> Parse:
    """`listed` are the films that numbers and comparatives refer to."""
    message = Message(text)
    size, liking = sum(map(bool, message.letters)), message.count(cues.LIKING)
    mentions = [*films.listed_films(message, listed), *films.named_films(names, message)]
    browsing, narration = message.count(cues.BROWSING), message.count(cues.NARRATION)
    narrating = narration > 2 * browsing and len(message.loose()) > 2 and not message.count(cues.REQUIRING)
    recalling = recalling or narrating or 2 * message.count(cues.REMEMBERING) > browsing
    unknowable = [(fact, found) for fact, cue in cues.UNKNOWABLE.items() if size <= SHORT for found in message.cut(cue)]
    compared = [each.value for each in mentions if isinstance(each.value, int)] or listed
    mentions += limits.phrases(names, message, compared, recalling)
    mentions += limits.people(names, message, size <= SHORT and not narration)
    mentions = sorted([*mentions, *limits.refused_subjects(message)], key=lambda each: each.start)
    count = [cues.NUMBERS[found[1]] for found in message.cut(cues.COUNT) if not recalling]
    best = size <= SHORT and not recalling and bool(message.cut(cues.BEST))
    plain = len(message.loose()) <= (_FEW if size <= SHORT else 0 if size <= _CHATTY else -1)
    subjects = [each.start for each in mentions if each.kind in ("film", "genre")]
    plain = plain and STOP not in message.words[min(subjects, default=0) : max(subjects, default=0)]
    taken: dict[Stance, list[Filter | int | str]] = {stance: [] for stance in Stance}
    for group in _lists(message, mentions):
        stance = _stance(message, group, plain, recalling)
        taken[stance] += _joined(message, group, stance)
    required, wished, refused = (
        dict.fromkeys(taken[each]) for each in (Stance.REQUIRED, Stance.WISHED, Stance.REFUSED)
    )
    liked = tuple(each for each in required if isinstance(each, int) and each not in refused)
    named = plain and not (liking or message.loose() or wished)
    request = Request(
        named=liked if named else (),
        like=() if named else liked,
        unlike=tuple(each for each in refused if isinstance(each, int)),
        filters=tuple(
            each if each in required else each.negation() for each in required | refused if isinstance(each, Filter)
        ),
        wishes=tuple(each for each in wished if isinstance(each, Filter)),
        description=message.rest(COMPARATIVES if plain else {})
        if message.loose() or wished or taken[Stance.TOLD]
        else "",
        avoided=tuple(COMPARATIVES.get(each, each) for each in refused if isinstance(each, str)),
        best=best,
        recalling=recalling,
        count=next(filter(None, count), None),
    )
    notes = [f'The library does not know {fact}; "{found[0]}" is left out.' for fact, found in unknowable]
    return Parse(request, mentions, message.loose(), tuple(taken[Stance.WAIVED]), notes)


def _lists(message: Message, mentions: list[Mention]) -> list[list[Mention]]:
    """Mentions that are listed together share a stance: "no horror, war or sad films"."""
    groups = [[each] for each in mentions[:1]]
    for last, each in zip(mentions, mentions[1:], strict=False):
        link = " ".join(message.words[last.stop : each.start])
        alike = last.kind == each.kind or ("or" in link and "words" in (last.kind, each.kind))
        listing = link != PAUSE or each.kind == "film" or re.match(r"[_, ]*(?:or|and) _", message.after(each.stop))
        if alike and listing and _LINK.fullmatch(link):
            groups[-1].append(each)
        else:
            groups.append([each])
    return groups


def _stance(message: Message, group: list[Mention], plain: bool, recalling: bool) -> Stance:
    """What becomes a film or a requirement is cut from the description, with the words that say so. A genre stays."""
    first, stop = group[0], group[-1].stop
    sentence, after = message.before(first.start).rpartition(STOP)[2].strip(), message.after(stop)
    clause = re.split(r",|\bbut\b", sentence)[-1]
    hedged = cues.HEDGE.search(clause) or cues.HEDGE.match(after.lstrip(", "))
    aside = not plain and (cues.ASIDE.search(sentence) or cues.HEDGE.search(sentence))
    for stance, leading, trailing in (
        (Stance.WAIVED, cues.WAIVER, cues.WAIVED),
        (Stance.REFUSED, cues.REFUSAL, cues.REFUSED),
    ):
        lead, trail = (found[0].split() if found else [] for found in (leading.search(sentence), trailing.match(after)))
        told = first.kind != "film" and (recalling or (aside and lead[:1] in (["not"], ["isnt"], ["wasnt"], ["less"])))
        if (lead or trail) and not told:
            message.drop(first.start - len(lead), stop + len(trail))
            return stance
        if lead or trail:
            return Stance.WISHED if stance is Stance.WAIVED else Stance.TOLD
    demanded = (first.explicit or cues.DEMAND.search(clause)) and not aside
    required = not (recalling or hedged) and (demanded or (plain and not cues.PLOT.search(clause)))
    if first.kind != "film" and (not required or any(each.kind == "words" for each in group)):
        return Stance.WISHED
    if first.kind != "genre":
        message.drop(first.start, stop)
    return Stance.REQUIRED


def _joined(message: Message, group: list[Mention], stance: Stance) -> list[Filter | int | str]:
    """One of a list will do after "or", or where few films could be all of it: "80s and 90s"."""
    found = [each.value for each in group if isinstance(each.value, Filter)]
    exclusive = group[0].kind in ("year", "origin") and not any(each.explicit for each in group[1:])
    either = "or" in message.letters[group[0].stop : group[-1].start] or exclusive or len(found) > 2
    if len(found) == len(group) and either and stance in (Stance.REQUIRED, Stance.WISHED):
        return [reduce(Filter.either, found)]
    return [each.value for each in group]
