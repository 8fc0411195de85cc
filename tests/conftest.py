import os
import shutil

import pytest
from argon2 import PasswordHasher, profiles
from hypothesis import HealthCheck, settings

from filmkin_core.engine import Engine
from filmkin_core.store import accounts
from tests.fetching.server import Mirror

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["FILMKIN_LANGUAGE_MODEL"] = "0"  # whatever this machine has fetched
os.environ["FILMKIN_MIRROR"] = "none"  # not an address, so a test without a server of its own can download nothing
os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1")  # tests load the hub client before a fetch does
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """No test touches the real library or spends its time on hashing."""
    monkeypatch.setenv("FILMKIN_DB", str(tmp_path / "filmkin.db"))
    for variable in (
        "FILMKIN_PASSWORD",
        "FILMKIN_NEW_PASSWORD",
        "FILMKIN_RECOVERY_CODE",
        "FILMKIN_STARTER",
        "NO_COLOR",
    ):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(accounts, "_hasher", PasswordHasher.from_parameters(profiles.CHEAPEST))


@pytest.fixture(scope="session")
def built_starter(tmp_path_factory):
    engine = Engine(tmp_path_factory.mktemp("starter") / "filmkin.db")
    engine.model()
    engine.db.close()
    return engine.db.path


@pytest.fixture
def starter_path(built_starter, tmp_path):
    """A fresh copy of the starter library with its model, at FILMKIN_DB."""
    for name in ("filmkin.db", "filmkin.db.model"):
        shutil.copy(built_starter.with_name(name), tmp_path / name)
    return tmp_path / "filmkin.db"


@pytest.fixture
def mirror(monkeypatch):
    """A server on this machine that stands in for every data set's host. The patience is cut short."""
    monkeypatch.setattr("filmkin_core.sources.fetching.download.FIRST_BACKOFF", 0.002)
    with Mirror() as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("FILMKIN_MIRROR", server.address)
        yield server
