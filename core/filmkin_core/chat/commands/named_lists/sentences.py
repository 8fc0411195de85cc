"""Everyday sentences about lists. This drops their courtesies, and tries each kind of sentence in turn."""

from dataclasses import replace

from filmkin_core.chat.commands.named_lists import questions, running, seeding
from filmkin_core.chat.commands.named_lists.changes import ChangeReader
from filmkin_core.chat.commands.named_lists.spoken import SpokenLists, pattern
from filmkin_core.chat.commands.named_lists.syntax import ListCommand
from filmkin_core.chat.context import Context
from filmkin_core.replies import Offer, Reply
from filmkin_core.text.english import COURTESY

_LONGEST = 300  # characters, but for a note's or a description's text

_OPENING = pattern(
    rf"(?:(?:{COURTESY}|hi|oh|and|also|now|then|actually|just|pls|plz|(?:can|could|would|will) (?:you|u)"
    r"|let'?s|i(?:'?d| would) like to|i want to|i wanna|go ahead and)\b[ ,.!]+)*"
)
_CLOSING = pattern(r"(?:[ ,]+(?:please|pls|plz|thanks|thank you))*[ .!?]*$")
# Elsewhere these words may end a name or a title, as in Apocalypse Now.
_TRAILING = pattern(r"\b(lists?|top|bottom|end|up|down)(?:,? (?:for me|too|as well|again|now|any ?more))+$")
_AFTERTHOUGHT = pattern(r"(?:,|\.| and| so| then) (?:add|put) (?:it|that) ((?:to|on|in) my .{1,40} list)$")


def answer(context: Context, text: str) -> Reply | None:
    """None unless the whole message is about one of the user's lists, and is not itself a title."""
    if context.user is None:
        return None
    text, lists = _OPENING.sub("", text.replace("’", "'"), count=1), SpokenLists(context)
    changes = ChangeReader(context, lists)
    command = changes.writing_text(text)
    if command is None and len(text) <= _LONGEST:
        sentence = _TRAILING.sub(r"\1", _CLOSING.sub("", " ".join(text.split()), count=1))
        if reply := questions.answer(context, lists, sentence):
            return reply
        command = changes.command(sentence) or questions.showing_command(context, lists, sentence)
        if command is None and (last := _AFTERTHOUGHT.search(sentence)):
            return Reply(f"Nothing was saved. Say one thing at a time, and name the film, as in “add Alien {last[1]}”.")
    if command is None:
        return seeding.answer(context, lists, text)
    if context.model.search.find(text).exact:
        return None
    return running.run(context, command) if command.name else _which_list(lists, command)


def _which_list(lists: SpokenLists, command: ListCommand) -> Reply:
    if command.verb == "new":
        return Reply("Give it a name, as in “make a new list called Halloween”.", error=True)
    names = [each.name for each in lists.headings.values()]
    reply = running.which_list("Which list? Say its name, as in “my Halloween list”.", command, names)
    if command.verb != "add":
        return reply
    return replace(reply, offers=(Offer(f"/watchlist {command.argument}"), *reply.offers))
