"""Questions about the user and one film: "have I seen Ronin?", "when did I watch Heat", "what did I give Alien"."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from filmkin_core.chat import arguments, questions
from filmkin_core.chat.context import Context
from filmkin_core.chat.history import narrowing, own_lists, spans
from filmkin_core.chat.history.conditions import Criteria
from filmkin_core.chat.history.reading import VERB, CriteriaReader
from filmkin_core.records import Record
from filmkin_core.replies import Offer, Reply, ReviewLine, ReviewList
from filmkin_core.request import Request
from filmkin_core.retrieval import filters
from filmkin_core.text.genres import GENRES
from filmkin_core.text.phrases import count, format_list, starred
from filmkin_core.text.words import fold

_DATES_TOLD = 5
_LONGEST_UNKNOWN_TITLE = 8  # words
_FILM = "(?P<film>.+?)"
_DID_I = "(?:(?:have|did|had) i|(?:if|whether) i(?:'ve| have)?)(?: ever| already| actually)?"
_I_DID = "(?:(?:have|did) i|i(?:'ve| have)?)"
_SEE = "(?:seen?|saw|(?:re-?)?watch(?:ed)?|log(?:ged)?)"
_MY = "(?:(?:what(?:'?s| is| was)|show(?: me)?|read|find) )?my"
_AFTERTHOUGHT = re.compile(r"(?: (?:yet|before|already|again|last|first|ever|at all|or not))+$", re.IGNORECASE)

Telling = Callable[[str, Record], str]  # from the label and the record of a seen film


def _stars(record: Record) -> str:
    return f", and gave it {starred(record.rating)}" if record.rating else ""


def _dates(record: Record) -> list[str]:
    return [entry.date for entry in record.entries if entry.date]


def _whether(label: str, record: Record) -> str:
    last = f", last on {_dates(record)[-1]}" if _dates(record) else ""
    return f"You have seen {label}{last}{_stars(record)}."


def _when(label: str, record: Record) -> str:
    if not (dates := _dates(record)):
        rated = f" You rated it on {record.rated_on}." if record.rated_on else ""
        return f"You have seen {label}, but your diary does not say when.{rated}"
    if len(dates) > _DATES_TOLD:
        return f"You watched {label} {len(record.entries)} times, first on {dates[0]} and last on {dates[-1]}."
    return f"You watched {label} on {format_list(dates)}."


def _how_often(label: str, record: Record) -> str:
    if not record.entries:
        return _when(label, record)
    return f"Your diary has {count(len(record.entries), 'viewing')} of {label}."


def _verdict(label: str, record: Record) -> str:
    if record.rating:
        return f"You gave {label} {starred(record.rating)}{' and liked it' if record.liked else ''}."
    return f"You {'liked' if record.liked else 'have seen'} {label}, but have not rated it."


def _review(label: str, record: Record) -> str:
    if not record.reviews:
        return f"You have not reviewed {label}. {_verdict('it', record)}"
    return f"You wrote {count(len(record.reviews), 'review')} of {label}{_stars(record)}."


_WORDINGS: dict[str, Telling] = {
    f"{_DID_I} {_SEE} {_FILM}|(?:is|was) (?P<logged>.+?) in my (?:diary|history)": _whether,
    f"(?:when|(?:what|which) (?:day|date|year|month)|how long (?:ago|since))(?: was(?: it)?)?"
    f"(?: the (?:last|first) time)? {_I_DID}(?: last| first)? {_SEE} {_FILM}"
    f"|(?:the )?(?:last|first) time i {_SEE} (?P<seen>.+)": _when,
    f"(?:where|who(?:m)?) {_I_DID} {_SEE} {_FILM}(?: with)?": _when,
    f"how (?:many times|often) {_I_DID} {_SEE} {_FILM}": _how_often,
    f"(?:(?:what(?: rating| score)?|how(?: many stars)?) {_I_DID}|{_DID_I}) (?:rated?|gave|given?|scored?|liked?|enjoy"
    f"|love|hate|th(?:ink|ought) (?:of|about))(?: to)? {_FILM}|{_MY} (?:rating|score|stars) (?:of|for|on) (?P<rated>.+)"
    f"|{_MY} (?P<titled>.+) rating": _verdict,
    f"(?:what {_I_DID} (?:write|wrote|written|say|said) (?:about|of|on)|{_DID_I} review(?:ed)?) {_FILM}"
    f"|{_MY} (?:reviews?|notes?) (?:of|for|on) (?P<reviewed>.+)|{_MY} (?P<titled>.+) reviews?": _review,
}


def answer(context: Context, sentence: str) -> Reply | None:
    """None unless what is asked about is a film, and not a kind of film or a time."""
    for wording, tell in _WORDINGS.items():
        if not (match := re.fullmatch(wording, sentence, re.IGNORECASE)):
            continue
        if narrowing.is_title(context, sentence):
            return None
        said = next(filter(None, match.groups()))
        is_open = bool(re.match("(?i)what did i (?:rate|give|score|like|enjoy|love|hate)|.*my .* re", sentence))
        if is_open and _is_criteria(context, said):  # "what did I rate 5 stars", "my horror reviews"
            return None
        for title, span in _readings(said):
            if rows := _films(context, title):
                return _told(context, [rows], tell, span)
        if all(several := [_films(context, title) for title in re.split(r",? (?:or|and) |, ", said)]):
            return _told(context, several, tell, None)
        if "," in said or len(said.split()) > _LONGEST_UNKNOWN_TITLE:  # "when I saw Heat, I thought …"
            return None
        if _is_criteria(context, said) or match.groupdict().get("titled"):
            return None
        return _by_near_title(context, said, tell)
    return None


def _is_criteria(context: Context, text: str) -> bool:
    reader = CriteriaReader(context, f"{VERB} rated {text}")
    reader.read_records()
    parsed = reader.parsed()
    people = " ".join(fold(each.label) for each in parsed.request.filters if each.kind == "person")
    is_misspelt = bool(people) and " " not in text and fold(text) not in people  # "Heet" is Heat, and not T. Hee
    is_title = bool(
        is_misspelt or parsed.request.named or parsed.loose or arguments.spoken_reference(context, text) == "that"
    )
    return not is_title or bool(re.search(r"(?i)\b(?:any\w*|some\w*|films|movies|many|much)\b|^an? ", text))


def _readings(said: str) -> list[tuple[str, spans.Span | None]]:
    """The whole comes first, as a title may end in a time: I Know What You Did Last Summer."""
    bare = _AFTERTHOUGHT.sub("", said)
    readings: list[tuple[str, spans.Span | None]] = [(said, None), (bare, None), (arguments.bare_title(bare), None)]
    timed = (found for found in spans.find(bare, date.today()) if found.start and found.stop == len(bare))
    return readings + [(bare[: found.start].strip(), found.span) for found in timed]


def _films(context: Context, title: str) -> list[int]:
    """A film and its namesakes, the best known first."""
    if (reference := arguments.spoken_reference(context, title)) is not None:
        return [arguments.film(context, reference)]
    search = context.model.search
    found = search.find(re.sub("[“”]", "", title))
    if not found.exact or fold(title) in GENRES:
        return []
    rows = [int(row) for row in found.films]
    is_marked = search.titles.is_known(rows[0]) or any(context.record(row).seen for row in rows)
    if not is_marked and _is_criteria(context, title):  # an obscure film may be called Anything, or Hitchcock
        return []
    merged = [context.merges.get(film, film) for film in context.ids(rows)]
    return list(dict.fromkeys(context.rows(merged)))


def _by_near_title(context: Context, said: str, tell: Telling) -> Reply | None:
    """A slip or a part of a title will do. The user's own films come first."""
    title, span = _readings(said)[-1]
    titles = context.model.search.titles
    near = [match.film for match in titles.find(title)]
    own = [row for row in near if context.record(row).seen] or context.tables.titled(title)[:_DATES_TOLD]
    if tell is _review and not (title[0].isupper() and (own or any(map(titles.is_known, near)))):
        return None  # "what did I write about the ending"
    if rows := own or [row for row in near if titles.is_known(row)][:1]:
        return _told(context, [rows], tell, span)
    offers = tuple(Offer(f"/film {context.label(row)}") for row in context.model.search.find(title).films[:3])
    return Reply(f'The library has no film called "{title}".', offers=offers)


def _told(context: Context, asked: list[list[int]], tell: Telling, span: spans.Span | None) -> Reply:
    """Of namesakes, each that the user has seen is told of, and so is the best known if they have not seen that."""
    listed = context.rows(context.listed)
    meant = [next((row for row in namesakes if row in listed), namesakes[0]) for namesakes in asked]
    seen = [row for namesakes in asked for row in namesakes if context.record(row).seen]
    told = list(dict.fromkeys([*seen, *meant]))
    said = [_sentence(context, row, tell, span) for row in told]
    shown = told if len(asked) > 1 else seen or meant
    reviews = tuple(
        ReviewList(context.label(row), _own_reviews(context.record(row))) for row in shown if tell is _review
    )
    if tell in (_when, _how_often) and any(context.record(row).entries for row in seen):
        title = context.model.catalogue.titles[seen[0]]
        criteria = Criteria(Request(filters=(filters.films(title, title, seen),)))
        reply = context.page(narrowing.narrowed(context, own_lists.diary(context), criteria))
        return replace(reply, message=" ".join(said))
    lines = [replace(line, blurb="") for line in context.lines(shown, reasons=not seen)]
    films = (questions.in_hand(context, lines[0]),) if len(lines) == 1 else context.numbered(lines)
    offers = (Offer(f"/film {films[0].number}", "facts, reviews and similar films"),)
    return Reply(" ".join(said), films=films, blocks=tuple(each for each in reviews if each.reviews), offers=offers)


def _sentence(context: Context, row: int, tell: Telling, span: spans.Span | None) -> str:
    record, label = context.record(row), context.label(row)
    if context.user is None:
        return f"Without an account, Filmkin has no record of you and {label}."
    if not record.seen:
        return f"You have not marked {label} as seen.{' It is on your watchlist.' if record.watchlist else ''}"
    if span is None:
        return tell(label, record)
    if then := [day for day in _dates(record) if span.first.isoformat() <= day <= span.last.isoformat()]:
        return f"You watched {label} on {format_list(then)}{_stars(record)}."
    return f"Your diary has no viewing of {label} {span.label}. {_when('it', record)}"


def _own_reviews(record: Record) -> tuple[ReviewLine, ...]:
    return tuple(
        ReviewLine("you", each.rating, each.date, each.text, each.spoiler, private=not each.published, revealed=True)
        for each in reversed(record.reviews)
    )
