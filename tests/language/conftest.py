import hashlib

import numpy as np
import pytest

from filmkin_core.engine import Engine
from filmkin_core.errors import FilmkinError
from filmkin_core.language_model import NETWORK_FILE, SETTING, TOKENIZER_FILE
from filmkin_core.numerics.linalg import normalised
from filmkin_core.progress import silent
from filmkin_core.retrieval.encoder import DIMENSIONS
from filmkin_core.sources.fetching.hub import fetch_language_model
from filmkin_core.sources.importing import import_paths
from tests.store.libraries import data_set


class FakeEncoder:
    """Gives each text a random vector of its own, and notes what it was asked."""

    def __init__(self, folder):
        self.folder, self.texts = folder, []

    @staticmethod
    def vector(text):
        seed = int.from_bytes(hashlib.sha256(text.encode()).digest())
        return normalised(np.random.default_rng(seed).standard_normal(DIMENSIONS, np.float32))

    def encode(self, texts):
        self.texts += texts
        return np.array([self.vector(text) for text in texts])


@pytest.fixture
def fake(tmp_path, monkeypatch):
    encoder = FakeEncoder(tmp_path / "language")
    (encoder.folder / "onnx").mkdir(parents=True)
    for name in (NETWORK_FILE, TOKENIZER_FILE):
        (encoder.folder / name).write_text("not a real model")
    monkeypatch.setenv(SETTING, str(encoder.folder))
    monkeypatch.setattr("filmkin_core.retrieval.encoder._loaded", lambda files: encoder)
    return encoder


@pytest.fixture(scope="session")
def downloaded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hub")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(SETTING, str(folder))
        try:
            fetch_language_model(silent)
        except FilmkinError as error:
            if "checksum" in str(error):
                raise
            pytest.skip(str(error))
    return folder


@pytest.fixture
def real(downloaded, monkeypatch):
    """The real language model, from the hub."""
    monkeypatch.setenv(SETTING, str(downloaded))
    return downloaded


@pytest.fixture
def unset(tmp_path, monkeypatch):
    """No setting, and an empty data folder. Gives the folder that a fetch would fill."""
    monkeypatch.delenv(SETTING)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "home")
    return tmp_path / "home" / "language-model"


@pytest.fixture
def engine(tmp_path):
    """Thirty films at FILMKIN_DB."""
    engine = Engine(tmp_path / "filmkin.db", starter=False)
    import_paths(engine.db, [data_set(tmp_path / "data")])
    yield engine
    engine.db.close()
