"""With all-MiniLM-L6-v2 itself. These are skipped if the hub cannot be reached."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from filmkin_core import language_model
from filmkin_core.engine import Engine
from filmkin_core.errors import FilmkinError
from filmkin_core.language_model import NETWORK_FILE, TOKENIZER_FILE, LanguageModel
from filmkin_core.retrieval.encoder import SentenceEncoder, loaded_encoder
from tests.tui.conftest import window  # noqa: F401


def test_a_paraphrase_is_nearer_than_shared_words(real):
    texts = ["thieves plan to rob a bank", "a gang of criminals breaks into a vault", "a picnic on a river bank"]
    wanted, paraphrase, other = loaded_encoder(language_model.installed()).encode(texts)
    assert wanted @ paraphrase > wanted @ other


def test_any_text_has_a_unit_vector_whatever_is_encoded_with_it(real):
    texts, encode = ["", "東京 🎬\n\0", "long " * 5000], loaded_encoder(language_model.installed()).encode
    np.testing.assert_allclose(np.linalg.norm(encode(texts), axis=1), 1, rtol=1e-5)
    np.testing.assert_array_equal(encode(texts)[1], encode(texts[1:2])[0])


@pytest.mark.parametrize("name", [NETWORK_FILE, TOKENIZER_FILE])
def test_a_damaged_model_says_how_to_mend_it(real, tmp_path, name):
    shutil.copytree(real, tmp_path / "copy")
    os.truncate(tmp_path / "copy" / name, 5000)
    with pytest.raises(FilmkinError, match=r"damaged.*fetch language-model"):
        SentenceEncoder(LanguageModel.within(tmp_path / "copy"))


def test_answering_loads_no_client_and_leaves_no_telemetry(real, engine, tmp_path):
    """onnxruntime's telemetry starts by storing a device id under the home folder."""
    engine.model()
    (home := tmp_path / "home").mkdir()
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    code = "from filmkin_tui.cli import run; run(['ask', 'a lonely robot']); import sys; print(*sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", code], env=environment | {"HOME": str(home)}, text=True)
    loaded = set(out.splitlines()[-1].split())
    assert "onnxruntime" in loaded
    assert not loaded & {"huggingface_hub", "http.client", "pandas"}
    assert list(home.iterdir()) == []


async def test_the_chat_answers_while_it_encodes_in_the_background(real, engine, window):  # noqa: F811
    engine.accounts.remember(ana := engine.accounts.register("ana", "secret"))
    engine.accounts.new_recovery_code(ana)
    engine.model()
    async with window(engine.db.path) as chat:
        assert not engine.wants_encoding()
        engine.db.beside("embeddings").unlink()
        with Engine(engine.db.path).db.exclusive("encoding"):  # holds the background job up
            await chat.app.say("westerns")
            await chat.shows("Waiting for another encoding")
            await chat.app.say("comedies")
            await chat.shows("Comedy")
            await chat.app.say("/cancel")
            await chat.shows("Stopped reading plots")
        await chat.say("dramas")
        assert engine.wants_encoding()
        await chat.say("/build")
        assert chat.app.conversation.context.meaning.plots.encoded.all()
