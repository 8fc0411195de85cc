"""Messages that are a title, alone or asked for in so many words."""

import re

from filmkin_core.query.names import NameRecogniser
from filmkin_core.query.parse import Parse
from filmkin_core.request import Interpretation, Request
from filmkin_core.retrieval.title_index import MatchLevel, TitleMatch
from filmkin_core.text.lexicon import CHATTER, STOP_WORDS
from filmkin_core.text.words import words

NAMESAKES = 4  # the most that are offered
ASKING = re.compile(
    r"(?:(?:i (?:want|wanna|need)|i'?d like) (?:to )?(?:re)?(?:watch|see)|show me|find|search for|(?:re)?watch"
    r"|(?:what|how) about|the (?:movie|film)(?: called)?) (?!an? )(.+)|(?!an? )(.+?) (?:the )?(?:movie|film)",
    re.IGNORECASE,
)
# How many times commoner than the film its words may be, for each match level, and still mean the film.
_BENEFIT = dict(zip(MatchLevel, (300, 300, 8, 8, 1, 20), strict=True))
_CAPITALS = 30  # times more, when typed with the title's own capitals
_POPULAR = 5e-5  # the share of popularity from which a title of everyday words is recognised


def naming(names: NameRecogniser, film: int) -> str:
    """A message that asks for just this film."""
    return Request(named=(film,)).text(names.catalogue)


def as_title(names: NameRecogniser, text: str, found: list[TitleMatch], parsed: Parse) -> Interpretation | None:
    """The film, if the text means one, with offers of its namesakes and of what its words say."""
    if not found or not _means_title(names, text, best := found[0], parsed):
        return None
    title, others = names.catalogue.titles[best.film], [] if best.dated else names.titles.namesakes(found)
    notes = [f"The library has no {title} from that year; this is the nearest."] if best.misdated else []
    offers = [naming(names, film) for film in others[:NAMESAKES]]
    if len(words(text)) == 1 and (text.isdigit() or names.is_keyword(text)):
        offers.append(f"films from {text}" if text.isdigit() else f"films about {text.lower()}")
    return Interpretation(Request(named=(best.film,)), notes, offers)


def _means_title(names: NameRecogniser, text: str, match: TitleMatch, parsed: Parse) -> bool:
    """Whether most people would mean the film, rather than what the words say."""
    typed = words(text)[:-1] if match.dated or match.misdated else words(text)
    known, whole = names.titles.is_known(match.film), match.level <= MatchLevel.SHORTENED
    capitals = text != text.lower() and text == names.catalogue.titles[match.film]
    if not typed or (whole and text[0] in '"“') or (match.dated and whole and (match.exact or known)):
        return True
    if not whole and typed[-1] in ("movies", "films", "from", "since", "after", "before", "in"):
        return False
    if not all(map(names.is_word, parsed.loose)) or (capitals and len(typed) > 1):
        return not parsed.request.like or whole or known
    if parsed.request.named == (match.film,) and not (parsed.request.filters or parsed.request.description):
        return True
    if not parsed.loose:
        return _beats_mentions(names, typed, match, parsed)
    if not whole and (not known or parsed.request.like):
        return False
    if known and match.level <= MatchLevel.SPELLED and len(typed) > 1 and not STOP_WORDS.isdisjoint(typed):
        return not match.misdated or len(typed) > 2
    phrase = " ".join(typed)
    benefit = _BENEFIT[match.level] * (_CAPITALS if capitals else 1) / (30 if names.is_keyword(phrase) else 1)
    return benefit * names.share(match.film) > names.word_index.commonness(phrase, [match.film])


def _beats_mentions(names: NameRecogniser, typed: list[str], match: TitleMatch, parsed: Parse) -> bool:
    """Against words that all have another meaning, only a known film stands a chance."""
    kinds = [each.kind for each in parsed.mentions]
    if match.level == MatchLevel.SLIP:
        return (
            names.titles.is_known(match.film)
            and not parsed.request.like
            and "".join(typed).isalpha()
            and (len(typed) > 3 or (kinds == ["person"] and not names.people_called(typed)))
        )
    if not match.exact or not names.titles.is_known(match.film):
        return False
    if kinds == ["person"]:
        return not names.outshone(match.film, typed)
    if len(kinds) == 1 and (typed[0] not in CHATTER or typed[0] in ("a", "from", "in")) and typed[-1] not in CHATTER:
        return typed[0].isdigit() or (kinds == ["words"] and names.titles.is_famous(match.film))
    return match.level <= MatchLevel.SPELLED and (names.share(match.film) > _POPULAR or typed[0] == "the")
