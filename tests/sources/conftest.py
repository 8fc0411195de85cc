import pytest

from tests.sources.library import MOVIES, Library


@pytest.fixture
def empty(tmp_path):
    return Library(tmp_path)


@pytest.fixture
def library(empty):
    empty.load({"movies.csv": MOVIES}, "catalogue")
    return empty
