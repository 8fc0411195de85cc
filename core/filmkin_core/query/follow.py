"""Follow-ups, which go on with the last answer or change its request."""

import re
from dataclasses import replace

from filmkin_core.catalogue import Catalogue
from filmkin_core.request import Answer, Filter, Interpretation, Request
from filmkin_core.text.lexicon import MOODS

_OPENING = (
    r"(?:(?:ok|okay|hmm|nah|yes|now|please|maybe|show|give|me|something|anything|some|any|a|few|bit|little|even"
    r"|much) )*"
)
_MORE = re.compile(
    rf"{_OPENING}(?:and )?(?:(?:\d+ )?more(?: like (?:these|those)| of (?:these|those|that|them|the same)| results)?"
    r"|next(?: page)?|(?:what )?else|others?|another|go on|keep going|continue|(?:none of|not) (?:these|those)"
    r"|(?:ive )?seen (?:them|these|those)(?: all)?)(?: (?:ones?|films?|movies?|options|please|pls|thanks))*"
)
_REFINING = re.compile(
    rf"{_OPENING}(?:but|only|just|and|also|same|make it|less|fewer|too|preferably|ideally|more(?! like| movies| films))"
    r" .*|.* (?:only|ones|instead)"
)
# A filter with nothing to apply it to: "no horror", "from the 80s".
_DANGLING = re.compile(r"(?:no|not|nothing|without|under|over|from|after|before|in|on) (?!.*\b(?:movies|films)\b).*")
_SINGLE = ("year", "runtime", "origin", "popularity", "stars")  # a new filter of these kinds takes the old one's place


def continued(message: str, previous: Answer | None) -> Interpretation | None:
    """The interpretation of "more", in any of its wordings."""
    if not _MORE.fullmatch(message):
        return None
    if previous is None or not (previous.request or previous.films):
        return Interpretation(None, ["There is no list to go on from yet."], ["surprise me"])
    return Interpretation(previous.request or Request(), skipped=(*previous.skipped, *previous.films))


def refined(
    catalogue: Catalogue, message: str, comparative: bool, interpretation: Interpretation, previous: Answer | None
) -> Interpretation:
    """Adds a message such as "only french" or "funnier" to the last request. Any other stands alone."""
    old, new = previous and previous.request, interpretation.request
    if not previous or not old or not new or new.named or new == Request():
        return interpretation
    if new.like:
        if "more like" in message and set(new.like) <= set(previous.films):
            standing = tuple(each for each in old.filters if each.negated or each.kind == "watchlist")
            interpretation.request = _merged(Request(filters=standing), new)
    elif comparative or _REFINING.fullmatch(message):
        interpretation.request, interpretation.offers = _merged(old, new), []
    elif _DANGLING.fullmatch(message) and all(
        part.negated or part.kind not in ("mood", "person") for part in new.filters + new.moods
    ):
        merged = _merged(old, new)
        if merged != new:
            interpretation = replace(interpretation, request=merged, offers=[new.text(catalogue)])
    return interpretation


def _merged(old: Request, new: Request) -> Request:
    """The old request with the new one's parts, which override any that they repeat or contradict."""
    replaced = {each.kind for each in new.filters if each.kind in _SINGLE and not each.negated}
    subjects = {_subject(each) for each in new.filters}
    filters = [
        each for each in old.filters if (each.negated or each.kind not in replaced) and _subject(each) not in subjects
    ]
    meanings = [MOODS.get(mood.text, mood.text) for mood in new.moods]
    moods = [mood for mood in old.moods if MOODS.get(mood.text, mood.text) not in meanings]
    return Request(
        (), old.like + old.named + new.like, (*filters, *new.filters), (*moods, *new.moods), old.best or new.best
    )


def _subject(film_filter: Filter) -> str:
    return film_filter.label.removeprefix("not ").removeprefix("no ")
