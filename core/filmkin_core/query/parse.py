"""Decides what each mention in a message is there for, and keeps the rest as its description."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import reduce

from filmkin_core.query import cues, films, limits
from filmkin_core.query.message import BREAKS, PAUSE, STOP, TAKEN, Mention, Message
from filmkin_core.query.names import NameRecogniser
from filmkin_core.request import Filter, Request
from filmkin_core.retrieval import filters
from filmkin_core.text.lexicon import CHATTER, COMPARATIVES
from filmkin_core.text.numbers import NUMBERS

BRIEF, _FEW = 14, 3  # a brief message has at most so many words, and so many that are neither filler nor a mention
_CHATTY = 40  # words in a message that is as good as brief, having none of those
_LINK = re.compile(r"(?:(?:,|or|and|nor|an?|the|any|anything|movies|films|like) ?)*")
_SUBJECT = cues.cue(
    r"(?:(?:^|(?<=[,._] )|(?<=but )|(?<=and )|(?<=movies )|(?<=films ))(?:with )?(?:no|without|nothing|not too|less)"
    r"|(?<=i )(?:hate|cant stand))(?: (?:with|about|too|any|more))? ([a-z]+(?: [a-z]+)??(?: or [a-z]+)?)"
    r"(?=$| [,._]| (?:please|movies|films|and|but|or))"
)
_LOOSE_ENDS = re.compile(r"^(?:[\W_]|(?:but|and|or)\b)+|(?:[\s,(\[\"“*]|\b(?:but|and|or|like|with)\b)+$", re.IGNORECASE)


class Stance(Enum):
    WANTED = auto()
    DEMANDED = auto()
    HEDGED = auto()
    REFUSED = auto()
    WAIVED = auto()  # "I don't mind", "forget"


@dataclass
class Parse:
    request: Request
    mentions: list[Mention]
    loose: list[str]  # the words that are neither filler nor part of a mention
    brief: bool
    waived: list[Filter | int | str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def parse(names: NameRecogniser, text: str, listed: Sequence[int] = (), recalling: bool = False) -> Parse:
    """`listed` are the films that numbers and comparatives refer to."""
    message = Message(text)
    short, whole = message.length <= BRIEF, " ".join(message.words)
    mentions = [*films.listed_films(message, listed), *films.named_films(names, message)]
    folded, seeds = " ".join(message.words), [each.value for each in mentions if isinstance(each.value, int)]
    browsing = len(cues.BROWSING.findall(folded))
    recalling = recalling or len(cues.REMEMBERING.findall(folded)) > browsing / 2
    cuts, notes = [], []
    for fact, cue in cues.UNKNOWABLE.items() if short else ():
        for start, stop, found in message.find(cue):
            notes.append(f'The library does not know {fact}; "{found[0]}" is left out.')
            message.take(start, stop)
            cuts.append((start, stop))
    mentions += limits.phrases(names, message, seeds or listed)
    mentions += limits.people(names, message, short and not cues.SOMEONE.search(folded))
    mentions = sorted([*mentions, *_directors_of(names, message, mentions)], key=lambda each: each.start)
    counts, bests = (list(message.find(cue)) if not recalling else [] for cue in (cues.COUNT, cues.BEST))
    for start, stop, _ in counts + bests if short else counts:
        message.take(start, stop)
        cuts.append((start, stop))
    mentions = sorted([*mentions, *_refused_subjects(message)], key=lambda each: each.start)
    groups = list(_lists(message, mentions))
    loose = [word for word in message.words if word not in CHATTER and word not in (*BREAKS, TAKEN)]
    brief = (short and len(loose) <= _FEW) or (not loose and message.length <= _CHATTY)
    sentences = {
        message.words[: each.start].count(STOP) for each in mentions if brief and each.kind in ("film", "genre")
    }
    draft = _Draft(message, recalling, brief and len(sentences) < 2, cuts)
    for stance, start, group in groups:
        draft.add(stance, start, group)
    request = draft.request(bool(loose))
    if not (browsing or request.filters or request.like) and len(loose) > 2 and cues.SOMEONE.search(folded):
        request = replace(request, recalling=True)
    if brief and not loose and not re.search(r"\b(?:lik|lov|enjoy|similar|meets|favo|s[ae][we]|watched|fan)", whole):
        request = replace(request, named=request.like, like=())
    number = next((next(filter(None, found.groups())) for _, _, found in counts), "0")
    request = replace(request, best=short and bool(bests), count=NUMBERS.get(number) or int(number) or None)
    return Parse(request, mentions, loose, brief, draft.waived, notes)


def _directors_of(names: NameRecogniser, message: Message, mentions: list[Mention]) -> Iterator[Mention]:
    """Turns the film in "by the director of Arrival" into its director."""
    directors = names.catalogue.directors
    for each in list(mentions):
        lead = re.search(r"(?:director of|same director as)$", message.before(each.start))
        if lead and isinstance(each.value, int) and (column := directors.first[each.value]) >= 0:
            mentions.remove(each)
            message.take(start := each.start - len(lead[0].split()), each.stop)
            yield Mention(start, each.stop, filters.person(directors.names[column], ["directors"]))


def _refused_subjects(message: Message) -> Iterator[Mention]:
    """Reads "no zombies", which opens a clause, but not "a man with no memory"."""
    for _, stop, found in message.find(_SUBJECT):
        start = stop - len(found[1].split())
        for subject in found[1].split(" or "):
            if CHATTER.isdisjoint(subject.split()):
                message.take(start, start + len(subject.split()))
                yield Mention(start, start + len(subject.split()), subject)
            start += len(subject.split()) + 1


def _lists(message: Message, mentions: list[Mention]) -> Iterator[tuple[Stance, int, list[Mention]]]:
    """Mentions that are listed together, with the stance that they share and where its words start."""
    groups: list[list[Mention]] = []
    for each in mentions:
        last = groups[-1][-1] if groups else None
        link = " ".join(message.words[last.stop : each.start]) if last else STOP
        alike = last and (last.kind == each.kind or ("or" in link and "words" in (last.kind, each.kind)))
        listing = link != PAUSE or each.kind == "film" or re.match(r"[_, ]*(?:or|and) _", message.after(each.stop))
        if alike and link and listing and _LINK.fullmatch(link):
            groups[-1].append(each)
        else:
            groups.append([each])
    for group in groups:
        start, stop = group[0].start, group[-1].stop
        before, after = message.before(start), message.after(stop)
        for stance, leading, trailing in (
            (Stance.WAIVED, cues.WAIVER, cues.WAIVED),
            (Stance.REFUSED, cues.REFUSAL, cues.REFUSED),
        ):
            lead, trail = leading.search(before), trailing.match(after)
            if lead or trail:
                start, stop = (
                    start - len(lead[0].split() if lead else ()),
                    stop + len(trail[0].split() if trail else ()),
                )
                message.take(start, stop)
                group[-1] = replace(group[-1], stop=stop)
                yield stance, start, group
                break
        else:
            hedged = cues.HEDGE.search(before) or cues.HEDGE.fullmatch(after.strip(", ").partition(" ,")[0])
            demanded = cues.DEMAND.search(before) or after.startswith("only")
            yield Stance.HEDGED if hedged else Stance.DEMANDED if demanded else Stance.WANTED, start, group


@dataclass
class _Draft:
    message: Message
    recalling: bool
    plain: bool  # then whatever is mentioned is meant as a requirement
    cuts: list[tuple[int, int]]  # the words that the description does without
    like: list[int] = field(default_factory=list)
    unlike: list[int] = field(default_factory=list)
    filters: list[Filter] = field(default_factory=list)
    wishes: list[Filter] = field(default_factory=list)
    avoided: list[str] = field(default_factory=list)
    waived: list[Filter | int | str] = field(default_factory=list)
    described: bool = False

    def add(self, stance: Stance, start: int, group: list[Mention]) -> None:
        message, first, span = self.message, group[0], (start, group[-1].stop)
        values = [each.value for each in group]
        found = [value for value in values if isinstance(value, Filter)]
        sentence = message.before(start, ends=(STOP,))
        in_plot = self.recalling or bool(cues.PLOT.search(message.before(start).rpartition("but")[2]))
        aside = not self.plain and bool(cues.ASIDE.search(sentence) or cues.HEDGE.search(sentence))
        if stance is Stance.WAIVED and not self.recalling:
            self.waived += values
        elif first.kind == "film":
            (self.unlike if stance is Stance.REFUSED else self.like).extend(v for v in values if isinstance(v, int))
        elif stance is Stance.REFUSED:
            if self.recalling or (aside and message.letters[start] in ("not", "isnt", "wasnt", "never", "too", "less")):
                self.described = True
                return
            self.filters += [each.negation() for each in found]
            self.avoided += [COMPARATIVES.get(value, value) for value in values if isinstance(value, str)]
        elif self._is_required(stance, first, in_plot, aside) and len(found) == len(values):
            links = message.words[first.stop : span[1]]
            closed = first.kind in ("year", "origin") and not any(each.explicit for each in group[1:])
            self.filters += [reduce(Filter.either, found)] if "or" in links or len(found) > 2 or closed else found
            if first.kind == "genre":
                return
        else:
            self.wishes += self._wishes(found, sentence)
            self.described = True
            return
        self.cuts.append(span)

    def _is_required(self, stance: Stance, first: Mention, in_plot: bool, aside: bool) -> bool:
        if self.recalling or stance is Stance.HEDGED:
            return False
        return (self.plain and not in_plot) or ((first.explicit or stance is Stance.DEMANDED) and not aside)

    def _wishes(self, found: list[Filter], sentence: str) -> list[Filter]:
        """When a film is set says nothing of its year. When it was seen is the latest that it can be."""
        if not found or found[0].kind != "year":
            return found
        if re.search(r"\b(?:set|takes? place|took place)(?: \S+)?$", sentence):
            return []
        return [reduce(Filter.either, found)]

    def request(self, loose: bool) -> Request:
        return Request(
            like=tuple(dict.fromkeys(film for film in self.like if film not in self.unlike)),
            unlike=tuple(dict.fromkeys(self.unlike)),
            filters=tuple(dict.fromkeys(self.filters)),
            wishes=tuple(dict.fromkeys(self.wishes)),
            description=self._description() if loose or self.described else "",
            avoided=tuple(dict.fromkeys(self.avoided)),
            recalling=self.recalling,
        )

    def _description(self) -> str:
        """What lies between the cuts, less any stretch that is all filler."""
        message, place, pieces = self.message, 0, []
        for start, stop in [*sorted(self.cuts), (len(message.words), 0)]:
            if not CHATTER.issuperset(filter(None, message.letters[place:start])):
                pieces.append(_LOOSE_ENDS.sub("", message.typed(place, start)) if self.cuts else message.text)
            place = max(place, stop)
        text = " ".join(pieces)
        return re.sub(r"\w+", lambda word: COMPARATIVES.get(word[0].lower(), word[0]), text) if self.plain else text
