"""Getting the language model: from a stand-in for the hub on this machine, or from a named folder."""

import hashlib
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import huggingface_hub.constants
import pytest

from filmkin_core import language_model
from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.errors import Cancelled, FilmkinError
from filmkin_core.language_model import NETWORK_FILE, SETTING, TOKENIZER_FILE
from filmkin_core.progress import silent
from filmkin_core.sources.fetching import hub
from filmkin_tui.cli import run

FILES = {TOKENIZER_FILE: b"the tokenizer", NETWORK_FILE: b"the network"}


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.tokens.append(self.headers["Authorization"])
        body = self.server.files.get(self.path.removeprefix(f"/{hub.REPOSITORY}/resolve/{hub.REVISION}/"), b"")
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", hub.REVISION)
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("HF_TOKEN", "made-up")
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(hub, "SHA256", {name: hashlib.sha256(body).hexdigest() for name, body in FILES.items()})
    huggingface_hub.close_session()
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.tokens = dict(FILES), []
        address = f"http://127.0.0.1:{server.server_port}"
        download = partial(huggingface_hub.hf_hub_download, endpoint=address, cache_dir=tmp_path / "cache")
        monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
    huggingface_hub.close_session()


def files_in(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_fetch_encodes_this_library_and_serves_any_other(engine, fake, unset, server, capsys, tmp_path):
    assert run(["fetch", "language-model"]) == 0
    out, err = capsys.readouterr()
    assert "Apache" in err
    assert "plots of 30 films" in out
    assert files_in(unset) == FILES
    assert set(server.tokens) == {None}
    assert run(["--db", str(tmp_path / "other.db"), "import", str(tmp_path / "data")]) == 0
    assert Engine(tmp_path / "other.db").encode() > 30


def test_a_second_fetch_gets_only_what_is_damaged(unset, server):
    hub.fetch_language_model(silent)
    del server.files[TOKENIZER_FILE]
    assert "already" in hub.fetch_language_model(silent)
    (unset / NETWORK_FILE).write_text("the net")
    hub.fetch_language_model(silent)
    assert files_in(unset) == FILES


@pytest.mark.parametrize(("network", "cause"), [(b"", "error 404"), (b"another network", "checksum")])
def test_a_failure_says_how_to_do_it_by_hand_and_keeps_what_has_come(unset, server, network, cause):
    server.files[NETWORK_FILE] = network
    with pytest.raises(FilmkinError, match=f"{cause}.*{SETTING}"):
        hub.fetch_language_model(silent)
    assert language_model.installed() is None
    server.files = {NETWORK_FILE: FILES[NETWORK_FILE]}
    hub.fetch_language_model(silent)
    assert files_in(unset) == FILES


def test_offline_it_says_so(unset, server, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(FilmkinError, match="cannot be reached"):
        hub.fetch_language_model(silent)


def test_a_cancelled_fetch_installs_nothing(unset, server):
    def cancel(step, done):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        hub.fetch_language_model(cancel)
    assert language_model.installed() is None


def test_a_named_folder_is_an_error_until_it_has_the_files(engine, server, tmp_path, monkeypatch):
    monkeypatch.setenv(SETTING, str(folder := tmp_path / "mine"))
    reply = Conversation(engine, None).send("westerns")
    assert reply.error
    assert f"{SETTING} names {folder}" in reply.message
    folder.mkdir()
    (folder / TOKENIZER_FILE).write_text("my own")
    hub.fetch_language_model(silent)
    assert files_in(folder) == FILES | {TOKENIZER_FILE: b"my own"}
    (folder / NETWORK_FILE).rename(folder / "model.onnx")
    assert language_model.installed().network == folder / "model.onnx"


def test_a_bundle_holds_it_until_it_is_fetched(starter_path, unset, server):
    conversation = Conversation(Engine(starter_path), None)
    assert "language-model" in conversation.send("/fetch quick yes").message
    hub.fetch_language_model(silent)
    assert "language-model" not in conversation.send("/fetch quick yes").message


def test_the_greeting_of_a_real_library_offers_it_until_it_is_fetched(engine, unset, server):
    def offered():
        return [offer.message for offer in conversation.greeting().blocks[-1].offers]

    conversation = Conversation(engine, engine.accounts.register("ana", "secret"))
    assert offered() == ["/fetch language-model"]
    assert conversation.send("/fetch language-model").job is None  # its size and terms come first
    hub.fetch_language_model(silent)
    assert "/fetch language-model" not in offered()
