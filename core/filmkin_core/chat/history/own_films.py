"""Questions about "I" and "my", which are answered from the user's own records and never from the catalogue."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

import numpy as np

from filmkin_core.chat.commands import asking
from filmkin_core.chat.context import Context
from filmkin_core.chat.history import conditions, narrowing, one_film, own_lists, portrait, spans
from filmkin_core.chat.history.conditions import Condition, Criteria
from filmkin_core.chat.history.listing import Listing
from filmkin_core.chat.history.reading import CriteriaReader
from filmkin_core.chat.history.wording import OwnQuestion, own_question, without_courtesies
from filmkin_core.query.parse import Parse
from filmkin_core.replies import Offer, Offers, Reply
from filmkin_core.request import Request
from filmkin_core.text.phrases import count, starred

_MOST_LOOSE = 4  # words that are no filter; more are not understood
_EXAMPLES = ("what did I watch last month", "films I rated 5 stars", "have I seen Ronin?", "/diary", "/me")
_YEAR_IN_REVIEW = re.compile(
    r"(?:(?:how|what) (?:was|is) |show )?(?:my )?(?:year )?(?P<when>\d{4}|(?:this |last )?(?:year|month))(?: year)?"
    r" (?:in (?:review|films?|movies|numbers)|wrapped|recap|review|stats|summary)(?: (?:for |of )?(?P<year>\d{4}))?"
    r"|(?:how was |show |(?:sum up|summari[sz]e|recap|review) )?my (?P<bare>\d{4}|(?:film |movie )?year)"
)
_PORTRAIT = re.compile(
    r"(?:(?:show|what(?:'?s| is| are)|describe) )?my (?:stats|statistics|profile|(?:film |movie )?taste)(?: like)?"
    r"|what (?:(?:kinds?|sorts?|types?) of (?:films|movies) )?do i (?:usually )?(?:like|watch)(?: most)?"
)
_DO_I_LIKE = re.compile(r"(?i)(?:do i (?:\w+ly |even )?(?:like|love|enjoy)|am i (?:into|a (?:big )?fan of)) (.+)")
_LIKE_MINE = re.compile(r"(?i)(?P<wish>.*?)\b(?:like|similar to|based on) (?P<own>(?:what|the \S+(?: \S+)?|\w+) i\b.+)")
_FACETS = r"(director|actor|actress|genre|writer|countr(?:y|ie)|language|decade)s?"
_QUESTION_WORDS = (
    r"how (?:many(?: hours)?|much(?: time)?|often)|spen[dt]|hid(?:e|den)?(?! gem)"
    r"|number of|count|when|where|who(?:'s)?|what(?:'?s)?|which|in total|altogether|so far|total"
    r"|(?:of )?all[ -]time|(?:in|from|on) (?=\x00)|diary|history|log(?:ged)?|entry|entries|viewings?|watches|viewing"
    r"|watch(?:ed|ing)?(?! ?list)|seen?|saw|add(?:ed)?|put|marked|there|have|got|as|times"
)


def answer(context: Context, text: str) -> Reply | None:
    """A follow-up to the list on screen, or a question about the user's history. None for any other message."""
    if not (sentence := without_courtesies(text)):
        return None
    if reply := one_film.answer(context, sentence):
        return reply
    if context.listing and (reply := narrowing.narrow(context, context.listing, sentence)):
        return reply
    if year := _YEAR_IN_REVIEW.fullmatch(sentence.casefold()):
        when = re.sub("^(?:film |movie )?year$", "", year["year"] or year["when"] or year["bare"])
        return portrait.in_review(context, spans.whole("this month" if when == "month" else when, date.today()))
    if _PORTRAIT.fullmatch(sentence.casefold()):
        return portrait.of_taste(context)
    if narrowing.is_title(context, text.rstrip("?")):
        return None
    if taste := _DO_I_LIKE.fullmatch(sentence):
        of_a_film = one_film.answer(context, f"did I like {taste[1]}")
        return of_a_film or _answered(context, OwnQuestion("average", "rated", taste[1], is_direct=True))
    if question := own_question(sentence):
        return _answered(context, question)
    return _like_own(context, seeded) if context.user and (seeded := _LIKE_MINE.fullmatch(sentence)) else None


def _like_own(context: Context, said: re.Match[str]) -> Reply | None:
    """As in "something like what I watched last month"."""
    if not (question := own_question(said["own"])):
        return None
    reader = CriteriaReader(context, question.marked)
    reader.read_records()
    while reader.cut(_QUESTION_WORDS):
        pass
    criteria = reader.criteria(parsed := reader.parsed(), _meaning_of_time(reader, question))
    if parsed.loose or criteria.request.named or not (criteria.conditions or criteria.request.count):
        return None
    listing, _ = _found(context, question, criteria, reader)
    if not (rows := list(dict.fromkeys(listing.films.tolist()))):
        return shown(context, listing)
    request = context.model.search.parse(said["wish"] or "films", rows).request
    noun = f"films ({', '.join(criteria.labels(context.model.catalogue))})"
    return asking.answer(context, replace(request, named=(), like=(*request.like, *rows), liked_list=noun))


def _answered(context: Context, question: OwnQuestion) -> Reply | None:
    reader = CriteriaReader(context, question.marked)
    reader.read_records(in_diary=question.names_diary)
    if not question.is_recollection:
        reader.read_occasion()
    facet = reader.cut(_FACETS + r"(?! of)") if question.may_ask_for_names else None
    asks_average = reader.cut("(?:on )?average|mean")
    while reader.cut(_QUESTION_WORDS):
        pass
    parsed = reader.parsed()
    criteria = reader.criteria(parsed, _meaning_of_time(reader, question))
    names_favourite = facet and not question.is_direct and any(each.kind == "person" for each in parsed.mentions)
    if names_favourite or _is_a_request(context, question, parsed, criteria):
        return None
    context.require_account()
    if not question.has_known_verb or len(parsed.loose) > _MOST_LOOSE:
        examples = Offers("Try", tuple(map(Offer, _EXAMPLES)))
        return Reply("That seems to be about your own films, but Filmkin did not understand it.", blocks=(examples,))
    if facet:
        listing, _ = _found(context, question, replace(criteria, request=replace(criteria.request, count=None)), reader)
        return portrait.of_names(context, listing, facet[1].casefold(), by_stars=criteria.order in ("best", "worst"))
    listing, notes = _found(context, question, criteria, reader)
    reply = shown(context, listing, (*parsed.notes, *notes))
    if not len(listing.places) and question.is_recollection and (words := criteria.request.description):
        return replace(reply, offers=(Offer(f"films about {words}", "search the whole library"),))
    if not len(listing.places):
        return replace(reply, message=f"No. {reply.message}" if question.is_yes_or_no else reply.message)
    if asks_average or question.is_count or question.is_yes_or_no:
        figure = _average(context, listing) if asks_average else _size(listing)
        if question.is_of_hours:
            figure = f"{count(portrait.hours(context, listing.films), 'hour')}, over {figure}"
        opening = f"Yes, {figure}." if question.is_yes_or_no else f"{figure}."
        return replace(reply, message=opening, notes=(reply.message, *reply.notes))
    return reply


def _meaning_of_time(reader: CriteriaReader, question: OwnQuestion) -> Callable[[spans.Span], Condition]:
    if "watchlist" in reader.conditions and not question.has_seen:
        return conditions.listed
    if question.is_of_rating and not any(each.of_viewings for each in reader.conditions.values()):
        return conditions.rated
    return conditions.watched if question.has_seen else conditions.written


def _is_a_request(context: Context, question: OwnQuestion, parsed: Parse, criteria: Criteria) -> bool:
    """Whether the words around "I" or "my" show that films are wanted after all."""
    request = criteria.request
    if question.is_direct:
        return False
    if question.is_recollection:  # "that film I saw about a lighthouse" is sought in the diary if it says when
        is_dated = criteria.of_viewings and not question.is_long_ago
        return context.user is None or not (is_dated and _has_any(context, criteria.conditions))
    if question.is_long_ago and not criteria.of_viewings:
        return True
    if criteria.conditions == (conditions.ON_WATCHLIST,):  # the search ranks those, for any company too
        return request != Request() and not (question.is_count or criteria.order)
    has_stray_words = bool(parsed.loose) and not question.has_film_noun
    tells_of_films = bool(request.named or request.like or request.unlike) and not question.may_name_films
    return has_stray_words or tells_of_films or len(parsed.loose) > _MOST_LOOSE


def _has_any(context: Context, wanted: tuple[Condition, ...]) -> bool:
    return bool(len(narrowing.narrowed(context, own_lists.diary(context), Criteria(conditions=wanted)).places))


def _found(
    context: Context, question: OwnQuestion, criteria: Criteria, reader: CriteriaReader
) -> tuple[Listing, tuple[str, ...]]:
    """The list that the question is about, narrowed, with notes on what it leaves out."""
    others = tuple(each for each in criteria.conditions if each != conditions.ON_WATCHLIST)
    if others != criteria.conditions and not question.has_seen:
        return narrowing.narrowed(context, own_lists.watchlist(context), replace(criteria, conditions=others)), ()
    if question.is_of_hidden:
        return narrowing.narrowed(context, own_lists.hidden(context), criteria), ()
    has_diary = not np.isnat(context.tables.viewings["day"][:1]).all()
    if reader.span and criteria.condition("when") == conditions.watched(reader.span) and not has_diary:
        by_rating = (*criteria.conditions[:-1], conditions.rated(reader.span))
        note = "Your diary has no dated viewings, so this goes by the days on which you rated films."
        return narrowing.narrowed(context, own_lists.seen(context), replace(criteria, conditions=by_rating)), (note,)
    by_day = criteria.order in ("latest", "earliest") and has_diary and not question.is_of_rating
    in_diary = question.names_diary or criteria.of_viewings or by_day
    listing = narrowing.narrowed(context, (own_lists.diary if in_diary else own_lists.seen)(context), criteria)
    return listing, _undated(context, criteria, reader.span)


def _undated(context: Context, criteria: Criteria, span: spans.Span | None) -> tuple[str, ...]:
    """A rating's day is not a viewing's: people rate in one evening what they saw over years."""
    if span is None or criteria != Criteria(conditions=(conditions.watched(span),)):
        return ()
    films = context.tables.films
    if not (number := int((conditions.rated(span).test(context.tables, films) & (films["times"] == 0)).sum())):
        return ()
    return (f"You also rated {count(number, 'film')} then, without logging a viewing.",)


def shown(context: Context, listing: Listing, notes: tuple[str, ...] = ()) -> Reply:
    """Its first page, or else that nothing matches."""
    if len(listing.places):
        return replace(context.page(listing), notes=notes)
    if not context.records:
        return Reply("You have not marked any film yet.", offers=(Offer("/quiz"), Offer("/import ")))
    context.listing = listing  # so that "what about 2024" goes on from it
    return Reply("None of your films matches that.", notes=(context.heading(listing), *notes))


def _size(listing: Listing) -> str:
    viewings, films = len(listing.places), int(np.count_nonzero(np.bincount(listing.films)))
    return count(films, "film") + (f", in {viewings:,} viewings" if viewings > films else "")


def _average(context: Context, listing: Listing) -> str:
    stars = narrowing.own_column(context, listing, "stars")[listing.places]
    if not len(given := stars[~np.isnan(stars)]):
        return "You have rated none of them"
    return f"Your average is {starred(float(given.mean()))}, over {count(len(given), 'rating')}"
