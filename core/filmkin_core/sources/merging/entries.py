"""Telling which entries of two lists are the same viewing or review."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from filmkin_core.records import Entry

Trait = Callable[[Entry], Hashable]  # two entries agree in it if it is equal for both, and not None


class PairingRule(NamedTuple):
    of_old: Trait
    of_new: Trait


def agreeing_in(trait: Trait) -> PairingRule:
    return PairingRule(trait, trait)


def _date(entry: Entry) -> Hashable:
    return (entry.date,)


def _date_without_text(entry: Entry) -> Hashable:
    return None if entry.text else (entry.date,)


# The closest agreement goes first. A key comes late, as some files give one key to several entries.
SAME_ENTRY = (
    agreeing_in(lambda entry: (entry.key, entry.date) if entry.key else None),
    agreeing_in(lambda entry: entry.content),
    agreeing_in(lambda entry: (entry.date, entry.text)),
    agreeing_in(lambda entry: entry.key or None),
    agreeing_in(lambda entry: entry.text or None),
    PairingRule(of_old=_date, of_new=_date_without_text),
    PairingRule(of_old=_date_without_text, of_new=_date),
)
# An entry as an import brought it, and as the user may have rewritten it since.
SAME_OR_REWRITTEN = (*SAME_ENTRY, agreeing_in(_date))


def paired(old: Sequence[Entry], new: Sequence[Entry], rules: Sequence[PairingRule] = SAME_ENTRY) -> dict[int, int]:
    """For each new entry that is an old one, by its index, the index of that one."""
    pairs: dict[int, int] = {}
    for rule in rules:
        if len(pairs) == min(len(old), len(new)):
            break
        free = defaultdict(list)
        for index in sorted(set(range(len(old))).difference(pairs.values()), reverse=True):
            free[rule.of_old(old[index])].append(index)
        for index, entry in enumerate(new):
            if index not in pairs and (trait := rule.of_new(entry)) is not None and free[trait]:
                pairs[index] = free[trait].pop()
    return pairs


def filled_in(entry: Entry, other: Entry) -> Entry:
    return Entry(**{name: value or getattr(other, name) for name, value in vars(entry).items()})


def united(old: Sequence[Entry], new: Sequence[Entry]) -> tuple[Entry, ...]:
    """A new entry that is also an old one only fills its gaps."""
    entries, pairs = list(old), paired(old, new)
    for index, entry in enumerate(new):
        if index in pairs:
            entries[pairs[index]] = filled_in(old[pairs[index]], entry)
        else:
            entries.append(entry)
    return tuple(entries)
