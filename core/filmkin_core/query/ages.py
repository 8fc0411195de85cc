"""Finds the age ratings that a message asks for, and the children or adults whom a film must suit."""

import re
from collections.abc import Iterator

from filmkin_core.catalogue import Catalogue
from filmkin_core.query.cues import NUMBERS, cue, is_sought
from filmkin_core.query.measures import AT_LEAST, AT_MOST, OR_LESS, OR_MORE, OVER, UNDER
from filmkin_core.query.message import Mention, Message
from filmkin_core.request import Filter
from filmkin_core.retrieval.release_filters import for_children, rated, rated_at_least, rated_at_most
from filmkin_core.text import numbers
from filmkin_core.text.facts.age_ratings import usual_spelling, youngest_age

# Ratings. A letter or a number is one only beside "rated" or a plain rating: "R-rated", "G or PG", "rated 15".
_PLAIN = "pg ?13|pg|nc ?17|tv ?(?:y7|y|g|pg|14|ma)|12a"
_RATING = f"(?:{_PLAIN}|[grux]|1[2568](?! (?:stars|of|out)))"
_RATINGS = rf"{_RATING}(?: rated)?(?: (?:, )?(?:or |and |to )?{_RATING}(?: rated)?)*"
_NAMED = f"(?:an? )?(?:(?:rated|certificate|cert|rating of) )?(?P<ratings>{_RATINGS})(?: rating| certificate)?"
_CLEARLY_RATINGS = cue(_PLAIN, "rated|rating|certificate|cert", "(?:under|below) r")
_SIGN_OF_RATINGS = cue(_PLAIN, "rated|rating|certificate|cert|r")
_OR_MILDER = f"(?:{OR_LESS}|(?:or|and) (?:below|lower|milder)|maximum|at the most)"
_BOUNDS = {  # tried in this order
    f"(?:no|not|nothing) (?:stronger|stricter|harder|worse) than {_NAMED}": rated_at_most,
    f"(?:rated )?{AT_MOST} {_NAMED}": rated_at_most,
    f"(?:rated )?{AT_LEAST} {_NAMED}": rated_at_least,
    f"{_NAMED} {_OR_MILDER}": rated_at_most,
    f"{_NAMED} (?:{OR_MORE}|(?:or|and) over)": rated_at_least,
    f"(?:rated )?(?:{UNDER}|lower than) {_NAMED}": lambda rating: rated_at_most(rating, inclusive=False),
    f"(?:rated )?{OVER} {_NAMED}": lambda rating: rated_at_least(rating, inclusive=False),
}

# Children. "With a 10 year old" may be a plot, so "with" needs "my", "our" or a verb of watching.
_TODDLER, _TEENAGER, _ADULT = 3, 13, 18  # years
_AGE = rf"(?:1?\d|{'|'.join(numbers.NUMBERS)})"
_AGES = rf"{_AGE}(?: (?:, |and |or |to )?{_AGE})*"
_YEARS_OLD = "(?:(?:years?|yrs?) olds?|yo|y or o)"
_KIDS = "(?:kids?|kiddos|child|children|little ones?|grand(?:kids|children)|toddlers?|preschoolers?|tweens)"
_CHILD = f"(?:{_KIDS}|(?:grand)?(?:sons?|daughters?)|nieces?|nephews?|boys?|girls?|twins|brother|sister)"
_TEENS = "(?:teens?|teenagers?|teenage (?:sons?|daughters?|kids))"
_YOUNG = "(?:(?:young|younger|little|small|two|three) )*"
_AGED = "(?:(?:who |s?he |they )?(?:is|are)|s?hes|whos|theyre|aged?|ages)"
_SUITING = "(?:(?:suitable|appropriate|safe|ok|okay) )?"
_FOR = (
    f"(?:{_SUITING}(?<!looking )for(?: (?:my|our|an?|the))?|with (?:my|our)"
    "|(?:(?<=watch )with|babysitting)(?: an?| the)?)"
)
# These say who will watch, and so always bind.
_VIEWERS = (
    rf"(?:{_FOR}|my|our|(?:i|we) have an?) {_AGES} ?{_YEARS_OLD}(?: {_CHILD})?(?! self| brain| mind| memory)",
    rf"(?:{_FOR}|my|our) {_YOUNG}{_CHILD}(?: ,)? {_AGED} {_AGES}(?: ?{_YEARS_OLD})?",
    rf"(?:{_FOR}|my|our|(?:i|we) have) {_YOUNG}{_KIDS}(?: ,)? (?:under |{_AGED} )?"
    rf"{_AGES}(?: ?{_YEARS_OLD}|(?= [,.]|$))",
    rf"(?:my|our|the) {_YOUNG}{_KIDS} (?:can|could|will|would) (?:watch|see|enjoy|like|love)",
    rf"{_SUITING}for (?:ages? {_AGES}(?: plus| and up)?|all ages)",
    rf"(?!for the (?:kid|child)\b){_FOR} {_YOUNG}(?:{_KIDS}|{_TEENS})(?! at heart)",
    rf"{_FOR} (?:young|little|small) {_CHILD}",
    "(?:kids?|child|children|family) (?:friendly|safe|appropriate)",
    "(?:for (?:an? |our )?)?family (?:movie |film )?night",
)
# These may be said in passing, and count as a genre would.
_KINDS = (
    "(?:kids?|childrens?)(?= movies?| films?| cartoons?)|^(?:kids|childrens?)$",
    f"(?:{_SUITING}for |with )?(?:the |my |our )?whole family|{_SUITING}for (?:the family|families)",
    f"with (?:the|my|our) family|with the {_KIDS}",
)
_SIGN_OF_CHILDREN = re.compile(
    r"kid|child|famil|toddler|preschool|teen|tween|yo\b|\b(?:old|age|my|our|little|young|small)"
)

# Adults. A film may be for them and for children too.
_ADULTS = "(?:adults|grown ?ups)"
_ONLY_ADULTS = cue(f"(?:for )?{_ADULTS} only|(?:only|strictly) for {_ADULTS}|for mature audiences(?: only)?")
_FOR_ADULTS = cue(f"(?<!looking )(?:for|aimed at) {_ADULTS}", "adult(?= animation| animated| cartoons?)")
_SIGN_OF_ADULTS = re.compile("adult|grown|mature")
_YOUNGER_TOO = cue(_KIDS, _TEENS, "family|families|young adult|too|also|as well|even")


def age_mentions(catalogue: Catalogue, message: Message) -> Iterator[Mention]:
    """The patterns are slow, so each kind waits for a sign that it is needed."""
    if _SIGN_OF_RATINGS.search(message.span()):
        yield from _ratings(message)
    if _SIGN_OF_ADULTS.search(message.span()):  # while the words about children are still there
        yield from _adults(catalogue, message)
    if _SIGN_OF_CHILDREN.search(message.span()):
        yield from _children(catalogue, message)


def names_young_viewers(message: Message, short: bool) -> bool:
    """Then its "kid" and "daughter" tell no plot. In a long message they must be the writer's own."""
    found = cue(*_VIEWERS).findall(folded) if _SIGN_OF_CHILDREN.search(folded := message.span()) else []
    return any(short or cue("my|our|(?:i|we) have").search(phrase) for phrase in found)


def _children(catalogue: Catalogue, message: Message) -> Iterator[Mention]:
    for patterns in (_VIEWERS, _KINDS):
        for start, stop, found in message.find(cue(*patterns)):
            if (age := _youngest_child(found[0])) is None or age < _ADULT:
                explicit = patterns is _VIEWERS or is_sought(message, start)
                yield Mention(*message.take(start, stop), for_children(catalogue, age), explicit)


def _adults(catalogue: Catalogue, message: Message) -> Iterator[Mention]:
    for start, stop, _ in message.find(_ONLY_ADULTS):
        yield Mention(*message.take(start, stop), rated_at_least("R"), explicit=True)
    if not _YOUNGER_TOO.search(message.span()):
        for start, stop, _ in message.find(_FOR_ADULTS):
            explicit = is_sought(message, start)
            yield Mention(*message.take(start, stop), for_children(catalogue).negation(), explicit)


def _ratings(message: Message) -> Iterator[Mention]:
    for pattern in [*_BOUNDS, _NAMED]:
        for start, stop, found in message.find(cue(pattern)):
            if _CLEARLY_RATINGS.search(found[0]) or (found[0] == "r" and message.word(start - 1) == "no"):
                yield Mention(*message.take(start, stop), _rating_filter(pattern, found["ratings"]), explicit=True)


def _rating_filter(pattern: str, typed: str) -> Filter:
    spelt = (usual_spelling(each) for each in cue(_RATING).findall(typed))
    ratings = sorted(dict.fromkeys(spelt), key=lambda rating: youngest_age(rating) or 0)
    if make := _BOUNDS.get(pattern):
        return make(ratings[0] if make is rated_at_least else ratings[-1])
    return rated_at_most(ratings[-1]) if " to " in typed else rated(ratings)


def _youngest_child(phrase: str) -> int | None:
    """Their age, if the phrase tells it. "Two kids" and "little one" do not."""
    without_counts = re.sub(rf"\b(?:two|three) (?={_YOUNG}(?:{_CHILD}|{_TEENS}))|little one", "", phrase)
    if ages := re.findall(rf"\b({_AGE})(?=\b|y)", without_counts):
        return min(NUMBERS[age] for age in ages)
    if re.search("toddler|preschool", phrase):
        return _TODDLER
    return _TEENAGER if re.search(rf"\b{_TEENS}", phrase) else None
