"""Sentences that stand for the commands about kin: "who are my kin", "tell me about NAME", "follow NAME"."""

import re

from filmkin_core.chat.commands.kin import naming
from filmkin_core.chat.context import Context
from filmkin_core.text.english import COURTESY
from filmkin_core.text.words import tidied, words

_LONGEST = 120  # characters
_LEAD = rf"(?:(?:{COURTESY}|now|pls|would you|let'?s|i(?: want|'?d like| would like) to),? )*"
_END = r"(?:,? (?:please|pls|for me|thanks|from now on|again|too|then))*"
_SHOW = r"(?:show(?: me)?|list|find(?: me)?|open|visit|see|read|go to|tell me (?:more )?about)"
_WHO_IS = r"(?:who(?: is| are|'?s))"
_PEOPLE = r"(?:people|reviewers|critics|users)"
_LIKE_ME = r"(?:(?:writes?|thinks?|rates?|is|are) )?(?:most )?(?:like|similar to|closest to) me"
_MY_TASTE = r"(?:(?:shares?|has|have|got|with) )+(?:my|the same|a similar|similar) tastes?(?: (?:as|to) (?:me|mine))?"
_WHO = r"(?:(?:the )?(?:reviewer|user|critic) )?(?P<who>.+?)"
_THEIR = rf"{_WHO}(?:'s?|(?<=their)|(?<=\bhis)|(?<=\bher))"
_BOTH = r"(?:(?:me|i) and )?" + _WHO + r"(?: and (?:i|me))?"
_FAVOURITES = r"favou?rites?(?: films| movies)?"

_WITHOUT_A_NAME = {
    rf"(?:(?:{_SHOW}|{_WHO_IS}) )?my (?:closest |nearest |film )?kin|{_SHOW} kin": "/kin",
    rf"(?:who(?:'?s)?|(?:which |what |{_SHOW} ){_PEOPLE}(?: who)?) (?:{_LIKE_ME}|{_MY_TASTE})": "/kin",
    r"whom? (?:do|am|have|did) i (?:follow|mute)\w*": "/follow",
    rf"(?:{_SHOW} )?(?:who|(?:the )?{_PEOPLE})(?: that)? i(?:'m|'ve| am| have)? (?:follow|mute)\w*": "/follow",
}
_WITH_A_NAME = {
    rf"(?:unfollow|stop following) {_WHO}": "/unfollow {}",
    rf"(?:unmute|stop muting) {_WHO}": "/unmute {}",
    rf"(?:follow|start following) {_WHO}": "/follow {}",
    rf"mute {_WHO}": "/mute {}",
    rf"(?:{_SHOW} )?{_THEIR} reviews": "/kin {} reviews",
    rf"(?:{_SHOW} )?(?:the )?reviews (?:by|from) {_WHO}": "/kin {} reviews",
    rf"(?:(?:{_SHOW}|what are) )?{_THEIR} (?:page|profile|{_FAVOURITES})": "/kin {}",
    rf"(?:what|where|how) do {_BOTH} (?:have in common|agree|disagree|differ|compare)(?: on)?": "/kin {}",
    rf"what (?:does|do) {_WHO} (?:like|love|recommend)": "/kin {}",
    rf"what (?:has|have|did) {_WHO} (?:written|write|reviewed|review)": "/kin {} reviews",
    rf"(?:compare (?:me|my taste)|how (?:do i|does my taste) compare) (?:with|to) {_WHO}(?:'s)?": "/kin {}",
    rf"(?:{_SHOW}|{_WHO_IS}) {_WHO}": "/kin {}",
}
_NUMBERED = re.compile(r"(?:(?:my )?kin|person) (?:number |#)?(\d{1,2})", re.IGNORECASE)
_VISIT = r"visit (?:number |#)?(\d{1,2})"
_PRONOUNS = (*naming.THEM, "their", "his", "they", "he", "she", "we")  # which mean the person last visited


def command_for(context: Context, text: str) -> str | None:
    """None unless it surely names a person, and is not itself a title such as Mute Witness."""
    if len(text) > _LONGEST:
        return None
    sentence = tidied(text.rstrip(".!?"))
    for pattern, command in _WITHOUT_A_NAME.items():
        if _says(pattern, sentence):
            return command
    if context.people and (visit := _says(_VISIT, sentence)):
        return f"/kin {visit[1]}"
    for pattern, command in _WITH_A_NAME.items():
        said = _says(pattern, sentence)
        if said and (who := _person(context, said["who"], writes=not command.startswith("/kin"))):
            return None if context.model.search.find(text).exact else command.format(who)
    return None


def _says(pattern: str, sentence: str) -> re.Match[str] | None:
    return re.fullmatch(f"(?:{pattern}){_END}", re.sub(f"(?i)^{_LEAD}", "", sentence), re.IGNORECASE)


def _person(context: Context, name: str, writes: bool) -> str | None:
    """The person, as a command takes them."""
    if numbered := _NUMBERED.fullmatch(name):
        return numbered[1]
    if name.casefold() in _PRONOUNS:
        return None if context.visited is None else f"@{context.visited}"
    if name.isdecimal():  # in "open 2" it is a film
        return name if writes and context.people else None
    if not (namesakes := naming.called(context, name)):
        return None
    known = {kin.person for kin in context.taste.kin(naming.KIN)}
    if any(each.is_account or naming.is_at_hand(context, each) or each.id in known for each in namesakes):
        return name
    return name if _is_only_a_reviewer(context, name, {each.name for each in namesakes}, writes) else None


def _is_only_a_reviewer(context: Context, name: str, spellings: set[str], writes: bool) -> bool:
    """Among a million reviewers, some are called "the money", "Nolan" or "Alien"."""
    if "_" in name:
        return True
    search = context.model.search
    if not writes and (search.find(name).exact or search.parse(name, []).mentions):
        return False
    is_spelt_as_a_name = name in spellings and not name.islower()
    return is_spelt_as_a_name or not all(map(search.is_word, words(name)))
