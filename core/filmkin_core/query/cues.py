"""The turns of phrase that steer a message, as patterns over folded words."""

import re
from collections.abc import Callable

from filmkin_core.catalogue import Catalogue
from filmkin_core.query.tokens import PAUSE
from filmkin_core.request import Filter
from filmkin_core.retrieval import filters
from filmkin_core.text.english import EXCLUDING, word_set
from filmkin_core.text.genres import GENRES
from filmkin_core.text.numbers import NUMBERS, ORDINALS
from filmkin_core.text.origins import NATIONALITIES, ORIGINS


def _cue(*alternatives: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(alternatives)})(?= |$)", re.ASCII)


# Words that can follow a title or a name.
JOINS = {PAUSE} | word_set(
    """but and or with without from in by that thats which only except under over after before on no not set starring
    directed written for meets please though made less more crossed mixed plus so what any anything something can
    now give recommend suggest movies films older newer shorter longer since between until pre post at about around
    max within where during featuring"""
)
TITLE_ENDS = word_set("on in with by for from not more now something anything before after over under")  # "Fight On"
ANOTHER = _cue("(?:, )?(?:and|or|plus|meets|(?:crossed|mixed) with)(?: also| like)?|,")
TURN = _cue(",|but")
SEPARATORS = word_set("or but with about where who that which")  # between one subject and the next
PLURALS = word_set("movies films")
NOUNS = word_set("war family music history crime kids children sports")  # genres that are also things
OF_NATIONS = word_set("revolution dream food cuisine history empire resistance mafia civil")
MEASURING = word_set("from after before since under over less at no not made between")  # filters even after "about"
SIBLINGS = _cue("brothers|bros|sisters")
PLACE = _cue("(?:from|made in)(?: the)?|in")
LANGUAGES = {"english", "hindi"} | {name for _, languages in ORIGINS.values() for name in languages}
COUNTRIES = (
    {name: name for countries, _ in ORIGINS.values() for name in countries}
    | NATIONALITIES
    | {"america": "american", "europe": "european", "asia": "asian", "scandinavia": "scandinavian", "africa": "african"}
)

LIKENESS = _cue(
    "(?P<unlike>unlike|(?:i )?(?:hated?|disliked?|(?:didnt|dont|did not|do not) (?:like|enjoy)))",
    "(?P<surely>like|similar to|comparable to|close to|akin to|reminiscent of|reminds? me of|a la"
    "|in the (?:vein|style|spirit) of|along the lines of|(?:same|similar) (?:vibes?|feel|style) (?:as|to))",
    "(?:i|you|we) (?:really |just |also )?(?:liked?|loved?|enjoy|enjoyed|adored?|watched|saw|finished)",
    "loved|liked|enjoyed|fans? of|watch after|(?:cross|mix) (?:between|of)|similar(?: movies| films)? to",
)
SAME_DIRECTOR = _cue(
    "(?:(?:by|from) )?(?:the )?(?:(?P<of>director of|same director as)|(?:same|this|that|its) director)"
)
_COUNTABLE = "|".join(["movies", "films", *(word for word in GENRES if word.endswith("s"))])
IDLE = _cue(
    "(?:i|im) (?:think|guess|dont know|do not know|dont care|dont mind|not sure|bored|am bored)",
    "(?:havent|not|never|didnt) (?:yet |already )?(?:seen|watched|see)(?: yet| before)?|unseen|unwatched",
    "no idea|not sure|dunno|idk",
    rf"(?:\d\d?|three|five|ten)(?= (?:good |great )?(?:{_COUNTABLE})\b)",
    "(?:how|what) about|of all time|ever made|for (?:a )?(?:friday|saturday|sunday|movie) night|(?:this|the) weekend",
    "(?:something|anything) (?:new|different)|(?:to watch )?next|my taste|id love|would love|ill love|will love",
    "(?:id|would|ill|will|might|feel|feels|feeling) (?:like|enjoy)|make it|same but",
    "(?:with|for) (?:my |some )?(?:girlfriend|boyfriend|wife|husband|partner|friends|mates|mum|mom|dad|parents)",
    "(?:for |on )?(?:a )?(?:rainy|lazy) (?:day|sunday|afternoon)|thank you|good (?:morning|evening)",
)
COMPARISON = _cue(
    "(?P<older>older|earlier|less recent|too (?:new|recent))|(?P<newer>newer|later|more (?:recent|modern)|too old)",
    "(?P<shorter>shorter|quicker|too long)|(?P<longer>longer|too short)",
)
BEST = _cue(
    "(?:best|top|highest|highly|well) (?:rated|reviewed)|(?:critically )?acclaimed|masterpieces?|must (?:see|watch)",
    r"top \d+|best(?! friends?| picture)|greatest|finest|essential|top",
)
NEGATION = _cue(
    "(?:i )?(?:dont|do not) want|not in the mood for|not into|(?:tired|sick) of|(?:anything|everything) (?:but|except)",
    "other than|apart from|no more",
    *sorted(EXCLUDING),
)
DESCRIBING = _cue("about|where|in which|involving|(?:set|takes place|taking place) (?:in|on|during|at)|during|based on")

ROLES = {  # the role that a cue names, and whether a name must follow
    "written and directed by": ("directors", True),
    "directed by": ("directors", True),
    "director": ("directors", False),
    "written by": ("writers", True),
    "screenplay by": ("writers", True),
    "script by": ("writers", True),
    "writer": ("writers", False),
    "starring": ("cast", True),
    "featuring": ("cast", False),
    "actor": ("cast", False),
    "actress": ("cast", False),
    "with": ("cast", False),
    "by": ("directors", False),
}
CREDIT = _cue(*ROLES)

_PLACES = NUMBERS | {word: number for number, word in enumerate(ORDINALS, 1)}
LISTED = _cue(
    rf"(?:the )?(?:{'|'.join(ORDINALS)}|last|top|\d\d?(?:st|nd|rd|th))(?: one| film| movie)?",
    rf"(?:number |no )?(?:\d{{1,3}}|{'|'.join(NUMBERS)})",
    "(?:this|that)(?: one| film| movie)?|these|those",
)


def list_number(reference: str, length: int) -> int:
    """The number in the list that a match of LISTED stands for."""
    if digits := re.search(r"\d+", reference):
        return int(digits[0])
    return length if "last" in reference else next((_PLACES[w] for w in reference.split() if w in _PLACES), 1)


def _blend(catalogue: Catalogue, first: str, second: str, name: str) -> Filter:
    return filters.genre(catalogue, first).both(filters.genre(catalogue, second), name)


_CHILD = r"(?:\d|1[012]) ?(?:year|yr) ?olds?|toddlers?|(?<=my )(?:son|daughter)"
_FILTERS: dict[str, Callable[[Catalogue], Filter]] = {
    "(?:(?:on|in|from) )?(?:(?:my|the) )?watch ?list|(?:on|in|from) my list": lambda _: filters.watchlist(),
    "(?:hidden|underrated|forgotten) gems?|gems|underrated|overlooked|underseen": lambda _: filters.hidden_gems(),
    "obscure|(?:lesser|little|less) known": lambda _: filters.hidden_gems(),
    "popular|famous|well known|mainstream|blockbusters?": lambda _: filters.popular(),
    "foreign(?: language)?|international|non english|not in english|world cinema": lambda _: filters.foreign(),
    "subtitled|(?:with )?subtitles": lambda _: filters.foreign(),
    "english(?: language| speaking)?(?= only| movies| films| ,|$)": lambda _: filters.language("english"),
    "rom ?coms?|romantic comed(?:y|ies)": lambda c: _blend(c, "romance", "comedy", "romantic comedy"),
    "dramed(?:y|ies)": lambda c: _blend(c, "comedy", "drama", "dramedy"),
    "animes?": lambda c: filters.genre(c, "animation").both(filters.origin("japanese"), "anime"),
    "live action": lambda c: filters.genre(c, "animation").negation(),
    f"(?:for|with) (?:my |a |an |our )?(?:{_CHILD})": lambda c: filters.genre(c, "family"),
}
FILTERS = [(_cue(pattern), make) for pattern, make in _FILTERS.items()]

FACTS = {
    "service": "what is streaming or showing",
    "certificate": "age ratings",
    "sequel": "which films are sequels or remakes",
}
UNKNOWABLE = _cue(
    "(?P<service>(?:(?:available|streaming) )?(?:on )?(?:netflix|hulu|mubi|hbo(?: max)?|disney plus|amazon prime)"
    "|on (?:prime|amazon|disney|tv)|streaming|in (?:cinemas|theaters|theatres))",
    "(?P<sequel>(?:no|not an?|without) (?:sequels?|remakes?))",
    "(?P<certificate>(?:rated )?(?:pg ?13|pg|nc 17)(?: rated)?|rated [rg]|[rg] rated)",
)
