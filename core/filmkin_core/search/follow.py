"""Follow-ups, which go on with the last answer or change its request."""

import re
from dataclasses import replace

import numpy as np

from filmkin_core.catalogue import Catalogue
from filmkin_core.search import limits
from filmkin_core.search.lexicon import MOODS
from filmkin_core.search.request import Answer, Limit, Reading, Request

_POLITE = r"(?:(?:ok|okay|hmm|no|nah|yes|and|but|now|please|maybe|(?:show|give) me|(?:how|what) about|make it) )*"
_DEGREE = r"(?:(?:something|anything|some|any|a few|a bit|a little|much|even|slightly|way) )*"
_CLOSE = r"(?: (?:ones?|films?|movies?|please|pls|thanks|still|instead|though))*"
_MORE = re.compile(
    rf"{_POLITE}{_DEGREE}(?:more(?: like (?:these|those)| of (?:these|those|that|the same)| results| options)?|next(?: page)?"
    rf"|(?:what )?else|others?|another|go on|keep going|continue|different|(?:none of|not) (?:these|those)){_CLOSE}"
)
_COMPARISON = re.compile(
    rf"{_POLITE}{_DEGREE}(?:(?P<older>older|earlier|less recent|too (?:new|recent))"
    r"|(?P<newer>newer|later|more (?:recent|modern)|too old)"
    rf"|(?P<shorter>shorter|quicker|too long)|(?P<longer>longer|too short)){_CLOSE}"
)
_REFINING = re.compile(
    r"(?:ok |okay |now |hmm )*(?:but|only|just|and|also|same|make it|less|fewer|too|preferably|ideally"
    r"|(?:something |a bit |a little |even |much )*(?:less|more(?! like| movies| films))) .*|.* (?:only|ones|instead)"
)
_LEANING = re.compile(
    r"(?:no|not|nothing|without|under|over|from|after|before|in|on|with) (?!.*\b(?:movies|films)\b).*"
)
_REPLACED = ("year", "runtime", "origin", "fame", "stars")  # a new limit of these kinds takes the old one's place


def follow_up(catalogue: Catalogue, message: str, previous: Answer | None) -> Reading | None:
    """The reading of "more", "older", "newer", "shorter" or "longer"."""
    more, comparison = _MORE.fullmatch(message), _COMPARISON.fullmatch(message)
    if previous is None or not (previous.request or previous.films):
        return Reading(None, ["There is no list to go on from yet."], ["surprise me"]) if more else None
    request = previous.request or Request()
    if more:
        return Reading(request, skipped=(*previous.skipped, *previous.films))
    if not comparison:
        return None
    way = comparison.lastgroup
    values, make = (catalogue.year, limits.years) if way in ("older", "newer") else (catalogue.runtime, limits.minutes)
    shown = values[previous.named or previous.films]
    if not shown.any():
        return refined(catalogue, "but", Reading(Request(limits=(_absolute(catalogue, way),))), previous)
    middle = np.median(shown[shown > 0])
    lower = way in ("older", "shorter")
    limit = make(catalogue, None, int(np.ceil(middle)) - 1) if lower else make(catalogue, int(middle) + 1, None)
    return Reading(_merged(request, Request(limits=(limit,))))


def _absolute(catalogue: Catalogue, way: str | None) -> Limit:
    from filmkin_core.search.measures import read_measure

    found = read_measure(way or "", catalogue, adjectives=True)
    assert found
    return found[0]


def refined(catalogue: Catalogue, message: str, reading: Reading, previous: Answer | None) -> Reading:
    """Adds a message such as "only french" or "less violent" to the last request. Any other stands alone."""
    new = reading.request
    if previous is None or previous.request is None or new is None or new.named or new == Request():
        return reading
    if new.like:
        if message.startswith("more like") and set(new.like) <= set(previous.films):
            kept = tuple(limit for limit in previous.request.limits if limit.negated or limit.kind == "watchlist")
            reading.request = _merged(Request(limits=kept), new)
        return reading
    comparative = any(
        word.endswith("er")
        and word in MOODS
        and word[:4] in " ".join(MOODS[word][0]) + "ligh heav happ sadd fast easi calm deep"
        and word not in ("cheer", "clever", "queer", "tearjerker", "mobster")
        for word in message.split()
    )
    leaning = (
        _LEANING.fullmatch(message)
        and not any(not part.avoided for part in new.moods)
        and not any(limit.kind == "person" and not limit.negated for limit in new.limits)
    )
    if _REFINING.fullmatch(message) or comparative or leaning:
        reading.request = _merged(previous.request, new)
        reading.offers = [new.text(catalogue)] if leaning and reading.request != new else []
    return reading


def _merged(old: Request, new: Request) -> Request:
    replaced = {limit.kind for limit in new.limits if limit.kind in _REPLACED and not limit.negated}
    labels = {limit.label.removeprefix("not ").removeprefix("no ") for limit in new.limits}
    kept = [
        limit
        for limit in old.limits
        if (limit.kind not in replaced or limit.negated)
        and limit.label.removeprefix("not ").removeprefix("no ") not in labels
    ]
    meanings = [MOODS.get(mood.text, mood.text) for mood in new.moods]
    moods = [mood for mood in old.moods if MOODS.get(mood.text, mood.text) not in meanings]
    return Request(
        (), old.like + old.named + new.like, (*kept, *new.limits), (*moods, *new.moods), old.best or new.best
    )
