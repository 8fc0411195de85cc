"""Tells a question about the user's own films from a request that only speaks of "I" or "my"."""

import re
from dataclasses import dataclass

from filmkin_core.chat.history.reading import VERB
from filmkin_core.text.english import COURTESY
from filmkin_core.text.words import tidied

_LONGEST = 160  # characters; more is a post, which tells of a taste in order to ask for films
_POLITE = re.compile(
    rf"(?:(?:{COURTESY}|hi|hello|hmm|um|pls|(?:can|could|would) (?:you|u)|do you (?:know|remember)|tell me"
    r"|remind me(?: of)?|i wonder|i forg[eo]t|quick question|i(?: want|'d like| would like) to know|let me know)"
    r"\b[ ,.!:]*)*(?P<sentence>.*?)(?:[ ,]+(?:please|pls|exactly|then|though|anyway|thanks))*[ ?!.]*",
    re.IGNORECASE,
)
_SLIPS = {
    r"(?:wach|whatch|wacth|wtach|wathc|watc)(?=(?:ed)?\b)": "watch",
    r"(?:wat|waht|wht|whta)\b": "what",
    r"(?:seeen|sene)\b": "seen",
    r"(?:ive|iv'e)\b": "I've",
    r"what'?ve\b": "what have",
    r"reveiw": "review",
    r"dairy\b(?<=my dairy)": "diary",
}
_USUAL_WORDINGS = {
    r"^when was the (last|first) time i (?:watched|saw) (?:an? )?": r"when did I \1 watch ",
    r"^(how many .*\bstars?\b.*) (?:do i have|have i got)$": r"\1 have I rated",
    r"\bhave i got (logged|rated)\b": r"have I \1",
    r"^do i have a review (?:of|for) ": "did I review ",
    r"^(.+), (have i seen|did i (?:see|watch)) (?:it|that)$": r"\2 \1",
    r"^what did we (watch|see)\b": r"what did I \1",
    r"^what was the name of ": "what was ",
}
_SEEING = "spen[dt]|(?:re-?)?watch(?:ed|ing)?|seen?|saw|log(?:ged)?|viewed|caught|catch"
_RATING = "rated?|gave|given?|scored?"
_WRITING = "review(?:ed)?|wr(?:ote|ite|itten)|mention(?:ed)?|sa(?:y|id)|talk(?:ed)?|complain(?:ed)?|tag(?:ged)?"
_OTHER = "liked?|loved?|enjoy(?:ed)?|hated?|disliked?|adored?|hearted|hid(?:e|den)?|add(?:ed)?|put|mark(?:ed)?"
_ADVERBS = "(?: (?:ever|already|just|really|only|actually|absolutely|also|been|still|personally))*"
_MOVABLE = "(?: (?P<adverb>last|first|(?:most )?recently))?"
_NOT = "(?P<no> (?:not|never|have ?n'?t|did ?n'?t|did not|have not))?"
_VERBS = f"{_ADVERBS}{_NOT}{_ADVERBS}{_MOVABLE} (?P<verb>{_SEEING}|{_RATING}|{_WRITING}|{_OTHER})"
_DID_I = re.compile(
    rf"\b(?:did|have|had|do(?= i .* (?:most|highest|lowest)))(?P<nt>n'?t)? i(?:{_VERBS}\b)?(?!\w)", re.IGNORECASE
)
_I_DID = re.compile(rf"\b(?:(?:that|which|if|whether) )?i(?:'ve| have| had)?{_VERBS}\b", re.IGNORECASE)
_PRESENT = re.compile("watch|see|like|love|enjoy|hate|dislike|adore|say|talk|catch|watching")
_FILMS = r"films?|movies?|flicks?|ones?|titles|stuff|things?|everything|anything"
_OWN = (
    r"diary|(?:watch|viewing|film|movie) (?:history|log)|history(?! films| movies)|viewings|re-?watches|ratings?"
    r"|reviews?|(?<=my )likes|watch ?list"
)
_RANKED = (
    r"favou?rites?|faves?|favs?|top|best(?! friend)|worst|highest|lowest|most|(?:un)?rated|liked|reviewed|hidden"
    r"|(?:last|first)(?= (?:\w+ )?(?:films|movies)| film| movie| watch| view| rev| rat| \d)|latest|recent|longest"
    r"|stars?|(?:re-?)?watched|seen|logged|tagged|average"
)
_OWN_NOUN = rf"(?:\S+ ){{0,2}}?(?:\S+-)?(?:{_OWN}|{_RANKED})\b"  # my "horror reviews", my "five-star"
_OWN_FILMS = r"(?!kid|child|family|\w+'s)(?:\S+ )?(?:films|movies)\b"  # my "horror films", but not my "dad's films"
_NO_NAMED_LIST = r"(?!.*(?<!watch)(?<!watch )\blist)"
_MY = re.compile(rf"\bmy (?={_OWN_NOUN}|{_OWN_FILMS}){_NO_NAMED_LIST}", re.IGNORECASE)
_SHOWING = re.compile(
    r"^(?:(?:i (?:want|would like)|i'd like) to see|let me see|(?:give|find|show)(?: me)?|list) ", re.I
)
_WISHING = re.compile(
    r"\b(?:recomm?end\w*|suggest\w*|should|could|would|might|will|i'd|want|wanna|need|looking for|mood|based on"
    r"|similar|else|next|tonight|pick|choose|other than|except|apart from|besides|exclud\w+|unlike|unseen"
    r"|miss(?:ed|ing)|i miss|for (?:me|my|us|our)|to watch|(?:you|we) (?:think|know|can)|can (?:i|we))\b",
    re.IGNORECASE,
)
# Just before "I" or "my", these make the user's films only an example, or something to avoid.
_COMPARING = re.compile(
    r"\b(?:like|than|as|not|no|nothing|none|without|with|for|to|from (?:the|a)|because|since|but|and|so|after|when)\b"
    r"(?: (?:the|those|these|all|any|of|what|some|last|films?|movies?|ones?|stuff|anything))* ?$",
    re.IGNORECASE,
)
# After them, these go on to tell of a film: "the last film I saw was Heat", "my favourites: Heat and Alien".
_TELLING = re.compile(r"(?<!tag):|[;.!?] | - |(?<!that )(?<!which )\b(?:is|are|was|were|includes?|has to be)\b", re.I)
# Before them, these make a statement.
_STATEMENTS = (
    r"(?<!what )(?<!which )(?<!who )(?<!when )\b(?:is|are|was|were)\b(?! (?:on|in|there)\b)",  # "musicals are my …"
    r"\b(?:i|i'm|it|it's|there's|we|ago|help|find|remember|trying)\b",  # "I'm sure I saw"
    r"(?<!which )\bone of\b",  # "one of my favourites"
    r"^(?!what|which|how).*\b(?:an?|this(?! year| month| week)) ",  # "a film I saw"
)
_STATING = re.compile("|".join(_STATEMENTS), re.IGNORECASE)
# Openings after which the question can only be about the user.
_OPENLY_OWN = re.compile(
    r"(?i)(?:am|was) i\b|how \w+ am i\b|(?:which|how many) of my\b|my (?:reviews?|ratings?|notes?) (?:of|for|on)\b"
)
_ASKS = re.compile(r"(?i)(?:.*\b(?:wh\w+|how)\b[^.!?;]*|(?:in|last|this) \w+,?)?")  # what may come before "did I"
_HAS_OBJECT = re.compile(
    r"(?:it|that (?:film|movie|one)|this (?:film|movie|one)|an?(?! week| month| year| few| lot))\b|[A-Z]"
)
_LONG_AGO = re.compile(r"\b(?:as an? (?:kid|child|teen\w*)|when i was|(?:years?|time|ages|while) (?:ago|back))\b", re.I)
_ONE_FILM = re.compile(r"\b(?:film|movie|one|flick)\b", re.IGNORECASE)
_QUOTED = re.compile(r"[\"“].*?[\"”]|\b(?:mention|say|said|wr[io]te)\w* .*", re.IGNORECASE)


@dataclass(frozen=True)
class OwnQuestion:
    """A sentence, split at its "did I", "I" or "my"."""

    before: str
    verb: str  # as in "not rated"; empty after "my"
    after: str
    is_direct: bool = False  # "did I …", which can be nothing else
    has_known_verb: bool = True

    @property
    def marked(self) -> str:
        return f"{self.before} {VERB} {self.verb} {self.after}"

    def _says(self, pattern: str) -> bool:
        return bool(re.search(rf"\b(?:{pattern})\b", self.marked, re.IGNORECASE))

    @property
    def is_yes_or_no(self) -> bool:
        return self.is_direct and not self.before

    @property
    def is_count(self) -> bool:
        return self._says("how (?:many|much|often)|number of|count")

    @property
    def is_of_hours(self) -> bool:
        return self._says("how many hours|how much time")

    @property
    def has_seen(self) -> bool:
        return self._says(f"(?:{_SEEING})(?! ?list)|viewings") or not self._says(
            f"{_WRITING}|reviews|diary|watch ?list"
        )

    @property
    def is_of_rating(self) -> bool:
        return self._says(f"{_RATING}|ratings") and not self._says(f"{_SEEING}|diary")

    @property
    def is_of_hidden(self) -> bool:
        return self._says("hid|hide|hidden(?! gem)")

    @property
    def names_diary(self) -> bool:
        return self._says("diary|log(?:ged)?|viewings|re-?watches")

    @property
    def has_film_noun(self) -> bool:
        return self._says(f"{_FILMS}|{_OWN}|what")

    @property
    def may_name_films(self) -> bool:
        """As "Alien films I have seen" and "my Alien reviews" do, and "films I loved Heat Alien" does not."""
        return (
            not re.search(r"[A-Z,]", self.after)
            or self._says(f"{_OWN}|like")
            or bool(re.search(rf"(?:{_FILMS})$", self.after))
        )

    @property
    def may_ask_for_names(self) -> bool:
        return not self._says("films?|movies?|ones?") or self._says("whose|who|which")

    @property
    def is_recollection(self) -> bool:
        """Whether it describes one half-remembered film, which need not be in the user's records."""
        is_one_film = bool(_ONE_FILM.search(self.before)) and not re.search(
            rf"(?i)\b(?:{_RANKED}|last|first|\w+est)\b", self.before
        )
        return not self.is_direct and self._says("saw|seen|watched") and is_one_film

    @property
    def is_long_ago(self) -> bool:
        return bool(_LONG_AGO.search(self.marked))


def without_courtesies(text: str) -> str:
    """Common slips are mended too. A long message gives nothing."""
    match = _POLITE.fullmatch(tidied(text)) if len(text) <= _LONGEST else None
    sentence = match["sentence"] if match else ""
    for slip, word in _SLIPS.items():
        sentence = re.sub(rf"\b(?:{slip})", word, sentence)
    for wording, usual in _USUAL_WORDINGS.items():
        sentence = re.sub(wording, usual, sentence, flags=re.IGNORECASE)
    return sentence


def own_question(sentence: str) -> OwnQuestion | None:
    sentence = _SHOWING.sub("show ", sentence)
    if not (match := _DID_I.search(sentence) or _I_DID.search(sentence) or _MY.search(sentence)):
        is_own = _OPENLY_OWN.match(sentence) and not _WISHING.search(sentence) and not re.search("[,.?]", sentence)
        return OwnQuestion("", "", sentence, is_direct=True, has_known_verb=False) if is_own else None
    before, after = sentence[: match.start()].strip(), sentence[match.end() :].strip()
    parts = {name: words.strip().casefold() for name, words in match.groupdict("").items()}
    is_denied, verb = bool(parts.get("no") or parts.get("nt")), parts.get("verb", "")
    asks_for_unseen = is_denied and (not verb or re.fullmatch(_SEEING, verb))
    if asks_for_unseen or _WISHING.search(_QUOTED.sub("", sentence)):
        return None
    said = " ".join(filter(None, [parts.get("adverb"), "not" if is_denied else "", verb]))
    if match.re is _DID_I:
        asks_for_any = not verb and re.match(r"(?i)(?:got|any\w*)\b", after)  # "have I got anything short"
        is_question = _ASKS.fullmatch(before) and not asks_for_any
        return OwnQuestion(before, said, after, is_direct=True, has_known_verb=bool(verb)) if is_question else None
    if _COMPARING.search(before) or _STATING.search(before) or re.search(r"[,.!?;:]", before):
        return None
    if _TELLING.search(_QUOTED.sub("", after)) and not _OPENLY_OWN.match(sentence):
        return None
    if match.re is _I_DID:
        has_object = re.fullmatch(_SEEING, verb) and _HAS_OBJECT.match(after)
        if has_object or not _names_films(before, match[0]) or (_PRESENT.fullmatch(verb) and not is_denied):
            return None
    return OwnQuestion(before, said, after)


def _names_films(before: str, frame: str) -> bool:
    """Whether what comes before "I saw" is what was seen, and not when: "yesterday I saw Heat" is news."""
    is_news = re.fullmatch(
        r"(?i)(?:(?:yes|no|well|yesterday|today|recently|lately|(?:last|this|on|in) \S+|once|\W) ?)*", before
    )
    return not is_news or bool(re.match("(?i)if|whether", frame))
