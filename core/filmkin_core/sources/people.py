"""The people whom an account follows or has muted, on their way out to a file and back in."""

from collections import Counter
from collections.abc import Collection, Sequence

from filmkin_core.sources.imported import SourcePerson
from filmkin_core.sources.report import ReportBuilder
from filmkin_core.store.database import Database
from filmkin_core.store.people.lookup import Person, people, people_called
from filmkin_core.store.people.stances import StanceChanges, stances
from filmkin_core.store.reviews import bylines_of
from filmkin_core.text.phrases import sampled

_ACCOUNT = "account"


def exported_people(db: Database, account: int) -> list[SourcePerson]:
    taken = stances(db, account)
    return [
        SourcePerson(person.name, _source(person), reviews, taken[person.id])
        for person, reviews in _review_counts(db, people(db, taken).values()).items()
    ]


def imported_stances(
    db: Database, account: int, listed: Sequence[SourcePerson], report: ReportBuilder
) -> StanceChanges:
    """Those that the account does not have yet. Anyone who cannot be told for sure is left out, and reported."""
    found = {described: _person(db, described) for described in listed}
    known = {*stances(db, account), account}
    new = {person.id: described.stance for described, person in found.items() if person and person.id not in known}
    report.counts.update(people=sum(map(bool, found.values())), changed_people=len(new))
    if missing := [described.name for described, person in found.items() if person is None]:
        report.notes.append(
            f"Followed or muted, but not in this library: {sampled(missing)}. Import this file again once they are."
        )
    return new


def _person(db: Database, described: SourcePerson) -> Person | None:
    called = people_called(db, described.name)
    namesakes = [person for person in called if person.name == described.name] or called
    if same := [person for person in namesakes if _source(person) == described.source]:
        return same[0]
    if described.source == _ACCOUNT:
        return None
    counts = _review_counts(db, [person for person in namesakes if person.is_from_plain_tables])
    alike = [person for person, reviews in counts.items() if reviews == described.reviews]
    return alike[0] if len(alike) == 1 else None


def _source(person: Person) -> str:
    """Without the folder that plain tables came from."""
    return _ACCOUNT if person.is_account else person.origin.split()[0]


def _review_counts(db: Database, writers: Collection[Person]) -> dict[Person, int]:
    counts = Counter(byline.person for byline in bylines_of(db, writers))
    return {person: counts[person.id] for person in writers}
