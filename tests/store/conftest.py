import pytest

from filmkin_core.engine import Engine
from filmkin_core.sources.importing import import_paths
from tests.store.libraries import data_set


@pytest.fixture
def engine(tmp_path):
    """Thirty films, with the ids 1 to 30, and eight imported reviewers, r0 to r7."""
    engine = Engine(tmp_path / "library" / "filmkin.db", starter=False)
    import_paths(engine.db, [data_set(tmp_path / "data")])
    yield engine
    engine.db.close()


@pytest.fixture
def db(engine):
    return engine.db


@pytest.fixture
def ana(engine):
    return engine.accounts.register("Ana", "ana's password")


@pytest.fixture
def ben(engine):
    return engine.accounts.register("Ben", "ben's password")
