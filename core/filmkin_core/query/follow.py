"""Follow-ups, which go on with the last answer or change its request. Patterns are over folded words."""

import re
from dataclasses import replace

from filmkin_core.query.parse import Parse
from filmkin_core.request import Answer, Interpretation, Request
from filmkin_core.text.lexicon import COMPARATIVES

_OPENING = r"(?:(?:ok|okay|hmm|no|nah|now|please|actually|maybe|show|give|me|something|any|a|few|bit|little|even) )*"
MORE = re.compile(
    rf"{_OPENING}(?:(?:([1-9]\d?) )?more(?: (?:like|of) (?:these|those|them|the same))?|next(?: page)?|others?|another"
    r"|(?:what |anything )?else|go on|keep going|(?:none of|not) (?:these|those))(?: (?:ones?|films?|movies?|please))*"
)
DETAIL = re.compile(r"(?:no|nope|not|none|its?|there|s?he|they|also|and|i think|i remember|.* (?:was|were|had))\b")
_REFINING = re.compile(
    rf"{_OPENING}(?:but|only|just|and|also|same|make it|less|too|more(?! like| movies| films)|older|newer|shorter"
    rf"|longer|{'|'.join(COMPARATIVES)}|(?:no|not|nothing|without|under|over|from|after|before|since|in|on)"
    r"(?= )(?!.* (?:movies|films)))\b.*|.* (?:only|ones|instead)"
)
_LIMITS = {
    "year": "year|decade|era",
    "runtime": "length|runtime|time",
    "genre": "genre",
    "origin": "country|language",
    "age": "age|(?:age )?rating|certificate",
    "studio": "studio",
    "award": "award|oscar",
}
_DROPPING = rf"{_OPENING}(?:any|forget|drop|remove|ignore|never ?mind|scratch|no(?=.* limit))(?: about| the| that| it)*"
# A new filter of these kinds takes the old one's place.
_SINGLE = ("year", "runtime", "origin", "popularity", "stars", "age", "studio")


def followed(folded: str, parsed: Parse, previous: Answer) -> Interpretation | None:
    """The last request as continued by "more", or changed by "only french", "any year" or "no, it was older"."""
    old = previous.request or Request()
    if more := MORE.fullmatch(folded):
        request = replace(old, count=int(more[1]) if more[1] else old.count)
        return Interpretation(request, skipped=(*previous.skipped, *previous.films))
    new, brief = parsed.request, len(parsed.loose) <= 2
    if previous.request and (looser := dropped(folded, old)) is not None:
        return Interpretation(looser)
    mistaken = [film for film in new.unlike if film in old.named + old.like]
    if previous.request and brief and (parsed.waived or mistaken):
        return Interpretation(merged(old.without(*parsed.waived, *mistaken), new.without(*mistaken)))
    if old.recalling and DETAIL.match(folded):
        skipped = (*previous.skipped, *previous.films) if folded.startswith("no") else previous.skipped
        new = new if parsed.loose or not new.wishes else replace(new, description="")
        return Interpretation(merged(old, new), skipped=skipped)
    if "more like" in folded and new.like and set(new.like) <= set(previous.films):
        standing = tuple(
            each for each in old.filters if each.negated or each.kind in ("watchlist", "watchlists", "age")
        )
        return Interpretation(merged(Request(filters=standing), new))
    has_news = brief and not new.named + new.like and new != Request()
    return Interpretation(merged(old, new)) if has_news and refines(folded, new) else None


def dropped(folded: str, old: Request) -> Request | None:
    """The request without what "any year" or "never mind that" takes back. None for any other message."""
    for kind, nouns in _LIMITS.items():
        if re.fullmatch(rf"{_DROPPING} (?:{nouns})s?(?: limit| filter| is| fine| ok| will| do| please)*", folded):
            return old.without(*(each for each in old.filters + old.wishes if each.kind == kind))
    return old.without(*(old.filters or old.like)[-1:]) if re.fullmatch(_DROPPING, folded) else None


def refines(folded: str, new: Request) -> bool:
    """Whether a message is worded as a change to what came before."""
    return bool(_REFINING.fullmatch(folded)) or _only_qualifies(folded, new)


def _only_qualifies(folded: str, new: Request) -> bool:
    """As "PG-13", "for kids" and "that won an oscar" do. With "films" or "oscar winners" a message stands alone."""
    kinds = {each.kind for each in new.filters}
    is_qualifier = kinds == {"age"} or (kinds == {"award"} and re.search(r"\b(?:that|which)\b", folded))
    return bool(is_qualifier) and new == Request(filters=new.filters) and not re.search("film|movie|something", folded)


def merged(old: Request, new: Request) -> Request:
    """The old request with the new one's parts, which override any that they repeat or contradict."""
    kinds = {each.kind for each in new.filters + new.wishes if each.kind in _SINGLE and not each.negated}
    outdated = [each for each in old.filters + old.wishes if each.kind in kinds and not each.negated]
    old = old.without(*outdated, *new.filters, *new.like, *new.unlike, *new.avoided, new.description)
    both = {part: getattr(old, part) + getattr(new, part) for part in ("unlike", "filters", "wishes", "avoided")}
    description = ", ".join(filter(None, [old.description, new.description]))
    like, count = old.named + old.like + new.named + new.like, new.count or old.count
    return replace(old, **both, named=(), like=like, description=description, best=old.best or new.best, count=count)
