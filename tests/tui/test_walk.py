"""The way of a new user, and the life of an account."""

from filmkin_core.engine import Engine


async def test_register_ask_browse_review_and_find_it_after_a_restart(window, tmp_path):
    path = tmp_path / "new" / "filmkin.db"
    async with window(path) as w:
        await w.say("ana", "secret", "secret")
        await w.click("I have saved it")
        await w.click("3 Not now")
        await w.shows("Good places to start")
        before = w.app.chat.panel.text
        await w.say("alien")
        await w.click("Cluster")
        await w.shows("The whole cluster")
        await w.press("escape")
        await w.say("/review 1")
        await w.type("Creeping dread,\nand a perfect creature.")
        await w.press("tab", "5", "left", "ctrl+s")
        await w.shows("Saved your review of Alien (1979) on ")
        assert "For you" in w.app.chat.panel.text != before
        assert "new" in w.app.chat.panel.text
    async with window(path) as w:
        await w.shows("Welcome back, ana")
        await w.say("/reviews alien")
        await w.shows("and a perfect creature.")


async def test_sign_out_switch_user_and_sign_in(window, signed_in):
    async with window(signed_in) as w:
        await w.say("/watchlist heat", "/copy", "/signout")
        assert not w.app.clipboard
        assert Engine(signed_in).accounts.remembered() is None
        await w.press("ctrl+n")
        await w.say("ben", "one", "two")
        await w.shows("The two passwords differ.")
        await w.say("one", "one", "", "", "/watchlist")
        await w.shows("Your watchlist is empty")
        await w.press("up", "up")
        assert w.typed == "/watchlist"
        await w.press("ctrl+u")
        await w.say("/signout", "ana", "wrong")
        await w.shows("That password is wrong.")
        await w.say("secret")
        await w.shows("Welcome back, ana")


async def test_change_the_password_and_delete_the_account(window, signed_in):
    async with window(signed_in) as w:
        await w.say("/passwd hunter2", "secret", "better", "better")
        assert "hunter2" not in w.text + str(w.app.chat.prompt.history)
        assert not any(b"hunter2" in file.read_bytes() for file in signed_in.parent.glob("*wal"))
        await w.say("/delete-account", "secret")
        await w.shows("That password is wrong.")
        await w.say("better")
        await w.shows("new account")
    assert not Engine(signed_in).accounts.exist()


async def test_the_quiz_takes_a_key_for_each_film(window, signed_in):
    async with window(signed_in) as w:
        await w.click("/quiz")
        await w.press("5", "space", "2", "backspace", "4")
        await w.shows("2 rated")
        await w.press("escape")
        assert sorted(record.rating for record in w.app.conversation.context.records.values()) == [4, 5]
        assert w.app.chat.transcript.latest.text.startswith("For you")


async def test_an_import_runs_beside_the_chat_and_is_followed_by_a_build(window, signed_in, tmp_path):
    (folder := tmp_path / "my films").mkdir()
    (folder / "movies.csv").write_text("movie_id,title,year,genres\n1,Harbour Lights at Noon,2024,Drama\n")
    async with window(signed_in) as w:
        await w.type(f"/import {folder} --data-set yes")
        await w.pilot.press("enter")
        await w.shows("/cancel stops it")
        await w.settle()
        await w.say("harbour lights at noon")
        await w.shows("1 Harbour Lights at Noon")


async def test_long_work_can_be_cancelled(window, signed_in):
    async with window(signed_in) as w:
        w.app.action_say("/build")
        w.app.action_say("/cancel")
        await w.shows("Cancelled")


async def test_an_empty_library_says_what_to_do(window, tmp_path):
    async with window(tmp_path / "filmkin.db", starter=False) as w:
        await w.say("ana", "secret", "secret")
        await w.press("enter", "escape")
        await w.shows("The library is empty")
        await w.say("/add Heat 1995", "/rate 1 4")
        await w.shows("Rated Heat (1995)")
