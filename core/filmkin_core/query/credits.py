"""The rules that read people out of a sentence."""

from filmkin_core.query import cues
from filmkin_core.query.names import is_everyday
from filmkin_core.query.state import ParserState
from filmkin_core.query.tokens import PAUSE, untokenised
from filmkin_core.request import Filter
from filmkin_core.retrieval import filters
from filmkin_core.retrieval.name_index import ROLES, NameMatch
from filmkin_core.text.words import words

_LONGEST_NAME = 5  # words
_OFFERED = 1 / 10  # of the best-known namesake's renown


def full_name(state: ParserState) -> bool:
    return person(state, shortest=2)


def surname(state: ParserState) -> bool:
    return not state.describing and person(state)


def credit(state: ParserState) -> bool:
    """Reads "directed by Nolan" or "with Pacino and De Niro"."""
    start = state.place
    if not (cue := state.take(cues.CREDIT)):
        return False
    role, surely = cues.ROLES[cue[0]]
    if not person(state, role, surely):
        if surely and state.word() != PAUSE and not is_everyday(state.word()):
            state.fail("one", untokenised(state.clause()))
            state.notes += [] if getattr(state.catalogue, role).names else [f"It has no {role} at all."]
            return True
        state.place = start
        return False
    while state.word() in ("and", "or", PAUSE) and state.ahead(1):
        state.place += 1
        if not person(state, role):
            state.place -= 1
            break
    return True


def person(state: ParserState, role: str | None = None, surely: bool = False, shortest: int = 1) -> bool:
    """Reads the name that starts here. `surely` says that the sentence needs one, in just that role."""
    names = state.names
    for span in state.spans(_LONGEST_NAME, shortest):
        typed = words(untokenised(span))
        if PAUSE in span or not typed:
            continue
        found = names.people_called(typed, surely, alone=len(state.tokens) == 1)
        if not found and (found := names.people_misspelt(typed, surely)):
            state.respelled += 1
        if not found:
            continue
        weights = {each.name: each.renown / (1000 if surely else 20) + _share(each, role) for each in found}
        found.sort(key=lambda each: -weights[each.name])
        best = found[0]
        film_filter = _credited(best, role, surely)
        others = [each for each in found[1:4] if weights[each.name] > _OFFERED * weights[best.name]]
        state.other_people[film_filter] = [_credited(each, role, surely) for each in others]
        if not role and film_filter.label != best.name and best.shares[2] > best.shares[0] / 3:
            state.other_people[film_filter].insert(0, _credited(best, "cast", surely=True))
        state.people.append(best)
        state.add(film_filter, len(span))
        state.take(cues.SIBLINGS)
        return True
    return False


def _share(who: NameMatch, role: str | None) -> float:
    return float(who.shares[ROLES.index(role)]) if role else who.renown


def _credited(who: NameMatch, role: str | None, surely: bool) -> Filter:
    """Unless a role is asked for, a name means the films directed if it is known for that, and else any credit."""
    directed, written, acted = who.shares
    if not surely and not (role and _share(who, role) > max(who.shares) / 10):
        role = "directors" if directed >= max(0.8 * acted, 0.5 * written) else None
    return filters.person(who.name, [role] if role else ROLES)
