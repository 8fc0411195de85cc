"""The names of months and weekdays, in folded form, and counting back through the calendar."""

from datetime import date, timedelta

from filmkin_core.text.numbers import numbered


def _with_abbreviations(numbers: dict[str, int], **others: int) -> dict[str, int]:
    return numbers | {word[:3]: number for word, number in numbers.items()} | others


MONTHS = _with_abbreviations(
    numbered("january february march april may june july august september october november december"), sept=9
)
WEEKDAYS = _with_abbreviations(  # Monday is 1, as in date.isoweekday
    numbered("monday tuesday wednesday thursday friday saturday sunday"), tues=2, weds=3, thur=4, thurs=4
)


def latest_weekday(name: str, until: date) -> date:
    """It may be `until` itself."""
    return until - timedelta((until.isoweekday() - WEEKDAYS[name]) % 7)


def month_start(day: date, shift: int = 0) -> date:
    """The first of the month that is `shift` months after this day's."""
    year, month = divmod(day.year * 12 + day.month - 1 + shift, 12)
    return date(year, month + 1, 1)
