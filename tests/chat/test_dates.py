"""Reading one day as people say it."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from filmkin_core.chat.viewings.dates import past_date
from filmkin_core.errors import FilmkinError

FRIDAY = date(2025, 3, 14)


@pytest.mark.parametrize(
    ("said", "day"),
    [
        *((each, "2025-03-14") for each in ("today", "this morning", "Tonight", "on Friday", "March 14th")),
        *((each, "2025-03-13") for each in ("last night", "yesterday evening", "on thurs", "last Thursday night")),
        *((each, "2025-03-12") for each in ("two days ago", "2 nights ago", "the day before yesterday")),
        *((each, "2025-03-07") for each in ("last Friday", "a week ago", "Friday the 7th")),
        *((each, "2025-03-09") for each in ("last weekend", "at the weekend", "on Sunday")),
        *((each, "2025-03-03") for each in ("on the 3rd", "3 March", "March 3rd", "the 3rd of mar", "3/3")),
        *((each, "2024-03-03") for each in ("3 March 2024", "March 3, 2024", "2024-03-03", "3 March last year")),
        *((each, "2024-03-25") for each in ("25 March", "25/3", "3/25", "3/25/24", "25.3.2024")),
        ("on the 31st", "2025-01-31"),
        ("29 Feb", "2024-02-29"),
        ("3.4.2024", "2024-04-03"),
        ("on New Year’s Eve", "2024-12-31"),
    ],
)
def test_a_day_is_the_latest_that_has_come(said, day):
    assert past_date(said, FRIDAY) == day


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("3/4", "3/4 could be 3 April or 4 March"),
        ("on 4/5/2024", "could be 4 May or 5 April"),
        ("30 February", "no such day as 30 February"),
        ("3 March 2031", "check the year"),
        ("Tuesday 3 March", "was a Monday"),
        ("tomorrow", "Write the date as"),
    ],
)
def test_a_doubtful_day_is_refused_by_name(said, cause):
    with pytest.raises(FilmkinError, match=cause):
        past_date(said, FRIDAY)


@given(st.dates(date(2000, 1, 1), date(2060, 1, 1)), st.integers(0, 364))
def test_a_day_of_the_last_year_is_read_back_from_its_name(today, back):
    day = date.fromordinal(today.toordinal() - back)
    wordings = [f"{day:%B} {day.day}", f"on {day:%a} {day.day} {day:%b}", *([f"on {day:%A}"] if back < 7 else [])]
    assert {past_date(each, today) for each in wordings} == {day.isoformat()}
