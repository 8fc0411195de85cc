"""The rules that read people out of a sentence."""

from filmkin_core.query import cues
from filmkin_core.query.draft import Draft
from filmkin_core.query.names import is_everyday
from filmkin_core.query.tokens import PAUSE, untokenised
from filmkin_core.request import Limit
from filmkin_core.retrieval import limits
from filmkin_core.retrieval.people import ROLES, Person
from filmkin_core.text.words import words

_LONGEST_NAME = 5  # words
_OFFERED = 1 / 10  # of the best-known namesake's renown


def full_name(draft: Draft) -> bool:
    return person(draft, shortest=2)


def surname(draft: Draft) -> bool:
    return not draft.describing and person(draft)


def credit(draft: Draft) -> bool:
    """Reads "directed by Nolan" or "with Pacino and De Niro"."""
    start = draft.place
    if not (cue := draft.take(cues.CREDIT)):
        return False
    role, surely = cues.ROLES[cue[0]]
    if not person(draft, role, surely):
        if surely and draft.word() != PAUSE and not is_everyday(draft.word()):
            draft.fail("one", untokenised(draft.clause()))
            draft.notes += [] if getattr(draft.catalogue, role).names else [f"It has no {role} at all."]
            return True
        draft.place = start
        return False
    while draft.word() in ("and", "or", PAUSE) and draft.ahead(1):
        draft.place += 1
        if not person(draft, role):
            draft.place -= 1
            break
    return True


def person(draft: Draft, role: str | None = None, surely: bool = False, shortest: int = 1) -> bool:
    """Reads the name that starts here. `surely` says that the sentence needs one, in just that role."""
    names = draft.names
    for span in draft.spans(_LONGEST_NAME, shortest):
        typed = words(untokenised(span))
        if PAUSE in span or not typed:
            continue
        found = names.people_called(typed, surely, alone=len(draft.tokens) == 1)
        if not found and (found := names.people_misspelt(typed, surely)):
            draft.respelled += 1
        if not found:
            continue
        weights = {each.name: each.renown / (1000 if surely else 20) + _share(each, role) for each in found}
        found.sort(key=lambda each: -weights[each.name])
        best = found[0]
        limit = _credited(best, role, surely)
        others = [each for each in found[1:4] if weights[each.name] > _OFFERED * weights[best.name]]
        draft.other_people[limit] = [_credited(each, role, surely) for each in others]
        if not role and limit.label != best.name and best.shares[2] > best.shares[0] / 3:
            draft.other_people[limit].insert(0, _credited(best, "cast", surely=True))
        draft.people.append(best)
        draft.add(limit, len(span))
        draft.take(cues.SIBLINGS)
        return True
    return False


def _share(who: Person, role: str | None) -> float:
    return float(who.shares[ROLES.index(role)]) if role else who.renown


def _credited(who: Person, role: str | None, surely: bool) -> Limit:
    """Unless a role is asked for, a name means the films directed if it is known for that, and else any credit."""
    directed, written, acted = who.shares
    if not surely and not (role and _share(who, role) > max(who.shares) / 10):
        role = "directors" if directed >= max(0.8 * acted, 0.5 * written) else None
    return limits.person(who.name, [role] if role else ROLES)
