"""Windows' rules for files, simulated."""

import os
import subprocess
import sys
import threading

import pytest

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.errors import FilmkinError
from filmkin_core.evaluation.datasets import read_data_set
from filmkin_core.language_model import LanguageModel
from filmkin_core.retrieval.encoder import SentenceEncoder
from filmkin_core.sources import exporting
from filmkin_core.sources.importing import import_paths
from tests.store.libraries import data_set, publish


@pytest.fixture
def small(windows, tmp_path):
    engine = Engine(tmp_path / "small.db", starter=False)
    import_paths(engine.db, [data_set(tmp_path)])
    user = engine.accounts.register("ana", "secret")
    engine.accounts.remember(user)
    publish(engine.db, user, 1, "Mine.")
    engine.model()
    return engine, user


def held_for_a_moment(path):
    threading.Timer(0.3, path.open("rb").close).start()


def test_filmkin_never_stands_in_its_own_way(windows, small, tmp_path):
    engine, user = small
    other = Conversation(Engine(engine.db.path), user)
    assert other.send("/foryou").films
    engine.build()
    for _ in range(2):
        exporting.backup(engine.db, tmp_path / "copy.db", overwrite=True)
        exporting.export(engine.db, user.id, tmp_path / "mine.json", overwrite=True)
    engine.accounts.forget()
    engine.remove_account(user)
    assert not engine.db.beside("model").exists()
    (folder := tmp_path / "evaluated").mkdir()
    assert read_data_set(data_set(folder)).films
    assert [path for path in windows if not path.endswith(".lock")] == []  # filelock has its own way on Windows


def test_replacing_and_deleting_wait_for_a_reader(windows, small):
    engine, user = small
    model = engine.db.beside("model")
    before = model.stat().st_ino
    with model.open("rb") as reader:
        engine.progress = lambda step, done: step == "Saving the model" and threading.Timer(0.3, reader.close).start()
        engine.build()
    assert model.stat().st_ino != before
    held_for_a_moment(engine.db.beside("signin"))
    engine.accounts.forget()
    held_for_a_moment(model)
    engine.remove_account(user)
    assert not model.exists() and not engine.db.beside("signin").exists()


def test_an_export_names_what_windows_refuses(windows, ana, tmp_path, monkeypatch):
    monkeypatch.setattr(exporting, "_PATIENCE", 0)
    (path := tmp_path / "films.csv").write_text("old", "utf-8")
    with path.open("rb"):
        assert "another program has the file open" in ana.refused(f"/export {path} --force")
    assert path.read_text("utf-8") == "old"
    assert "Windows allows no :" in ana.refused(f"/export {tmp_path}/Heat: notes.json")


def test_the_databases_files_are_known_in_any_case(ana, engine):
    assert "own database" in ana.refused(f"/export {engine.db.path.with_name(engine.db.path.name.upper())}-WAL --force")


def test_pipes_carry_utf_8_whatever_the_code_page(starter_path):
    Engine(starter_path).accounts.register("ana", "secret")
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "FILMKIN_PASSWORD": "secret"}
    command = [sys.executable, "-m", "filmkin_tui", "ask", "-", "--user", "ana"]
    typed = "/review heat 4 Très 東京.\r\n/diary\r\n".encode("utf-8-sig")  # as PowerShell may send it
    out = subprocess.run(command, input=typed, env=os.environ | legacy, capture_output=True, check=True).stdout.decode()
    assert "★ 4" in out and "“Très 東京.”" in out


def test_a_runtime_that_cannot_be_loaded_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(FilmkinError, match="Redistributable"):
        SentenceEncoder(LanguageModel(tmp_path, tmp_path, ""))
