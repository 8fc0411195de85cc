"""The turns of phrase that steer a message, as patterns over the words of a Message."""

import re

from filmkin_core.query.message import Message
from filmkin_core.text import numbers
from filmkin_core.text.genres import GENRES


def cue(*alternatives: str, then: str = "") -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(alternatives)}){then}(?!\S)", re.ASCII)


NEAR, FAR = 6, 12  # words from a mention, within which a cue for a name, and any other, is looked for
_PLACES = {word: place for place, word in enumerate(numbers.ORDINALS, 1)} | {"this": 1, "that": 1, "same": 1}
NUMBERS = numbers.NUMBERS | {str(number): number for number in range(100)} | _PLACES
_LIKE, _FILM = "like[sd]?|love[sd]?|enjoy(?:s|ed)?", "(?:movie|film|one)"
_NUMBER = rf"[1-9]\d?|{'|'.join(numbers.NUMBERS)}"
_PADDED = r"(?: (?:an?|the|any|\S+thing|too|very|so|much|more|of|to|be|it|watch|like|with|about|movies|films))*$"
# These come just before a mention.
LIKENESS = cue(
    rf"{_LIKE}|seen|saw|(?:re)?watched|fans? of|favou?rites?(?: \S+){{0,3}} (?:is|are)|unlike|hated?|not|mean|forget",
    r"similar(?: \S+)? to|such as|same \S+ as|reminds? me of|(?:vein|style|lines?|mix|director) of|between|examples?",
    r"(?<!i )think|other than|except|e \. g \.|\d\d? \.|_(?: (?:[,.]|and|or|also|meets))*",  # the last go on a list
    "^(?:i want to |i wanna )?(?:watch|show me|find|(?:what|how) about)",
    then="(?: (?:the|movies?|films?|called|both|watching|,))*$",
)
_WANTING = "(?:i|we) (?:want|need|fancy|feel like|would like)|[iw]e?d like|looking for|in the mood for|(?:show|give) me"
DEMAND = cue(
    "must be|(?<!the )(?<!i )only|(?:has|have|needs?) to be|strictly", rf"(?:{_WANTING}) an?(?: _)*", then=_PADDED
)
_SEEKING = cue(
    rf"^|{_WANTING}|rec+om+end(?: me)?|suggest(?: me)?|find me|(?:what|which) are",
    then=r"(?: ?(?:an?|some|any|the|good|great|best|\d+|_))*$",
)
CREDIT = cue("(?P<sure>(?:written and )?directed by|(?P<writers>written|screenplay) by|starring)|by|with", then="$")
_REFUSAL = (
    "no|not|non|nothing|without|neither|nor|isnt|wasnt|except|excluding|avoid|skip|less|unlike|(?:^|(?<=, ))too"
    "|(?:anything|everything) but|other than|apart from|hate[sd]?|dislike[sd]?|(?:tired|sick) of|not (?:a big |a )?fan"
    f"|(?:dont|doesnt|didnt|cant|wont|cannot|not)(?: really| much)? (?:{_LIKE}|want|stand|handle|do|care for|into)"
    "|not (?:in the mood|looking) for|not interested in"
)
_EXCLUSION = "arent|werent|avoiding|(?:stay|keep) away from|(?:cant|cannot|mustnt|shouldnt) be"  # only of a known kind
_WAIVER = (
    "(?:dont|doesnt|didnt|wouldnt|not|never)(?: necessarily)? (?:mind|care if|have to|need to|mean|necessarily|just)"
    "|forget|drop|remove|ignore|(?:fine|ok|okay) with|(?:can|could|may) (?:also )?be"
)
# Of each pair, one comes just before a mention and the other just after.
REFUSING = (
    cue(_REFUSAL, _EXCLUSION, then=_PADDED),
    cue(r"(?:is|are) ?(?:not|nt) (?:for me|my \S+)|was (?:awful|terrible|boring)"),
)
WAIVING = cue(_WAIVER, then=_PADDED), cue("(?:movies |films )?(?:is|are) (?:also )?(?:fine|ok|okay|allowed)|or not")
LIKENING = (
    cue(f"(?<!id )(?<!would )(?:{_LIKE})|similar to|(?:style|vein|fan) of", then="$"),
    cue("like(?= movies?| films?|$)|style|vibes?|esque"),
)
NO_TITLE = cue("^like|(?:movies|films|from|since|after|before|in)$")  # unless the title is just that
LINK = re.compile("(?:(?:,|or|and|nor|an?|the|any|anything|movies|films|like) ?)+")
# These come earlier in its sentence or clause.
HEDGE = cue("maybe|perhaps|possibly|probably|preferr?ably|ideally|bonus|might|or so|ish|unless|look(?:s|ed) like")
ASIDE = cue(rf"(?:i|we) (?:\S+ )?(?:{_LIKE})|seen|saw|watched|watching|was|were|had|isnt|its|favou?rites?|usually")
DENIAL = cue("not|never|nothing|dont|doesnt|cant|cannot|wont|shouldnt|mustnt|too young", then="(?: [a-z]+){0,5}$")
VIEWED = cue("saw|seen|watched|was|were")
PLOT = cue("(?<!how )(?<!what )about|where|whose?|in which|involving|set (?:in|on)|takes? place|during|based on")
LIKING = cue(f"{_LIKE}|similar|meets|favou?rites?|seen|saw|watched|fan|between|of|as")
# These tell a search for one film from a wish for any.
REMEMBERING = cue(
    "remember(?:ing)?|recall|forgot|tip of my tongue|rings? a bell|as a (?:kid|child)|when i was|(?:years|time) ago",
    "(?:trying to|help(?: me)?|cant) (?:find|identify|locate)(?:ing)?(?! (?:me|some|any|a good|movies|films))",
    f"(?:whats|what (?:is|was)) (?:that|the|this) (?:name|title|{_FILM})|(?:name|title) of (?:the|this|that|a) {_FILM}",
    rf"i (?:think|believe) (?:it|the \S+|he|she|they|there) (?:was|had)|(?:saw|watched) (?:this|a) {_FILM}",
    f"(?:that|this) {_FILM} (?:where|with|about)|what {_FILM} (?:is|was) (?:this|that|it)|(?:a|one) scene",
)
NARRATION = cue("(?<!my )(?:man|woman|guy|girl|boy|kid|father|dad|mother|daughter|son|s?he|his|her|who|where|was)")
BROWSING = cue("(?<!the )(?:movies|films)|i like|i love|fan", *(f"^{each}" for each in GENRES if each.endswith("s")))
ASKING = cue(
    r"rec+om+end\S*|suggest\S*|(?:want|need|\.) something|in the mood|(?:no \S+|hours|minutes) please",
    "(?:can|could|to) watch (?:with|tonight|together)",
)
REQUIRING = cue(
    rf"(?:no|hates?|stand|without) (?:{'|'.join(GENRES)})|\S+ (?:hours?|minutes|min)|directed by|starring",
    "that (?:was nominated|won) (?:for )?an?|pg(?: 13)? or (?:under|lower|below)|nothing r",
)

SUBJECT_REFUSED = cue(  # at the start of a clause, and so not "a man with no memory"
    "(?:^|(?<=[,._] )|(?<=but )|(?<=and )|(?<=movies )|(?<=films )|(?<=i )|(?<=im )|(?<=that ))(?:with )?"
    rf"(?:{_REFUSAL})(?: (?:with|about|too|so|much|an?|any|\S+thing))* ([a-z]+(?: [a-z]+)??(?: or [a-z]+)?)"
    "(?=$| [,._]| please| movies?| films?| and| but| or)"
)
COUNT = cue(rf"(?:^|(?<=top )|(?<=me )|(?<=mend )|(?<=gest )|(?<=any ))({_NUMBER})(?= _| good| best| movies| films)")
BEST = cue("(?:best|top|highest|highly) (?:rated|reviewed)|acclaimed|must see|(?:best|greatest|top)(?! friends?| of)")
LISTED = cue(
    rf"(?:(?<=like )|(?=\S+ director))(?:the |number )?({_NUMBER}|{'|'.join(_PLACES)}|last)(?:st|nd|rd|th)?"
    f"(?: {_FILM})?(?=$| [,.]| but| and| from| under| director(?! as))"
)
UNKNOWABLE = {
    "what is streaming or showing": cue("netflix|hulu|mubi|hbo|amazon prime|where (?:can i|to) (?:watch|stream)"),
    "what films earned": cue("grossing|box office"),
    "composers or other crew": cue("(?:music|scored?|soundtrack|composed|cinematography|produced) by"),
}


def is_sought(message: Message, start: int) -> bool:
    """Whether the words at `start` open the message or follow a request for them: "I'm looking for a good …"."""
    return not start or bool(_SEEKING.search(message.span(start - FAR, start)))
