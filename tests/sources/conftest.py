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


@pytest.fixture
def wider_library(empty):
    """With the films of the files in services/."""
    more = """tt0078748,Alien,,1979,,,,,900000
tt0443706,Zodiac,,2007,,,,,600000
tt0116282,Fargo,,1996,,,,,700000
tt0114709,Toy Story,,1995,,,,,1000000
tt5697572,Cats,,2019,,,,,50000
"""
    empty.load({"movies.csv": MOVIES + more}, "catalogue")
    return empty
