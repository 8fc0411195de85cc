"""Commands for watching together, and for the consent that it needs."""

import re
from dataclasses import replace

from filmkin_core.chat import arguments
from filmkin_core.chat.commands.asking import ask, for_you
from filmkin_core.chat.commands.film_night.passwords import Reading, reading_of
from filmkin_core.chat.commands.named_lists import seeding
from filmkin_core.chat.commands.named_lists.names import UserLists
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.query.interpret import LONGEST_MESSAGE
from filmkin_core.replies import SHOWN_TO_A_HOST, GuestView, Offer, Reply
from filmkin_core.store import consents
from filmkin_core.store.accounts import MAX_NAME, User
from filmkin_core.text.phrases import format_list

_AFTER_NAME = re.compile(r"[\s,]|[:?!.](?:\s|$)|$")
_BETWEEN_NAMES = re.compile(r"^[\s,:?!.]*((?:and|&)\s+)?", re.IGNORECASE)
_ENDS_IN_A_JOINT = re.compile(r"(?:,|\band|&)\s*$", re.IGNORECASE)


def together(context: Context, text: str) -> Reply:
    """From now on, lists films that suit all the accounts, and that none has seen or hidden. A question may follow."""
    if not text and context.guests:
        context.guests, context.present, context.guest_tastes = [], set(), {}
        return Reply("Picking for you alone again.")
    if len(text) > LONGEST_MESSAGE:
        raise FilmkinError(f"A question can hold at most {LONGEST_MESSAGE:,} characters. Shorten it.")
    users, rest = leading_accounts(context, text)
    if rest and not users:
        raise FilmkinError(f"There is no account called {_first_word(rest)!r}.")
    guests = _without_host(context, users, "Name the other accounts to watch with, as in /with ana, ben.")
    reading = reading_of(context, rest)
    if reading is Reading.SECRET or (reading is Reading.DOUBTFUL and _ENDS_IN_A_JOINT.search(text.removesuffix(rest))):
        raise FilmkinError(
            f"What follows {users[-1].name} is no account's name and no question; a password is asked for if needed."
        )
    reply = gather(context, guests, rest, then=f"/with {text}")
    if reading is Reading.DOUBTFUL and not reply.error:  # it is answered, but not repeated
        notes = () if reply.films else ("No film matches what follows the names.",)
        return replace(reply, message=_for_whom(context), notes=notes, offers=())
    return reply


def gather(context: Context, guests: list[User], question: str, then: str) -> Reply:
    """Answers for all of them or, if one has not consented, asks for that before anything else. `then` tries again."""
    for guest in guests:
        if not context.has_consent(guest):
            message = (
                f"Picking with {guest.name} would show {SHOWN_TO_A_HOST.format(their='their', they='they')},"
                f" so it needs their consent: they can send /allow {context.account.name},"
                " or type their password at this terminal."
            )
            return Reply(message, error=True, view=GuestView(guest.name, then))
    context.guests = guests
    if not question:
        return replace(for_you(context, ""), message=_for_whom(context))
    return seeding.answer(context, UserLists(context), question) or ask(context, question)


def without_password(context: Context, message: str, password: str) -> str:
    """A /with that waited for a password, without what follows its names if that password was typed there too."""
    command, text = arguments.split_first(message)
    users, rest = leading_accounts(context, text)
    if command != "/with" or not re.search(rf"(?<!\w){re.escape(password)}(?!\w)", rest, re.IGNORECASE):
        return message
    return f"/with {_names(users)}"


def _for_whom(context: Context) -> str:
    return f"For {format_list(['you', *(user.name for user in context.guests)])}"


def dismiss_unwilling(context: Context) -> None:
    """A consent that is taken back, or an account that is deleted, counts from the next message."""
    accounts = context.engine.accounts
    if gone := [user for user in context.guests if accounts.find(user.name) != user or not context.has_consent(user)]:
        context.guests = [user for user in context.guests if user not in gone]
        raise FilmkinError(
            f"{format_list([user.name for user in gone])} can no longer be picked with; send that again."
        )


def allow(context: Context, text: str) -> Reply:
    if not text:
        if not (hosts := consents.allowed_hosts(context.db, context.account.id)):
            return Reply("Nobody may pick films with you. /allow NAME lets an account do so.")
        offers = tuple(Offer(f"/disallow {name}") for name in hosts)
        return Reply(f"{format_list(hosts)} may pick films with you.", offers=offers)
    allowed = _others(context, text, "Name another account, as in /allow ben.")
    with context.db.write():
        for host in allowed:
            consents.allow(context.db, context.account.id, host.id)
    return Reply(
        f"{format_list([host.name for host in allowed])} may now pick films with you.",
        notes=(f"That shows them {SHOWN_TO_A_HOST.format(their='your', they='you')}.",),
        offers=tuple(Offer(f"/disallow {host.name}", "take it back") for host in allowed),
    )


def disallow(context: Context, text: str) -> Reply:
    hosts = _others(context, text, "Name another account, as in /disallow ben.")
    were_allowed = [consents.disallow(context.db, context.account.id, host.id) for host in hosts]
    names = format_list([host.name for host in hosts])
    if not any(were_allowed):
        return Reply(f"You had not allowed {names} to pick films with you.")
    return Reply(f"{names} may no longer pick films with you.")


def recalled(context: Context, text: str) -> str:
    """The names alone, since a password may follow them."""
    users, rest = leading_accounts(context, text)
    return f"{_names(users) or _first_word(rest)} …" if rest else text


def recalled_with_question(context: Context, text: str) -> str:
    """Also what is plainly a question, unless a password is wanted: that is when one gets typed too early."""
    users, rest = leading_accounts(context, text)
    are_in = context.user and users and all(user == context.user or context.has_consent(user) for user in users)
    return (
        text
        if are_in and len(text) <= LONGEST_MESSAGE and reading_of(context, rest) is Reading.QUESTION
        else recalled(context, text)
    )


def _names(users: list[User]) -> str:
    return ", ".join(user.name for user in users)


def _others(context: Context, text: str, if_none: str) -> list[User]:
    """The accounts that the text names, without the user's own."""
    users, rest = leading_accounts(context, text)
    if rest and users:
        raise FilmkinError(f"What follows {users[-1].name} is no account's name. Give names only, and no password.")
    if rest:
        raise FilmkinError(f"There is no account called {_first_word(rest)!r}.")
    return _without_host(context, users, if_none)


def _without_host(context: Context, users: list[User], if_none: str) -> list[User]:
    host = context.account
    if not (others := [user for user in dict.fromkeys(users) if user != host]):
        raise FilmkinError(if_none)
    return others


def leading_accounts(context: Context, text: str) -> tuple[list[User], str]:
    """The accounts that the text starts with, each by the longest name that fits, and the rest of it."""
    users, find = [], context.engine.accounts.find
    while text:
        ends = [found.start() for found in _AFTER_NAME.finditer(text) if found.start() <= MAX_NAME]
        named = ((user, end) for end in reversed(ends) if (user := find(text[:end])))
        if not (longest := next(named, None)):
            break
        users.append(longest[0])
        text = _BETWEEN_NAMES.sub("", text[longest[1] :])
    return users, text


def _first_word(text: str) -> str:
    return re.split(r"[\s,:=/]", text)[0][:MAX_NAME]
