import os
import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from filmkin_core import file_system
from filmkin_core.chat.paths import path_in, paths_in
from filmkin_core.text.phrases import quoted
from filmkin_tui.cli import run

RATINGS = "Date,Name,Year,Letterboxd URI,Rating\n2024-03-01,{},,4\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows forbids these names")


@posix_only
@pytest.mark.parametrize(
    ("on_windows", "typed", "names"),
    [
        (True, r"C:\Users\ana\new ratings.csv", [r"C:\Users\ana\new ratings.csv"]),
        (True, r"C:\O'Brien\a.csv C:\O'Brien\b.csv", [r"C:\O'Brien\a.csv", r"C:\O'Brien\b.csv"]),
        (True, r'"C:\My Films\" D:\b.csv', ["C:\\My Films\\", r"D:\b.csv"]),
        (True, r"& 'c:\Ana''s films\a.csv'", [r"c:\Ana's films\a.csv"]),
        (True, r'"\\nas\my films\a.csv" \\nas\b.csv', [r"\\nas\my films\a.csv", r"\\nas\b.csv"]),
        (False, r"Ana\'s\ films\ \(1\).csv b.csv", ["Ana's films (1).csv", "b.csv"]),
        (False, r"'Ana'\''s films.csv' 'b c.csv'", ["Ana's films.csv", "b c.csv"]),
        (False, "Ana's and Ben's.csv", ["Ana's and Ben's.csv"]),
        (False, "~/a.csv", ["a.csv"]),
        (False, "[new] *.csv", ["[new] 1.csv", "[new] 2.csv"]),
    ],
)
def test_paths_are_read_as_typed_or_dragged(on_windows, typed, names, tmp_path, monkeypatch):
    monkeypatch.setattr(file_system, "WINDOWS", on_windows)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    for name in names:
        Path(name).touch()
    assert [path.name for path in paths_in(typed)] == names


@posix_only
@given(st.text("ab '$!&(é\\", min_size=1), st.booleans())
def test_an_offered_path_reads_back_as_itself(name, on_windows):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(file_system, "WINDOWS", on_windows)
        assert path_in(quoted(name)) == path_in(shlex.quote(name)) == Path(name)


def test_an_export_goes_to_a_dragged_folder(ana, tmp_path):
    (folder := tmp_path / "My Films").mkdir()
    ana(f'/export "{folder}"{os.sep}a.json')
    assert (folder / "a.json").exists()


@pytest.mark.parametrize("dragged", [r"C:\a.zip", r'"C:\My Films\a.zip"', r"& 'c:\a b.zip'", "'/a b/c'", "/a/b", "~/a"])
def test_a_file_dragged_to_the_empty_prompt_is_offered_for_import(ana, dragged):
    assert [offer.message for offer in ana.send(dragged).offers] == [f"/import {dragged}"]


def test_wildcards_are_expanded_in_paths_alone(ana, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FILMKIN_PASSWORD", "pw")
    monkeypatch.chdir(tmp_path)
    for number, film in enumerate(("Heat,1995", "Jaws,1975")):
        Path(f"ratings{number}.csv").write_text(RATINGS.format(film), "utf-8")
    assert run(["import", "rat*.csv", "--user", "ana"]) == 0
    assert ana.record("heat").rating == ana.record("jaws").rating == 4
    assert run(["import", "none*.csv", "--user", "ana"]) == 1
    assert "none*.csv" in capsys.readouterr().err
