"""Messages that ask for no film: a greeting, thanks, or a question about Filmkin. One wish makes it a request."""

import re
from dataclasses import replace

from filmkin_core.chat.command_table import EXAMPLES
from filmkin_core.chat.commands import asking
from filmkin_core.chat.context import Context
from filmkin_core.replies import Offer, Offers, Reply
from filmkin_core.text.words import fold

_LONGEST = 120  # characters
_FILMS_WITH_A_GREETING = 3
_EXAMPLES = Offers("Try", (*map(Offer, EXAMPLES[:2]), Offer("who directed Heat?"), Offer("/help")))
_GREETING = (
    "(?:hi+|hey+|hello+|hiya|howdy|yo|greetings|good (?:morning|afternoon|evening|day))(?: there| again)?"
    "|how (?:are|r) (?:you|u|things)(?: doing)?(?: today)?|hows it going|whats up|sup|nice to meet you"
    "|(?:im|i am) (?:doing )?(?:good|fine|well|great)|(?:and|how about|what about) you|are you there|anyone there"
)
_ASSENT = "ok|okay|cool|great|nice|perfect|awesome|brilliant|lovely|alright|got it|sounds (?:good|great)|will do"
_THANKS = (
    "(?:many )?(?:thanks?|thank you|thx|ty|cheers)(?: (?:so|very) much| a lot| again)?"
    "(?: for (?:that|this|(?:the|your) (?:help|suggestions?|recommendations?)))?"
    "|i(?:ll| will) (?:watch|try|check) (?:it|that|them|those)(?: one)?(?: out)?"
)
_FAREWELL = "(?:good ?)?bye|good ?night|see (?:you|ya)(?: later| soon)?|thats all"
_ABOUT = (
    "what (?:else )?(?:can|do) you do(?: for me)?|what can i (?:ask|say|type|do)(?: you| here)?"
    "|(?:who|what) (?:are you|is this)"
    "|what is filmkin|whats (?:this|your name)|how (?:does (?:this|it|filmkin)|do you) work"
    "|how do i (?:use (?:this|you)|start)|how can you help(?: me)?|what are you (?:for|capable of|able to do)"
    "|are you (?:an? )?(?:real |chat ?)?(?:bot|robot|ai|human|person|gpt|real)"
)
_ITS_TASTE = "what(?:s| is| are) your (?:favou?rite|fav)(?: films?| movies?)?|do you (?:like|watch) (?:films|movies)"
_ELSEWHERE = (
    "what(?:s| is) the (?:weather|time|date|news)(?: like)?(?: today| tomorrow)?|what (?:time|day) is it|tell me a joke"
)
_SHOWING = (
    "what(?:s| is) (?:new |on |showing |playing |out )?(?:(?:at|in) (?:the )?(?:cinema|theater|theatre|movie)s?|on tv)"
    "(?: near me)?(?: right now| now| today| tonight| this week(?:end)?)?|(?:cinema |movie |show ?)times(?: near me)?"
)
# What is said | the answer. The first row that the message has answers it.
_ANSWERS = {
    _ABOUT: "Filmkin is a program that finds films. Give it a mood, a plot, a favourite, a person or limits, "
    "in your own words, or ask about one film. It learns your taste from your ratings and reviews.",
    _ITS_TASTE: "Filmkin is a program, and watches no films. Name one that you love, and it will find others like it.",
    _ELSEWHERE: "Filmkin knows only about films.",
    _SHOWING: "Filmkin does not know what is showing. These are from its library.",
    _FAREWELL: "Goodbye. Enjoy the film.",
    _GREETING: "Hello. Say what you feel like watching, or start with one of these.",
    _THANKS: "Enjoy the film, and /review it afterwards.",
    _ASSENT: 'Type a number to open that film, or "more" to go on.',
}
_ALL_TALK = re.compile(rf"(?:(?:{'|'.join(_ANSWERS)}|filmkin|so|and|well|please) )+")


def answer(context: Context, text: str) -> Reply | None:
    """A famous title wins, and any other is offered."""
    if len(text) > _LONGEST or not _ALL_TALK.fullmatch(said := f"{fold(text)} "):
        return None
    kind = next((each for each in _ANSWERS if re.search(rf"\b(?:{each}) ", said)), None)
    found = context.model.search.find(text)
    if kind is None or (found.exact and context.model.search.titles.is_famous(found.films[0])):
        return None
    namesakes = (Offer(context.label(found.films[0])),) if found.exact else ()
    if kind == _ASSENT and not context.listed:
        kind = _GREETING
    if kind in (_GREETING, _SHOWING):
        picks = asking.for_you(context, "", _FILMS_WITH_A_GREETING)
        return replace(picks, message=_ANSWERS[kind], blocks=(_EXAMPLES,), offers=namesakes)
    blocks = (_EXAMPLES,) if kind in (_ABOUT, _ITS_TASTE, _ELSEWHERE) else ()
    return Reply(_ANSWERS[kind], blocks=blocks, offers=namesakes)
