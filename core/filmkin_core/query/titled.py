"""Messages that are a title, alone or asked for in so many words."""

import re

from filmkin_core.query.names import NameRecogniser
from filmkin_core.query.parse import Parse
from filmkin_core.request import Interpretation, Request
from filmkin_core.retrieval.title_index import MatchLevel, TitleMatch
from filmkin_core.text.lexicon import STOP_WORDS
from filmkin_core.text.words import words

ASKING = re.compile(r"(?i)(?:i (?:want to|wanna) )?(?:(?:re)?watch|see|show me|find|(?:what|how) about) (?!an? )")
# How many times commoner than the film its words may be, for each match level, and still mean the film.
_BENEFIT = dict(zip(MatchLevel, (300, 300, 8, 8, 1, 20), strict=True))
_CAPITALS, _SUBJECT = 30, 100  # times more with the title's own capitals, and less for a keyword of films
_POPULAR = 5e-5  # the share of popularity from which a title of everyday words is recognised


def naming(names: NameRecogniser, films: list[int]) -> list[str]:
    """Messages that each ask for just one of the first few films."""
    return [Request(named=(film,)).text(names.catalogue) for film in films[:4]]


def as_title(names: NameRecogniser, text: str, found: list[TitleMatch], parsed: Parse) -> Interpretation | None:
    """The film, if the text means one, with offers of its namesakes and of what its words say."""
    if not found or not _means_title(names, text, best := found[0], parsed):
        return None
    notes = [f"The library has no {names.catalogue.titles[best.film]} from that year; this is the nearest."]
    offers = [] if best.dated else naming(names, names.titles.namesakes(found))
    offers += [f"films from {text}"] if re.fullmatch(r"(?:19|20)\d\d", text) else []
    return Interpretation(Request(named=(best.film,)), notes if best.misdated else [], offers)


def _means_title(names: NameRecogniser, text: str, match: TitleMatch, parsed: Parse) -> bool:
    """Whether most people would mean the film, rather than what the words say."""
    typed = words(text)[:-1] if match.dated or match.misdated else words(text)
    known, whole = names.titles.is_known(match.film), match.level <= MatchLevel.SHORTENED
    capitals, kinds = (
        text != text.lower() and text == names.catalogue.titles[match.film],
        [m.kind for m in parsed.mentions],
    )
    if (
        not typed
        or (capitals and len(typed) > 1)
        or (whole and (text[0] in '"“' or (match.dated and (match.exact or known))))
    ):
        return True
    if not whole and (typed[0] == "like" or typed[-1] in ("movies", "films", "from", "since", "after", "before", "in")):
        return False
    if not all(map(names.word_index.overviews_using, parsed.loose)):  # a word that is no English
        return whole or known or not all(map(names.is_word, parsed.loose))
    if not parsed.loose and "film" not in kinds and len(typed) < 4:  # every word has another meaning
        rival = (kinds in (["genre"], ["origin"]) and typed[0] != "the") or names.outshone(match.film, typed)
        return (
            match.exact
            and not rival
            and names.share(match.film) > _POPULAR / (10 if capitals or typed[0] == "the" or text.isdigit() else 1)
        )
    if known and match.level <= MatchLevel.SPELLED and len(typed) > 1 and not STOP_WORDS.isdisjoint(typed):
        return not match.misdated or len(typed) > 2
    phrase = " ".join(typed)
    benefit = (
        _BENEFIT[match.level] * (_CAPITALS if capitals else 1) / (_SUBJECT if names.is_keyword(phrase) and whole else 1)
    )
    return (whole or known) and benefit * names.share(match.film) > names.word_index.commonness(phrase, [match.film])
