"""Following and muting people, which is private and counts from the next reply."""

from filmkin_core.chat.commands.changes import move_notes, picks_before
from filmkin_core.chat.commands.kin import naming
from filmkin_core.chat.context import Context
from filmkin_core.records import Stance
from filmkin_core.replies import Offer, PersonList, Reply
from filmkin_core.store.people.lookup import Person, people

_EFFECTS = {
    "followed": "Their stars now count more in your picks, and their reviews come first.",
    "muted": "They no longer count among your kin and are not quoted, and their reviews come last.",
}


def follow(context: Context, text: str) -> Reply:
    """Alone, lists whom the user follows and has muted."""
    return _taking(context, text, "follow", "followed") if text else overview(context)


def mute(context: Context, text: str) -> Reply:
    return _taking(context, text, "mute", "muted") if text else overview(context)


def unfollow(context: Context, text: str) -> Reply:
    return _dropping(context, text, "unfollow", "followed")


def unmute(context: Context, text: str) -> Reply:
    return _dropping(context, text, "unmute", "muted")


def overview(context: Context) -> Reply:
    context.require_account()
    if not context.stances:
        return Reply("You follow nobody, and have muted nobody.", offers=(Offer("/kin", "find people to follow"),))
    found = people(context.db, context.stances).values()
    ordered = sorted(found, key=lambda person: (context.stances[person.id], person.name.casefold()))
    lines = naming.numbered(context, {person.id: naming.whence(person) for person in ordered})
    return Reply("Whom you follow and have muted. Only you can see this.", lead=PersonList("", lines))


def _taking(context: Context, text: str, command: str, stance: Stance) -> Reply:
    context.require_account()
    person = naming.person(context, text, command)
    if context.stances.get(person.id) == stance:
        return Reply(f"You have already {stance} {person.label}.")
    moved = _save(context, f"{stance.capitalize()} {person.label}", person, stance)
    effect = _EFFECTS[stance]
    if stance == "followed" and not any(len(each.film) for each in context.followed if each.person == person.id):
        effect = "Their reviews now come first. They have no stars that can count in your picks."
    private = " They cannot tell." if person.is_account else ""
    return Reply(f"{stance.capitalize()} {person.label}.", notes=(effect + private, *moved))


def _dropping(context: Context, text: str, command: str, stance: Stance) -> Reply:
    """Of namesakes, only one who has that stance can be meant."""
    context.require_account()
    held = [each for each in naming.called(context, text) if context.stances.get(each.id) == stance]
    person = held[0] if len(held) == 1 and not text.isdigit() else naming.person(context, text, command)
    if context.stances.get(person.id) != stance:
        return Reply(f"You had not {stance} {person.label}.")
    said = f"Un{stance} {person.label}"
    return Reply(f"{said}.", notes=_save(context, said, person, None))


def _save(context: Context, label: str, person: Person, stance: Stance | None) -> tuple[str, ...]:
    """Returns what that moved in For you."""
    before, context.visited = picks_before(context), person.id
    context.take_stance(label, person.id, stance)
    return move_notes(context, before)
