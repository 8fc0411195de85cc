"""Chooses between a message's two readings: as a film's title, or as what its words say."""

from filmkin_core.search.grammar import cues
from filmkin_core.search.grammar.draft import Draft
from filmkin_core.search.grammar.names import Names, is_everyday
from filmkin_core.search.index.titles import Likeness, Match
from filmkin_core.search.lexicon import FILLERS
from filmkin_core.text.words import words

# How many times commoner than the film its words may be, for each likeness, and still mean the film.
_BENEFIT = (100, 100, 8, 8, 1, 4)
_CAPITALS = 20  # times more, when typed with the title's own capitals


def means_title(names: Names, text: str, match: Match, draft: Draft) -> bool:
    """Whether most people would mean the film. `draft` is the other reading."""
    request, typed = draft.request, words(text)
    known, whole = names.titles.is_known(match.film), match.likeness <= Likeness.SHORTENED
    if match.dated and (match.exact or (whole and known)):
        return True
    if match.dated or match.misdated:
        typed.pop()
    if not whole and (cues.PLURALS.intersection(typed[-1:]) or (request.like and not (known and draft.respelled))):
        return False
    if draft.unknown or (draft.missing and (whole or known)):
        return True
    capitals = whole and text != text.lower() and text == names.catalogue.titles[match.film]
    if known and whole and not match.misdated and len(typed) > 1 and (capitals or typed[0] == "the"):
        return match.exact or not request.limits
    if any(not names.is_subject(mood.text) for mood in request.moods):
        return _outweighs_words(names, typed, match, draft, capitals)
    return _outweighs_request(names, typed, match, draft)


def _outweighs_words(names: Names, typed: list[str], match: Match, draft: Draft, capitals: bool) -> bool:
    """Against loose words, the title wins unless they are far commoner than the film is known."""
    phrase = " ".join(typed)
    benefit = _BENEFIT[match.likeness] * (_CAPITALS if capitals else 1)
    if match.likeness == Likeness.SLIP and draft.respelled:
        phrase, benefit = " ".join(draft.tokens), _BENEFIT[Likeness.SPELLED] * _CAPITALS
    elif (
        match.likeness == Likeness.SLIP
        and names.commonness(phrase)
        and (len(phrase) < 8 or not names.titles.is_known(match.film))
    ):
        return False
    return benefit * names.share_of_fame(match.film) > names.commonness(phrase) or (
        match.likeness <= Likeness.SPELLED and names.usage.texts_using(phrase) < 4
    )


def _outweighs_request(names: Names, typed: list[str], match: Match, draft: Draft) -> bool:
    """Against limits, people and familiar moods, only a known film stands a chance."""
    request = draft.request
    parts = request.limits + request.moods
    known, famous = names.titles.is_known(match.film), names.titles.is_famous(match.film)
    as_written = match.likeness <= Likeness.SPELLED or (match.likeness == Likeness.SLIP and draft.respelled > 0)
    if request.named:
        return match.likeness <= Likeness.SHORTENED or (known and as_written) or not parts
    if match.misdated or match.dated:
        return False
    if not (parts or request.like or request.best):
        return known and (as_written or (famous and match.exact) or not all(map(is_everyday, typed)))
    if len(parts) == 1 and not request.like and FILLERS.isdisjoint([typed[0], typed[-1]]):
        if parts[0].kind == "person":
            return known and (as_written or match.exact) and not names.outshines(draft.renown, match.film)
        if parts[0].kind == "mood":
            return famous and (as_written or match.exact)
        if parts[0].kind != "year" or not typed[0].isdigit():
            return False
        return known and match.likeness <= Likeness.SHORTENED and (match.exact or famous)
    return (known and as_written) or (famous and match.likeness <= Likeness.SHORTENED)
