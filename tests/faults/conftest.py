import multiprocessing
import os
import shutil
from itertools import count

import pytest
from argon2 import PasswordHasher, profiles

from filmkin_core.engine import Engine
from filmkin_core.sources.importing import import_paths
from filmkin_core.store import accounts
from tests.store.libraries import data_set, publish

collect_ignore_glob = [] if os.name == "posix" else ["*"]


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """A built library of 30 films, in which ana has reviewed the first."""
    engine = Engine(tmp_path_factory.mktemp("original") / "filmkin.db", starter=False)
    import_paths(engine.db, [data_set(tmp_path_factory.mktemp("small"))])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(accounts, "_hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))
        ana = engine.accounts.register("ana", "password")
    engine.accounts.new_recovery_code(ana)
    publish(engine.db, ana, 1, "Saved before the fault.")
    engine.build()
    engine.db.close()
    return engine.db.path


@pytest.fixture(scope="session")
def larger_data(tmp_path_factory):
    """It adds films, reviewers and reviews to the original library, and changes some that are there."""
    return data_set(tmp_path_factory.mktemp("larger"), films=300, reviewers=100, each=150, seed=1)


@pytest.fixture
def fresh_copy(original, tmp_path):
    numbers = count()
    return lambda: shutil.copytree(original.parent, tmp_path / f"copy {next(numbers)}") / original.name


@pytest.fixture
def path(fresh_copy):
    return fresh_copy()


@pytest.fixture(autouse=True)
def no_child_outlives_its_test():
    yield
    for child in multiprocessing.active_children():
        child.kill()
