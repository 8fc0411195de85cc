"""Sentences that ask about lists, and change nothing: "what lists do I have", "show my Halloween list"."""

from filmkin_core.chat.commands.film_night import picking
from filmkin_core.chat.commands.named_lists import films, showing
from filmkin_core.chat.commands.named_lists.names import splits
from filmkin_core.chat.commands.named_lists.spoken import NAMED_LIST, ON, SAYS_LIST, SpokenLists, pattern
from filmkin_core.chat.commands.named_lists.syntax import ListCommand
from filmkin_core.chat.context import Context
from filmkin_core.replies import Reply
from filmkin_core.text.phrases import count

_LISTS = r"(?:all (?:of )?)?(?:my |the )?lists"
_LOOK = r"(?:show(?: me)?|open(?: up)?|view|see|display|list|(?:bring|pull) up|go to|(?:let me|can i) see|give me)"
_OVERVIEW = pattern(
    rf"(?:{_LOOK} |what are )?{_LISTS}|do i have any lists"
    r"|(?:what|which|how many) lists (?:do i have|have i(?: got| made)?|did i make|are there)"
)
_LISTS_OF_FILM = pattern(r"(?:what|which)(?: of my)? lists? (?:is (?P<on>.+) (?:on|in)|(?:have|has|contains?) (.+))")
_HOW_LONG = pattern(r"how (?:long is|many(?: films| movies)?(?: are(?: there)?| do i have)? (?:on|in)) (.+)")
_IS_ON = pattern(r"(?:is|do i have|did i (?:add|put)) (.+)")
_DRAW = pattern(
    r"(?:pick|choose|draw)(?: me| us)? (?:one|something|a(?: random)? (?:one|film|movie))(?: for (?:me|us)| at random)*"
    r" (?:from|off|on) (.+?)(?: at random)?"
)
_WHAT_IS_ON = r"(?:what(?:'?s| is| (?:films|movies) are| do i have)|(?:all |the )*(?:films|movies)|everything) [io]n"
_SHOW = pattern(rf"(?P<verb>(?:(?:{_LOOK} )?{_WHAT_IS_ON}|{_LOOK}) )?(.+)")


def answer(context: Context, lists: SpokenLists, sentence: str) -> Reply | None:
    if _OVERVIEW.fullmatch(sentence):
        return showing.overview(context, "")
    if (asked := _LISTS_OF_FILM.fullmatch(sentence)) and films.is_film(context, asked["on"] or asked[2]):
        return showing.overview(context, asked["on"] or asked[2])
    if (asked := _HOW_LONG.fullmatch(sentence)) and (key := lists.key_of(asked[1])):
        return Reply(f"“{lists.name(key)}” has {count(lists.sizes()[key], 'film')}.")
    if (asked := _DRAW.fullmatch(sentence)) and (key := lists.key_of(asked[1])) and (items := lists.items(key)):
        return picking.pick(context, " ".join(f"#{film}" for film in items))
    if asked := _IS_ON.fullmatch(sentence):
        for title, _, phrase in splits(asked[1], ON):
            if (key := lists.key_of(phrase)) and films.is_film(context, title):
                return showing.whether_listed(context, key, title)
    return None


def showing_command(context: Context, lists: SpokenLists, sentence: str) -> ListCommand | None:
    """A list may be called Halloween or Westerns, which alone ask for something else."""
    if not (said := _SHOW.fullmatch(sentence)):
        return None
    verb, phrase = said.groups()
    is_marked = SAYS_LIST.search(phrase) or phrase.casefold().startswith("my ")
    if not (is_marked and (spoken := lists.meant(phrase))):
        return None
    if context.model.search.find(phrase).exact and not (spoken.exists and spoken.owned):
        return None
    is_sought = spoken.owned and (verb or lists.near(spoken.name)) and NAMED_LIST.fullmatch(phrase)
    is_unnamed = not spoken.name and phrase.casefold() == "my list"
    return ListCommand(spoken.name) if spoken.exists or is_sought or is_unnamed else None
