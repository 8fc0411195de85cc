"""Keys that arrive all at once, as from a password manager."""

import pytest

from filmkin_core.engine import Engine
from filmkin_core.store import consents


@pytest.fixture
def accounts(signed_in):
    return Engine(signed_in).accounts


def leaked(w):
    return "hunter" in w.text + w.typed + str(w.app.chat.prompt.history)


@pytest.mark.parametrize("how", ["burst", "type"])
@pytest.mark.parametrize("keys", ["ana\tsecret\n", "ana\nsecret\nhunter2\n"])
async def test_signing_in(window, signed_in, accounts, how, keys):
    accounts.forget()
    async with window(signed_in) as w:
        await getattr(w, how)(keys)
        await w.shows("Welcome, ana")
        assert not leaked(w)


async def test_registering_leaves_the_recovery_code_on_show(window, signed_in, accounts):
    async with window(signed_in) as w:
        await w.burst("/signout\n\x0ebex\bn\thunter2\thunter2\n\n")
        assert w.page == "RecoveryCode"
        assert accounts.sign_in("ben", "hunter2")


async def test_every_form_after_its_command(window, signed_in, accounts):
    accounts.register("ben", "hunter1")
    async with window(signed_in) as w:
        await w.burst("/passwd\nsecret\thunter2\thunter2\n")
        await w.burst("/with ben\nhunter1\n")
        await w.shows("For you and ben")
        await w.burst("/recovery-code\nhunter2\n")
        code = w.app.screen.code
        await w.press("enter")
        assert not leaked(w)
        await w.burst(f"/signout\n\x12ana\t{code}\thunter3\thunter3\n")
        await w.press("enter")
        await w.burst("/delete-account\nhunter3\nhunter3\n")
        assert w.page == "SignIn"
        assert "hunter" not in w.text
        assert accounts.find("ana") is None


@pytest.mark.parametrize("guest", ["ben", "nobody"])
async def test_a_password_for_a_form_that_does_not_come_is_dropped(window, signed_in, accounts, guest):
    consents.allow(accounts.db, accounts.register("ben", "hunter2").id, accounts.remembered().id)
    async with window(signed_in) as w:
        await w.burst(f"/with {guest}\nhunter2\n")
        await w.shows("typed ahead was dropped")
        assert not leaked(w)


@pytest.mark.parametrize("remembered", [False, True])
async def test_keys_typed_before_the_first_screen(window, signed_in, accounts, remembered):
    if not remembered:
        accounts.forget()
    async with window(signed_in, typed_ahead="ana\tsecret\nhunter2\n") as w:
        await w.shows("Welcome, ana")
        assert (w.typed, w.app.chat.prompt.history) == ("", [])


async def test_a_whole_review(window, signed_in):
    async with window(signed_in) as w:
        await w.burst("/review heat\nColt\bd.\t4\t\t2020-01-02\tcinema\x13")
        [review] = w.record("heat").entries
        assert (review.text, review.rating, review.date, review.tags) == ("Cold.", 4, "2020-01-02", ("cinema",))


@pytest.mark.parametrize("keys", ["/paswd hunter2\n", "/paswd\nhunter2\n", "/login ana hunter2\n"])
async def test_a_password_after_a_mistyped_command_is_not_shown_or_kept(window, signed_in, keys):
    async with window(signed_in) as w:
        await w.burst(keys)
        await w.shows("There is no command")
        assert not leaked(w)
