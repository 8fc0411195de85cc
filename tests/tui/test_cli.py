import io
import json
import os
import re
import subprocess
import sys

import pytest

from filmkin_core.engine import Engine
from filmkin_tui.cli import run

MOVIES = "movie_id,title,year,genres,directors\ntt0113277,Heat,1995,Crime,Michael Mann\nm2,東京物語,1953,Drama,Ozu\n"


@pytest.fixture
def filmkin(capsys, monkeypatch):
    def command(*arguments, stdin="", fails=False):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        code = run([str(each) for each in arguments])
        out, err = capsys.readouterr()
        assert bool(code) == fails, err
        return err.splitlines()[-1] if fails and not stdin else out

    return command


@pytest.fixture
def ana(filmkin, starter_path, monkeypatch):
    monkeypatch.setenv("FILMKIN_PASSWORD", "secret")
    filmkin("user", "add", "ana")
    return ("--user", "ana")


@pytest.fixture
def movies(tmp_path):
    (tmp_path / "movies.csv").write_text(MOVIES, "utf-8")
    return tmp_path / "movies.csv"


def test_ask_prints_a_line_of_json_for_each_message(filmkin, ana):
    out = filmkin("ask", "-", *ana, "--json", "--limit", 3, stdin="alien\n\n/rate 1 11\n/rate 1 5\n/seen\n", fails=True)
    asked, refused, rated, seen = map(json.loads, out.splitlines())
    assert asked["cluster"].keys() == {"name", "size"}
    assert [film["movie_id"] for film in asked["films"]][:1] == ["alien-1979"]
    assert len(asked["films"]) == 3
    assert asked["films"][0].keys() >= {"movie_id", "title", "year", "predicted", "why"}
    assert refused["error"]
    assert rated["message"].startswith("Rated Alien")
    assert [film["title"] for film in seen["films"]] == ["Alien"]


def test_the_range_is_on_the_films_page_and_in_why_but_not_in_a_list(filmkin, starter_path):
    [film] = json.loads(filmkin("ask", "/film alien", "--json"))["films"]
    low, high = f"{film['low']:.1f}", f"{film['high']:.1f}"
    assert f"most likely {low} to {high}" in filmkin("ask", "/film alien")
    assert f"between {low} and {high}" in filmkin("ask", "/why alien")
    rows = [row for row in filmkin("ask", "westerns").splitlines() if "★" in row]
    assert len(rows) == 10 and all(re.search(r"★ \d\.\d$", row) for row in rows)


def test_no_match_is_not_an_error(filmkin, starter_path):
    assert json.loads(filmkin("ask", "zzxqj vvkpw", "--json"))["films"] == []


def test_failures_are_one_sentence(filmkin, ana, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database, only some notes.")
    for arguments, cause in [
        (["ask", ""], "empty"),
        (["ask", "/frob"], "no command /frob"),
        (["ask", "/rate heat 11", *ana], "0.5 to 5"),
        (["ask", "heat", "--user", "ben"], "no account called 'ben'"),
        (["import", tmp_path / "absent.csv"], "absent.csv"),
        (["--db", tmp_path / "notes.txt", "ask", "heat"], "not a Filmkin database"),
        (["user", "add", "ANA"], "taken"),
        (["frob"], "No such command"),
        ([], "needs a terminal"),
    ]:
        assert cause in filmkin(*arguments, fails=True)
    assert (tmp_path / "notes.txt").read_text() == "Not a database, only some notes."


def test_passwords(filmkin, ana, monkeypatch, starter_path):
    monkeypatch.setenv("FILMKIN_NEW_PASSWORD", "better")
    filmkin("user", "passwd", "ana")
    assert "wrong" in filmkin("ask", "/me", *ana, fails=True)
    monkeypatch.delenv("FILMKIN_PASSWORD")
    assert "set FILMKIN_PASSWORD" in filmkin("ask", "/me", *ana, fails=True)
    accounts = Engine(starter_path).accounts
    accounts.remember(accounts.named("ana"))
    assert "Rate a few films" in filmkin("ask", "/me", *ana)
    assert "set FILMKIN_PASSWORD" in filmkin("user", "remove", "ana", fails=True)
    monkeypatch.setenv("FILMKIN_PASSWORD", "better")
    filmkin("user", "remove", "ana")
    assert not accounts.exist()


def test_import_and_clusters_without_the_starter(filmkin, movies, monkeypatch):
    monkeypatch.setenv("FILMKIN_STARTER", "0")
    assert json.loads(filmkin("import", movies, "--json"))["films"]["added"] == 2
    clusters = json.loads(filmkin("clusters", "--json"))
    assert sorted(film for cluster in clusters for film in cluster["movie_ids"]) == ["m2", "tt0113277"]
    assert "2 films" in filmkin("build")


def test_an_imported_id_wins_over_the_starters(filmkin, movies, starter_path):
    filmkin("import", movies)
    assert json.loads(filmkin("ask", "heat 1995", "--json"))["films"][0]["movie_id"] == "tt0113277"


def test_export_backup_import_and_undo(filmkin, ana, tmp_path):
    filmkin("ask", "/review heat 4.5 =Cold.", *ana)
    for command in (["export", tmp_path / "mine.json", *ana], ["backup", tmp_path / "copy.db"]):
        filmkin(*command)
        assert "--force" in filmkin(*command, fails=True)
    assert "=Cold." in filmkin("--db", tmp_path / "copy.db", "ask", "/diary", *ana)
    filmkin("user", "add", "ben")
    out = filmkin(
        "ask",
        "-",
        "--user",
        "ben",
        stdin=f"/import {tmp_path / 'mine.json'}\n/diary\n/undo\n/diary\n/undo import yes\n/diary\n",
    )
    assert out.count("=Cold.") == 2
    assert "Your diary has nothing" in out


def test_fetch_states_its_terms_before_any_download(filmkin, ana):
    assert "non-commercial" in filmkin("fetch").lower()
    assert "/fetch movielens yes" in filmkin("ask", "/fetch movielens")
    assert "no data set called 'netflix'" in filmkin("ask", "/fetch netflix", fails=True)


def test_a_console_that_is_not_utf_8(filmkin, movies, monkeypatch):
    monkeypatch.setenv("FILMKIN_STARTER", "0")
    filmkin("import", movies)
    command = [sys.executable, "-m", "filmkin_tui", "ask", "dramas"]
    assert "???? 1953" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, text=True)


def test_a_count_in_the_message_holds_up_to_a_given_limit(filmkin, starter_path):
    def listed(*arguments):
        return len(json.loads(filmkin("ask", "--json", *arguments))["films"])

    assert listed("show me 12 comedies") == 12
    assert listed("Hello.\nShow me 5 comedies", "--limit", 50) == 5
    assert listed("show me 12 comedies", "--limit", 3) == 3


def test_plain_output_gives_the_command_that_opens_the_cluster(filmkin, starter_path):
    cluster = next(row for row in filmkin("ask", "alien").splitlines() if row.startswith("Cluster: "))
    name, _, command = cluster.rpartition(" · ")
    assert name in filmkin("ask", command)


def test_an_import_fails_only_where_nothing_came_in(filmkin, ana, tmp_path):
    (path := tmp_path / "mine.csv").write_text("Title,Year,Rating\nHeat,1995,4.5\n")
    dry = json.loads(filmkin("import", path, *ana, "--dry-run", "--json"))
    assert [column["field"] for column in dry["sheets"][0]["columns"]] == ["title", "year", "rating"]
    assert "Heat (1995)  seen · ★ 4.5" in filmkin("import", path, *ana, "--dry-run")
    assert "1 added" in filmkin("import", path, *ana)
    assert "Nothing has changed" in filmkin("import", path, *ana)
    path.write_text("Title,Type\nLost,TV Series\n")
    assert "Nothing came in" in filmkin("import", path, *ana, fails=True)
    filmkin("ask", f"/import {path} yes", *ana, fails=True)
