import pytest

from filmkin_core.engine import Engine
from filmkin_core.model.build import read_library
from tests.recommender.worlds import World


@pytest.fixture(scope="session")
def starter(built_starter):
    engine = Engine(built_starter)
    return World(read_library(engine.db), engine.model().recommender)
