"""Sentences that tell of a viewing, such as "I watched Heat last night, 4.5 stars", as the /log that they stand for."""

import re
from dataclasses import replace

from filmkin_core.chat import arguments
from filmkin_core.chat.context import Context
from filmkin_core.chat.namesakes import is_well_known
from filmkin_core.chat.viewings import details, double_bills
from filmkin_core.chat.viewings.dates import leading_date
from filmkin_core.chat.viewings.details import Details, TitleAndDetails
from filmkin_core.replies import Offer, Reply
from filmkin_core.retrieval.title_index import MatchLevel
from filmkin_core.text.english import COURTESY
from filmkin_core.text.genres import GENRES
from filmkin_core.text.words import fold

_OPENING = rf"(?:(?:{COURTESY}|well|oh|hi|btw|fyi|also|and|yeah)[,!]? )*"
_WHO = r"(?:(?:me and (?:my )?\w+|(?:my )?\w+ and i|i|we)(?:'?ve| have)? )?"
_HOW = r"(?P<how>(?:(?:just|already|finally|also|only|actually) )*)"
_WATCHED = r"(?:watched|wached|watche?d|wathced|whatched)"
_VERBS = (
    rf"(?P<again>re-?{_WATCHED}|revisited)|{_WATCHED}|saw|seen|caught|went (?:to see|and saw)"
    r"|finished(?: watching)?|got a?round to(?: watching| seeing)?"
    r"|ended up (?:watching|seeing)|(?:got|came) (?:back|home) from(?: seeing)?"
)
_SAW = re.compile(
    rf"{_OPENING}(?P<lead>.{{0,40}}?)\b{_WHO}{_HOW}(?P<verb>{_VERBS}):? (?P<told>.+)", re.IGNORECASE | re.DOTALL
)
_LOG = re.compile(
    rf"{_OPENING}(?:log (?:that i (?:watched|saw) )?(?P<told>.+)"
    r"|(?:add|put) (?P<film>.+) (?:to|in|into|on) (?:my |the )?diary(?P<rest>.*))",
    re.IGNORECASE | re.DOTALL,
)
_RATE = re.compile(rf"{_OPENING}(?:i(?:'d| would|'ll)? )?(?:rated?|give|gave) (?!me |us )(?P<told>.+)", re.IGNORECASE)
_STARS_FOR = re.compile(r"(?P<stars>.{1,25}?) (?:for|to) (?P<film>.+)", re.IGNORECASE)
_THE_FILM = re.compile(r"^the (?:film|movie) ", re.IGNORECASE)
_SPOKEN_FILM = re.compile(r"(?:(?:the \w+|that|this) (?:one|film|movie)|it|(?:number|no\.?) \d\d?)\b", re.IGNORECASE)
_NO_TITLE = re.compile(r"(?:an?|some|this|that|so|too|lots) |(?:it|\d+|the \w+ one)$")
_REQUEST_CUES = (
    r"recomm?end(?! it)\w*|suggest\w*|recs?|similar|looking for|mood for|craving|please|help me",
    r"(?:any|some)thing (?!special|about|is|was|i'?ve)\w+",
    r"(?:want|need|like|love)(?: to (?:watch|see|find))? (?:(?:any|some)thing|more|another|some|other|a new)",
    r"what (?:else|now|next|should|to watch)|watch next|next (?:movie|film|one)|(?:show|give|find|tell) me",
    r"more (?:like|of|from|by)|another (?:one|movie|film)|others? (?:like|movies|films)|any (?:ideas|more|good)",
    r"(?:movies|films|ones) (?:like|with|that|about|where)|now i (?:want|need)",
    r"(?:add|put) .{1,60} (?:to|on) my watch ?list",
)
_ASKS = re.compile(rf"\?|\b(?:{'|'.join(_REQUEST_CUES)})\b", re.IGNORECASE)
_OPINION = re.compile(
    r"(?:i |we )?(?:absolutely |really |quite |totally )?(?:lov|lik|hat|ador|enjoy|cri)ed\b|(?:i |we )?did(?:n'?t| not)"
    r"|(?:i thought )?(?:it|that)(?: was|'?s| is| blew| still| holds)|what an? |(?:so|very|pretty|really|still|not) "
    r"|(?:great|good|amazing|brilliant|fantastic|excellent|superb|awful|terrible|boring|meh|wow|masterpiece)\b"
    r"|(?:[\w']+ ){1,4}(?:is|was|are|were) ",
    re.IGNORECASE,
)


def command_for(context: Context, text: str) -> str | None:
    text = text.replace("’", "'")
    if text.endswith("?"):
        return None
    if found := _SAW.fullmatch(text):
        return _told(context, found) or _verdict(context, text)
    if found := _LOG.fullmatch(text):
        told = found["told"] or f"{found['film']}, {found['rest']}"
        if double_bills.parts(context, told):
            return f"/log {told}"
        cut = _cut(context, told)
        return _log(cut, cut.rest) if cut and _is_all_it_says(cut.details) else None
    if found := _RATE.fullmatch(text):
        if (several := double_bills.parts(context, found["told"])) and all(each.details.stars for each in several):
            return f"/log {found['told']}, no date"
        return _rating(context, found["told"]) or _verdict(context, text)
    return _verdict(context, text)


def _told(context: Context, found: re.Match[str]) -> str | None:
    """Without a day, it only marks or rates the film, unless the user has "just" watched it, or watched it again."""
    lead = details.read(found["lead"])
    if lead.words or lead.stars:
        return None
    if several := _of_several_films(context, found):
        return several
    if not (cut := _cut(context, found["told"])):
        return _of_unknown_film(context, found)
    rest = ", ".join(filter(None, [found["lead"].strip(" ,:"), "again" if found["again"] else "", cut.rest]))
    said = details.read(rest)
    is_today = not (said.day or said.vague) and ("just" in found["how"].casefold() or said.rewatch)
    said = replace(said, day="today") if is_today else said
    if not _is_all_it_says(said):
        return None
    if not (said.plainly_stars or _is_surely_a_film(context, cut, found["verb"], is_dated=bool(said.day))):
        return None
    if said.stars is None and context.user is None:  # then it only tells of a taste
        return None
    return _log(cut, rest if said.day or said.vague else f"no date, {rest}")


def _of_several_films(context: Context, found: re.Match[str]) -> str | None:
    """Without a day or stars, they only tell of a taste."""
    told = ", ".join(filter(None, [found["told"].rstrip(".! "), found["lead"].strip(" ,:")]))
    if context.user is None or not (parts := double_bills.parts(context, told)):
        return None
    if found["again"]:
        return f"/log {double_bills.as_rewatches(told, parts)}"
    if any(each.details.day for each in parts) or "just" in found["how"].casefold():
        return f"/log {told}"
    return f"/log {told}, no date" if any(each.details.plainly_stars for each in parts) else None


def _of_unknown_film(context: Context, found: re.Match[str]) -> str | None:
    """A slip in a title gets /log's offers, if a day and stars, or a day and a near title, show that it is one."""
    cut = details.likeliest_cut(found["told"])
    said = cut.details
    if said.words or _NO_TITLE.match(cut.title) or _ASKS.search(cut.title):
        return None
    near = context.model.search.titles.find(cut.title)
    is_near = any(match.level != MatchLevel.FRAGMENT for match in near) and fold(cut.title) not in GENRES
    if (said.day and said.plainly_stars) or (is_near and (said.day or said.plainly_stars)):
        return _log(cut, f"{'again, ' if found['again'] else ''}{'' if said.day else 'no date, '}{cut.rest}")
    return None


def _rating(context: Context, told: str) -> str | None:
    cut = _cut(context, told.rstrip(".! "), needs_stars=True)
    if cut is None or cut.details.stars is None or not _is_all_it_says(cut.details):
        return None
    if cut.details == Details(cut.details.stars, cut.details.plainly_stars):
        return f"/rate {cut.quoted_title} {cut.details.stars:g}"
    return _log(cut, cut.rest if cut.details.day else f"no date, {cut.rest}")


def _verdict(context: Context, text: str) -> str | None:
    """Without a verb, as in "Heat last night, 4.5 stars" and "4 stars for Heat", it takes stars and no other words."""
    if not details.may_hold_stars(text):
        return None
    if (found := _STARS_FOR.fullmatch(text)) and details.read(found["stars"]).plainly_stars:
        text = f"{found['film'].rstrip('.!')}, {found['stars']}"
    if (day := leading_date(text)) and text[len(day) :].startswith((":", " -")):
        text = f"{text[len(day) :].lstrip(':- ').rstrip('.!')}, {day}"
    if not any(cut.details.plainly_stars and not cut.details.words for cut in details.cuts(text)):
        return None
    cut = _cut(context, text)
    if not cut or cut.details.words or not cut.details.plainly_stars or cut.details.vague:
        return None
    if arguments.is_reference(cut.title) or not _is_surely_a_film(context, cut):
        return None
    return _rating(context, text)


def _cut(context: Context, told: str, needs_stars: bool = False) -> TitleAndDetails | None:
    cut = details.exact_cut(context, told, needs_stars)
    if (spoken := _SPOKEN_FILM.match(told)) and not (cut and len(cut.title) > spoken.end()):
        if reference := arguments.spoken_reference(context, spoken[0]):
            cut = details.exact_cut(context, reference + told[spoken.end() :], needs_stars)
        elif spoken[0] == "it":  # and not the film It
            return None
    if cut is None and _THE_FILM.match(told):
        cut = details.exact_cut(context, _THE_FILM.sub("", told), needs_stars)
    if cut and cut.title.isdecimal() and arguments.is_reference(cut.title) and int(cut.title) > len(context.listed):
        return replace(cut, title=f'"{cut.title}"') if context.model.search.find(cut.title).exact else None
    return cut


def _is_all_it_says(said: Details) -> bool:
    """Further words may be a review, after stars or as an opinion of a day's viewing. They may not be a request."""
    if not any(map(str.isalnum, said.words)):
        return not said.words or (bool(said.day or said.plainly_stars) and "?" not in said.words)
    is_review = said.plainly_stars or bool(said.day and (said.stars or _OPINION.match(said.words)))
    return is_review and not _ASKS.search(said.words)


def _is_surely_a_film(context: Context, cut: TitleAndDetails, verb: str = "", is_dated: bool = False) -> bool:
    """Rules out words that are only by chance a title, as in "I saw dad yesterday" and "I've seen enough"."""
    if arguments.is_reference(cut.title):
        return cut.title != "that" or context.focus is not None
    if fold(cut.title) in GENRES:
        return False
    row = arguments.film_to_read(context, cut.title)
    if is_dated and re.search(_WATCHED, verb, re.IGNORECASE) and context.model.search.titles.is_known(row):
        return True
    return bool(is_dated and (cut.title[0].isupper() or is_well_known(context, row))) or arguments.is_surely_a_title(
        context, cut.title
    )


def _log(cut: TitleAndDetails, rest: str) -> str:
    return f"/log {cut.quoted_title} {rest.lstrip(' ,')}".strip()


def with_offer_to_log(context: Context, text: str, answer: Reply) -> Reply:
    """A viewing that is told on the way to a request is not written, and the answer says so."""
    found = _SAW.fullmatch(text.replace("’", "'"))
    if not (context.user and found and not found["lead"]):
        return answer
    for cut in details.cuts(found["told"]):
        said = cut.details
        if said.words and (said.day or said.plainly_stars) and context.model.search.find(cut.title).exact:
            stars = f"{said.stars:g} stars, " if said.stars else ""
            offer = Offer(_log(cut, stars + (said.day or "no date")), "nothing has been saved; this would")
            return replace(answer, offers=(*answer.offers, offer))
    return answer
