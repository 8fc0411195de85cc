"""Follow-ups, which go on with the last answer or change its request. Patterns are over folded words."""

import re
from dataclasses import replace

from filmkin_core.catalogue import Catalogue
from filmkin_core.query.parse import Parse
from filmkin_core.request import Answer, Filter, Interpretation, Request
from filmkin_core.retrieval import filters
from filmkin_core.text.lexicon import COMPARATIVES, MOODS

_OPENING = r"(?:(?:ok|okay|hmm|no|nah|now|please|actually|maybe|show|give|me|something|any|a|few|bit|little|even) )*"
MORE = re.compile(
    rf"{_OPENING}(?:(?:(\d\d?) )?more(?: (?:like|of) (?:these|those|them|the same))?|next(?: page)?|others?|another"
    r"|(?:what |anything )?else|go on|keep going|(?:none of|not) (?:these|those))(?: (?:ones?|films?|movies?|please))*"
)
DETAIL = re.compile(
    r"(?:no|nope|not|none|it|its|there|he|she|they|also|and|i (?:think|remember)|.* (?:was|were|had))\b"
)
_REFINING = re.compile(
    rf"{_OPENING}(?:but|only|just|and|also|same|make it|less|too|preferably|more(?! like| movies| films)"
    rf"|older|newer|earlier|later|shorter|longer|{'|'.join(COMPARATIVES)})\b.*|.* (?:only|ones|instead)"
)
_DANGLING = re.compile(  # a requirement with nothing to apply it to
    rf"{_OPENING}(?:no|not|nothing|without|under|over|from|after|before|since|in|on) (?!.*\b(?:movies|films)\b).*"
)
_DROP = r"(?:any|forget|drop|remove|ignore|never mind|no) (?:about )?(?:the |that )?"
_LIMITS = {
    "year": "year|decade|era|date",
    "runtime": "length|runtime|time|duration",
    "genre": "genre",
    "origin": "country|language",
    "person": "director|actor|actress",
    "stars": "rating",
}
_TAKEN_BACK = re.compile(rf"{_OPENING}(?:never ?mind|forget|scratch|drop|ignore)(?: that| it)?")
_SINGLE = ("year", "runtime", "origin", "popularity", "stars")  # a new filter of these kinds takes the old one's place


def taken_back(folded: str, old: Request) -> Request | None:
    """Reads "any year", "drop the time limit", and "never mind that", which drops the last requirement or film."""
    if _TAKEN_BACK.fullmatch(folded):
        return replace(old, filters=old.filters[:-1]) if old.filters else replace(old, like=old.like[:-1])
    for kind, nouns in _LIMITS.items():
        if re.fullmatch(rf"{_OPENING}{_DROP}(?:{nouns})s?(?: (?:limit|filter|is|fine|ok|will|do|please))*", folded):
            kept = [tuple(each for each in parts if each.kind != kind) for parts in (old.filters, old.wishes)]
            return replace(old, filters=kept[0], wishes=kept[1])
    return None


def refined(catalogue: Catalogue, folded: str, parsed: Parse, previous: Answer) -> Interpretation | None:
    """The last request as changed by a message such as "only french" or "funnier". Any other stands alone."""
    old, new = previous.request, parsed.request
    dangling = parsed.brief and not new.description and not new.named + new.like and _DANGLING.fullmatch(folded)
    refining = parsed.brief and not new.named + new.like and _REFINING.fullmatch(folded)
    if old is None:
        that_list = Request(filters=(filters.films("in that list", "", previous.whole_list),))
        return Interpretation(_merged(that_list, new)) if dangling or refining else None
    mistaken = set(new.unlike) & set(old.named + old.like)
    if parsed.brief and (parsed.waived or mistaken):
        new = replace(new, unlike=tuple(film for film in new.unlike if film not in mistaken))
        return Interpretation(_merged(_without(old, [*parsed.waived, *mistaken]), new))
    if old.recalling and new.recalling and DETAIL.match(folded):
        shown = previous.films if folded.startswith("no") else ()
        return Interpretation(_merged(old, new), skipped=(*previous.skipped, *shown))
    if "more like" in folded and new.like and set(new.like) <= set(previous.films):
        standing = tuple(each for each in old.filters if each.negated or each.kind == "watchlist")
        return Interpretation(_merged(Request(filters=standing), new))
    if (refining or dangling) and new != Request():
        merged = _merged(old, new)
        return Interpretation(merged, offers=[new.text(catalogue)] if dangling and merged != new else [])
    return None


def _without(old: Request, dropped: list[Filter | int | str]) -> Request:
    """A filter goes whether it was for or against what is dropped, and the word for a genre goes with it."""
    labels = {_subject(each) for each in dropped if isinstance(each, Filter)}
    for each in old.filters:
        old = old.without(each) if _subject(each) in labels else old
    named, like, unlike = (tuple(f for f in films if f not in dropped) for films in (old.named, old.like, old.unlike))
    moods = [MOODS.get(each, each) for each in dropped if isinstance(each, str)]
    avoided = tuple(each for each in old.avoided if MOODS.get(each, each) not in moods)
    wishes = tuple(each for each in old.wishes if each.label not in labels)
    return replace(old, named=named, like=like, unlike=unlike, avoided=avoided, wishes=wishes)


def _merged(old: Request, new: Request) -> Request:
    """The old request with the new one's parts, which override any that they repeat or contradict."""
    replaced = {each.kind for each in new.filters + new.wishes if each.kind in _SINGLE and not each.negated}
    outdated = [each for each in old.filters + old.wishes if each.kind in replaced and not each.negated]
    old = _without(old, [*outdated, *new.filters, *new.avoided, *new.description.lower().split(), *new.unlike])
    unwanted = [MOODS.get(each, each) for each in new.avoided]
    kept = re.sub(r"\w+", lambda word: "" if MOODS.get(word[0], word[0]) in unwanted else word[0], old.description)
    return Request(
        like=tuple(dict.fromkeys(old.named + old.like + new.named + new.like)),
        unlike=old.unlike + new.unlike,
        filters=old.filters + new.filters,
        wishes=old.wishes + new.wishes,
        description=", ".join(filter(None, [kept.strip(", "), new.description])),
        avoided=old.avoided + new.avoided,
        best=old.best or new.best,
        recalling=old.recalling,
        count=new.count or old.count,
    )


def _subject(film_filter: Filter) -> str:
    return film_filter.label.removeprefix("not ").removeprefix("no ")
