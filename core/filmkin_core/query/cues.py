"""The turns of phrase that steer a message, as patterns over folded words."""

import re

from filmkin_core.text.numbers import NUMBERS, ORDINALS


def cue(*alternatives: str, then: str = "") -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{'|'.join(alternatives)}){then}(?!\S)", re.ASCII)


# What comes just before a mention. A few words that change nothing may stand between.
_PADDING = (
    "(?: (?:an?|the|any|anything|all|too|very|so|that|overly|really|much|many|more|of|to|be|it|watch|see|watching|like"
    "|movies?|films?|ones?|something|with|about|called|both|either))*$"
)
_LIKE = "likes?|liked|loves?|loved|enjoys?|enjoyed"
LIKENESS = cue(
    f"{_LIKE}|adored?|seen|saw|(?:re)?watched|finished|fans? of|favou?rites?(?: \\S+){{0,3}} (?:is|are)|meets|unlike",
    "similar(?: \\S+)? to|(?:akin|close|comparable) to|such as|same \\S+ as|reminiscent of|reminds? me of|a la|e g|eg",
    "(?:vein|style|spirit|lines?|mix|cross) (?:of|between)|examples?|think|than|mean|forget|drop|hated?|not|except",
    then="(?: (?:the|movies?|films?|called|both|watching|,))*$",
)
REFUSAL = cue(
    "no|not|non|nothing|never|without|neither|nor|isnt|wasnt|except|excluding|avoid|skip|less|fewer|unlike|minus",
    "(?:anything|everything) but|other than|apart from|hates?|hated|dislikes?|disliked|(?:tired|sick) of|^too",
    f"(?:dont|doesnt|didnt|cant|wont|cannot|not)(?: really| much)? (?:{_LIKE}|want|stand|handle|do|care for|into)",
    "not (?:an? )?(?:big |huge )?fan|not (?:in the mood|looking) for|not interested in|(?:is|was|its|thats) too",
    then=_PADDING,
)
WAIVER = cue(
    "(?:dont|doesnt|wouldnt|not|never) (?:mind|care(?: if| about| whether)|have to|need to|mean|necessarily|just|only)",
    "forget|drop|remove|ignore|(?:fine|ok|okay) with|(?:can|could|may) (?:also )?be",
    then=_PADDING,
)
DEMAND = cue("must|only|(?:has|have|needs?) to|strictly", then=_PADDING)
# What comes just after.
WAIVED = cue("(?:movies |films )?(?:(?:is|are) (?:also )?(?:fine|ok|okay|allowed)|(?:doesnt|dont) matter|or not)")
REFUSED = cue("(?:movies |films )?(?:(?:is|are) (?:out$|not (?:for me|my \\S+))|(?:was|is) (?:awful|terrible|boring))")
# What may come anywhere near.
HEDGE = cue(
    "maybe|perhaps|possibly|probably|preferr?ably|ideally|bonus|might|or so|ish|unless|usually|look(?:s|ed) like"
)
ASIDE = cue(f"(?:i|we) (?:\\S+ )?(?:{_LIKE})|seen|saw|watched|was|were|had|isnt|its|favou?rites?|grew|know|but not all")
PLOT = cue("(?<!how )(?<!what )about|where|whose?|in which|involving|set (?:in|on|during)|takes? place|during|based on")

_FILM = "(?:movie|film|one)"
REMEMBERING = cue(
    "remember(?:ed|ing)?|recall|forgot|tip of my tongue|rings? a bell|as a (?:kid|child)|when i was|years (?:ago|back)",
    "(?:trying to|help(?: me)?|cant) (?:find|identify)(?:ing)?(?! (?:me|some|any|a good|movies|films))|(?:a|one) scene",
    f"(?:whats|what (?:is|was)) (?:that|the|this) (?:name|title|{_FILM})|(?:name|title) of (?:the|this|that|a) {_FILM}",
    f"i (?:think|believe) (?:it|the \\S+|he|she|they|there) (?:was|were|had)|(?:{_FILM}|it) was (?:about|set|called)",
    f"(?:saw|watched) (?:this|a {_FILM})|that {_FILM} (?:where|with|about)|what {_FILM} (?:is|was) (?:this|that|it)",
)
BROWSING = cue("rec+om+end\\S*|suggest\\S*|(?<!the )(?:movies|films)|similar|something|anything|mood|tonight|i want")
SOMEONE = cue(
    "man|woman|guy|girl|boy|kid|child|father|dad|mother|mom|mum|family|couple|friends|group|people|he|she|they|his|her",
    f"their|who|{_FILM} (?:where|in which)",
)

_NUMBER = f"\\d\\d?|{'|'.join(NUMBERS)}"
COUNT = cue(
    f"(?:(?<=top )|(?<=best )|(?<=give me )|(?<=show me )|(?<=recommend )|(?<=suggest )|(?<=list ))({_NUMBER})(?! of)",
    f"(?:^|(?<=me )|(?<=need )|(?<=want )|(?<=any ))({_NUMBER})(?=(?: _)* (?:_|more|good|great|best|movies|films))",
)
BEST = cue(
    "(?:best|top|highest|highly|well) (?:rated|reviewed)|(?:critically )?acclaimed|masterpieces?|must (?:see|watch)",
    "(?<!my )(?:best(?! friends?| picture)|greatest|finest|essential|^top|(?<=the )top(?! of))",
)
LISTED = cue(
    f"(?<=like )(?:the )?(?:number )?(?P<place>{_NUMBER}|{'|'.join(ORDINALS)}|last|this|that)(?:st|nd|rd|th)?"
    f"(?: {_FILM})?(?=$| [,.]| but| and| from| under| with)"
)
UNKNOWABLE = {
    "what is streaming or showing": cue(
        "(?:on )?(?:netflix|hulu|mubi|hbo|disney plus|amazon prime)|in cinemas", "where (?:can i|to) (?:watch|stream)"
    ),
    "which films are sequels or remakes": cue("(?:no|not an?|without) (?:sequels?|remakes?)"),
    "what films earned": cue("(?:highest|top|biggest) grossing|box office(?: hits?)?"),
    "age ratings": cue("(?:rated )?(?:pg ?13|pg|nc 17)(?: rated)?|rated [rg]|[rg] rated"),
    "composers or other crew": cue("(?:music|scored?|soundtrack|composed|shot|cinematography|produced|edited) by"),
}
