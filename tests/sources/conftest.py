import time

import pytest

from tests.sources.library import MOVIES, Library


@pytest.fixture(autouse=True)
def time_zone():
    """UTC, until a test calls this with another."""
    with pytest.MonkeyPatch.context() as patch:

        def move_to(zone):
            patch.setenv("TZ", zone)
            tzset()

        tzset = getattr(time, "tzset", lambda: None)  # Windows has none
        move_to("UTC0")
        yield move_to
    tzset()


@pytest.fixture
def empty(tmp_path):
    return Library(tmp_path)


@pytest.fixture
def library(empty):
    empty.load({"movies.csv": MOVIES}, "catalogue")
    return empty
