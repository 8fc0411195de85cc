"""Recovery codes, on the command line and in the window."""

import json

import pytest

from filmkin_core.engine import Engine
from filmkin_core.errors import FilmkinError
from filmkin_core.store.accounts import RECOVERY_CODE
from filmkin_tui.cli import run
from tests.store.libraries import files_holding


@pytest.fixture
def accounts(starter_path):
    return Engine(starter_path).accounts


@pytest.fixture
def filmkin(capsys, monkeypatch, starter_path):
    def command(*arguments, fails=False, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"FILMKIN_{name.upper()}", value)
        assert bool(run(list(arguments))) == fails
        return capsys.readouterr()

    return command


def code_in(text):
    return RECOVERY_CODE.search(text)[0]


@pytest.mark.parametrize(
    "retyped",
    [str.lower, lambda code: code.replace("-", ""), lambda code: f" {code.replace('-', ' – ').replace('0', 'O')}\n"],
)
def test_a_code_resets_the_password_once(filmkin, accounts, starter_path, retyped):
    code = code_in(filmkin("user", "add", "ana", password="forgotten").out)
    accounts.remember(accounts.named("ana"))
    assert "password needs" in filmkin("user", "reset", "ana", recovery_code=code, new_password="", fails=True).err
    second = code_in(filmkin("user", "reset", "ANA", recovery_code=retyped(code), new_password="new").out)
    assert accounts.remembered() is None
    assert accounts.sign_in("ana", "new")
    assert "code is wrong" in filmkin("user", "reset", "ana", recovery_code=code, fails=True).err
    assert not files_holding(starter_path.parent, second) + files_holding(starter_path.parent, second.replace("-", ""))
    filmkin("user", "reset", "ana", recovery_code=second)


def test_wrong_codes_are_slowed(accounts):
    code = accounts.new_recovery_code(accounts.register("ana", "secret"))
    for guess in ("", "\udcff", accounts.new_recovery_code(accounts.register("ben", "secret"))):
        with pytest.raises(FilmkinError, match="code is wrong"):
            accounts.reset_password("ana", guess, "new")
    with pytest.raises(FilmkinError, match="try again in"):
        accounts.reset_password("ana", code, "new")


@pytest.mark.parametrize("remembered", [False, True])
def test_an_older_account_gets_its_code_on_stderr_and_can_replace_it(filmkin, accounts, remembered):
    ana = accounts.register("ana", "secret")
    assert "no recovery code" in filmkin("user", "reset", "ana", recovery_code="", new_password="x", fails=True).err
    if remembered:
        accounts.remember(ana)
    out, err = filmkin("ask", "heat", "--user", "ana", "--json", password="" if remembered else "secret")
    assert json.loads(out)["films"]
    assert not RECOVERY_CODE.search(filmkin("ask", "heat", "--user", "ana").err)
    filmkin("user", "recovery-code", "ana", password="wrong", fails=True)
    second = code_in(filmkin("user", "recovery-code", "ana", password="secret").out)
    filmkin("user", "reset", "ana", recovery_code=code_in(err), fails=True)
    filmkin("user", "reset", "ana", recovery_code=second)


async def test_the_window_shows_a_code_and_takes_it(window, starter_path, accounts):
    accounts.remember(accounts.register("ana", "forgotten"))
    async with window(starter_path) as w:
        code = code_in(w.text)
        await w.press("enter")
        await w.say(code, f"/recovery-code {code}")
        await w.press("escape")
        await w.say("/signout")
        assert not files_holding(starter_path.parent, code)
        await w.click("Forgot password")
        await w.say("ana", "wrong", "new", "new")
        await w.shows("That recovery code is wrong")
        await w.say(code, "new", "new")
        assert code_in(w.text) != code
        await w.press("escape")
        await w.shows("Welcome, ana")
        await w.say("/signout", "ana", "new")
        assert w.page == "Chat"
