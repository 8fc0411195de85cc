"""Commands for watching together, and for the consent that it needs."""

import re
from dataclasses import replace

from filmkin_core.chat.commands.asking import for_you
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.replies import GuestView, Offer, Reply
from filmkin_core.store import consents
from filmkin_core.store.accounts import MAX_NAME, User
from filmkin_core.text.phrases import listing

_AFTER_NAME = re.compile(r"[\s,]|$")
_BETWEEN_NAMES = re.compile(r"^[\s,]*(and\s+)?")


def together(context: Context, text: str) -> Reply:
    """From now on, lists films that suit all the accounts, and that none has seen or hidden."""
    if not text and context.guests:
        context.guests, context.present = [], set()
        return Reply("Picking for you alone again.")
    guests = _others(context, text, "Name the other accounts to watch with, as in /with ana, ben.")
    for guest in guests:
        if not context.has_consent(guest):
            message = (
                f"Picking with {guest.name} would show which films they have seen, so it needs their consent:"
                f" they can send /allow {context.account.name}, or type their password at this terminal."
            )
            return Reply(message, error=True, view=GuestView(guest.name, then=f"/with {text}"))
    context.guests = guests
    return replace(for_you(context, ""), message=f"For {listing(['you', *(user.name for user in guests)])}")


def dismiss_unwilling(context: Context) -> None:
    """A consent that is taken back, or an account that is deleted, counts from the next message."""
    accounts = context.engine.accounts
    if gone := [user for user in context.guests if accounts.find(user.name) != user or not context.has_consent(user)]:
        context.guests = [user for user in context.guests if user not in gone]
        raise FilmkinError(f"{listing([user.name for user in gone])} can no longer be picked with; send that again.")


def allow(context: Context, text: str) -> Reply:
    if not text:
        if not (hosts := consents.allowed_hosts(context.db, context.account.id)):
            return Reply("Nobody may pick films with you. /allow NAME lets an account do so.")
        offers = tuple(Offer(f"/disallow {name}") for name in hosts)
        return Reply(f"{listing(hosts)} may pick films with you.", offers=offers)
    allowed = _others(context, text, "Name another account, as in /allow ben.")
    with context.db.write():
        for host in allowed:
            consents.allow(context.db, context.account.id, host.id)
    return Reply(
        f"{listing([host.name for host in allowed])} may now pick films with you.",
        notes=("That lets them tell which films you have seen or hidden, and roughly what you like.",),
        offers=tuple(Offer(f"/disallow {host.name}", "take it back") for host in allowed),
    )


def disallow(context: Context, text: str) -> Reply:
    hosts = _others(context, text, "Name another account, as in /disallow ben.")
    were_allowed = [consents.disallow(context.db, context.account.id, host.id) for host in hosts]
    names = listing([host.name for host in hosts])
    if not any(were_allowed):
        return Reply(f"You had not allowed {names} to pick films with you.")
    return Reply(f"{names} may no longer pick films with you.")


def recalled(context: Context, text: str) -> str:
    """The names alone, since a password may follow them."""
    users, rest = _leading_accounts(context, text)
    if not rest:
        return text
    return f"{', '.join(user.name for user in users) or _first_word(rest)} …"


def _others(context: Context, text: str, if_none: str) -> list[User]:
    """The accounts that the text names, without the user's own."""
    me = context.account
    users, rest = _leading_accounts(context, text)
    if rest and users:
        raise FilmkinError(
            f"What follows {users[-1].name} is no account's name. Give names only; a password is asked for if needed."
        )
    if rest:
        raise FilmkinError(f"There is no account called {_first_word(rest)!r}.")
    if not (others := [user for user in dict.fromkeys(users) if user != me]):
        raise FilmkinError(if_none)
    return others


def _leading_accounts(context: Context, text: str) -> tuple[list[User], str]:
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
