"""Which person is meant: by a number from the last list of people, by @id, or by name."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.model.people import ratings_by
from filmkin_core.replies import Offer, PersonLine
from filmkin_core.store.people.lookup import RATER, Person, people, people_called
from filmkin_core.store.reviews import bylines_of
from filmkin_core.text.phrases import count, starred
from filmkin_core.text.stars import verdict_of

KIN = 5  # in /kin
THEM = ("them", "him", "her")
_LONGEST_NUMBER = 2  # digits; more are a name, as MovieLens gives its raters


class SharedName(FilmkinError):
    """Carries the same command for each of the people who may be meant."""

    def __init__(self, context: Context, namesakes: list[Person], command: str) -> None:
        super().__init__(f"{len(namesakes)} people are called {namesakes[0].name}; choose one.")
        written = Counter(byline.person for byline in bylines_of(context.db, namesakes))
        self.offers = tuple(
            Offer(f"/{command} @{each.id}", f"{whence(each)} · {count(written[each.id], 'review')}")
            for each in namesakes
        )


def whence(person: Person) -> str:
    if person.is_account:
        return "an account in this library"
    if person.sample:
        return "a model-written voice of the starter library, not a real person"
    return f"a reviewer on {person.site}" if person.site else "from an imported data set"


def person(context: Context, text: str, command: str) -> Person:
    """Anyone but the user."""
    found = _referred_to(context, text) or called(context, text)
    if not found:
        raise FilmkinError(f"Nobody in the library is called {text[:80]!r}. /kin lists your kin.")
    others = [each for each in found if each.id != context.person]
    if not others:
        raise FilmkinError("That is you. /me shows your own taste.")
    if len(others) == 1:
        return others[0]
    if len(at_hand := [each for each in others if is_at_hand(context, each)]) == 1:
        return at_hand[0]
    raise SharedName(context, others, command)


def called(context: Context, text: str) -> list[Person]:
    """Everyone of that name, which may be in quotes, or as a list shows it."""
    name = " ".join(text.split())
    bare = name.removesuffix(" (sample)").strip('"“”').removeprefix("@")
    for form in dict.fromkeys([name, re.sub(rf"(?i)^{RATER} (?=\d+$)", "", bare)]):
        found = {each.id: each for each in people_called(context.db, form)}
        if account := context.engine.accounts.find(form):  # whose names ignore case in every alphabet
            found |= people(context.db, [account.id])
        if found:
            return list(found.values())
    return []


def is_at_hand(context: Context, person: Person) -> bool:
    """In the last list of people, just visited, followed or muted."""
    return person.id in context.people or person.id == context.visited or person.id in context.stances


def _referred_to(context: Context, text: str) -> list[Person]:
    if not text or text.casefold() in THEM:
        if context.visited is None:
            raise FilmkinError("Say who, by their name or their number in /kin.")
        wanted = context.visited
    elif re.fullmatch(r"@\d{1,12}", text, re.ASCII):
        wanted = int(text[1:])
    elif re.fullmatch(rf"\d{{1,{_LONGEST_NUMBER}}}", text, re.ASCII):
        listed = context.people or [kin.person for kin in context.taste.kin(KIN)]
        if not 0 < int(text) <= len(listed):
            there = f"the list has {len(listed)}" if listed else "you have no kin yet"
            raise FilmkinError(f"There is no person {text}: {there} (as a name, type {RATER} {text}).")
        wanted = listed[int(text) - 1]
    else:
        return []
    if not (found := people(context.db, [wanted])):
        raise FilmkinError("That person is not in the library.")
    return list(found.values())


def stars_given(rating: float) -> str:
    """Or the verdict of a critic who gave none."""
    return verdict_of(round(float(rating), 3)) or starred(float(rating))


def raters(context: Context, row: int, ids: Sequence[int]) -> tuple[PersonLine, ...]:
    """Those of some people whose stars for a film can be seen, numbered."""
    found = people(context.db, ids)
    ratings = ratings_by([found[each] for each in dict.fromkeys(ids) if each in found], context.model, context.db)
    given = {theirs.person: theirs.rating[theirs.film == row] for theirs in ratings}
    return numbered(context, {each: f"gave it {stars_given(stars[0])}" for each, stars in given.items() if len(stars)})


def lines(context: Context, about: Mapping[int, str]) -> tuple[PersonLine, ...]:
    """Given what to say of each person. Those who have left the library are dropped."""
    found = people(context.db, about)
    return tuple(
        PersonLine(each, found[each].label, about[each], context.stances.get(each)) for each in about if each in found
    )


def numbered(context: Context, about: Mapping[int, str]) -> tuple[PersonLine, ...]:
    """Makes these the people that numbers refer to. An empty list leaves the numbers as they were."""
    found = lines(context, about)
    context.people = [line.id for line in found] or context.people
    return tuple(replace(line, number=number) for number, line in enumerate(found, 1))
