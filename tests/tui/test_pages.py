from filmkin_core.engine import Engine
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Record
from filmkin_core.replies import FilmLine, SidePanel
from filmkin_core.store import consents
from filmkin_core.store.shelf import Shelf
from filmkin_tui.layout import panel_rows


async def test_keys_act_on_the_film_under_the_cursor(window, signed_in):
    async with window(signed_in) as w:
        await w.say("westerns")
        first, second, third = (f"#{film}" for film in w.app.conversation.context.listed[:3])
        await w.press("tab", "4", "plus", "ctrl+s", "down", "w", "ctrl+s", "down")
        await w.burst("x\x13x\x13s\x13")
        assert (w.record(first).rating, w.record(second).watchlist) == (4.5, True)
        assert (w.record(third).hidden, w.record(third).seen) == (False, True)
        assert "you ★ 4.5" in w.app.focused.text
        await w.press("escape")
        assert w.app.chat.prompt.input.has_focus


def test_the_panel_tells_apart_the_films_of_a_series():
    titles = [
        "Star Wars: Episode IV - A New Hope",
        "Star Wars: Episode VI - Return of the Jedi",
        "The Silence of the Lambs",
    ]
    picks = tuple(FilmLine(0, "", title, None, "", 4, 3, 5, Record()) for title in titles)
    rows = panel_rows(SidePanel("", picks, (), personal=True), 23)[1:4]
    assert [row.text.plain[:18].strip() for row in rows] == [
        "…e IV - A New Hope",
        "…eturn of the Jedi",
        "The Silence of th…",
    ]


def test_marks_leave_room_for_a_title_in_the_narrow_panel():
    film = FilmLine(0, "", "Chinatown", None, "", 4, 3, 5, Record(watchlist=True), moved=4)
    assert panel_rows(SidePanel("", (film,), (), personal=True), 23)[1].text.plain.startswith("Chinato")


async def test_the_film_page_and_its_reviews(window, signed_in):
    async with window(signed_in) as w:
        await w.say("alien")
        await w.click("Alien 1979")
        await w.shows("Ridley Scott")
        await w.press("end")
        await w.shows("What reviewers say")
        await w.press("tab", "o", "o", "o")
        await w.shows("lowest first")
        await w.shows("model-written sample")
        await w.press("n")
        await w.shows("page 2 of 2")
        await w.press("slash")
        await w.say("facehugger")
        await w.shows("1 review with 'facehugger'")
        await w.press("escape")
        assert w.page == "Chat"


async def test_spoilers_fold_and_a_delete_can_be_undone(window, signed_in):
    async with window(signed_in) as w:
        await w.say("/reviews alien")
        await w.press("r")
        await w.type("Ash melts.")
        await w.click("Spoilers")
        await w.press("ctrl+s")
        await w.shows("Folded")
        assert "Ash melts." not in w.text
        await w.click("Folded")
        await w.shows("Ash melts.")
        await w.press("d", "ctrl+s")
        assert not w.record("alien").entries
        await w.press("u", "ctrl+s", "e")
        assert w.page == "Editor"
        await w.shows("Ash melts.")


async def test_a_draft_outlives_escape_and_a_crash(window, signed_in):
    async with window(signed_in) as w:
        await w.say("/review heat")
        await w.type("A wonderful masterpiece")
        await w.press("escape")
        await w.shows("is kept")
        await w.say("/review heat")
        await w.type(", perfect.")
        await w.shows("Your words read like")
        assert "no stars" in w.text
    async with window(signed_in) as w:  # the first one ended with the editor open
        await w.shows("you have an unfinished review")
        await w.say("/review heat")
        await w.shows("A wonderful masterpiece, perfect.")
        await w.shows("Your words read like")
        await w.press("ctrl+t", "ctrl+s")
        assert w.record("heat").rating >= 4
        assert not w.app.conversation.context.shelf.drafted_films()


async def test_a_review_that_cannot_be_saved_stays_in_the_editor(window, signed_in, monkeypatch):
    def full(*arguments):
        raise FilmkinError("The disk is full.")

    async with window(signed_in) as w:
        await w.say("/review heat")
        with monkeypatch.context() as patched:
            patched.setattr(Shelf, "change", full)
            patched.setattr(Shelf, "keep_draft", full)
            await w.type("Hard won words.")
            await w.press("ctrl+s", "escape", "ctrl+q")
            await w.shows("The disk is full. Your text is still here.")
        await w.press("ctrl+s")
        assert w.record("heat").entries[0].text == "Hard won words."


async def test_walking_the_tree(window, signed_in):
    async with window(signed_in) as w:
        await w.say("/clusters")
        tree, start = w.app.screen, w.app.screen.view
        await w.press("down")
        assert tree.view.node == start.next_door[1].node
        await w.press("up", "right")
        assert tree.view.node == start.narrower[0].node
        await w.press("left")
        assert tree.view.node == start.node
        await w.press("tab", "enter")
        assert w.page == "FilmPage"
        await w.press("escape", "escape")
        assert w.page == "Chat"


async def test_your_own_things(window, signed_in):
    engine = Engine(signed_in)
    consents.allow(engine.db, engine.accounts.register("ben", "secret").id, engine.accounts.remembered().id)
    async with window(signed_in, (200, 50)) as w:
        await w.say("/review alien 5 Gorgeous imagery and light.", "/hide grease", "/watchlist heat")
        for message, shown in {
            "/watchlist": "1 Heat 1995",
            "/hide": "1 Grease 1978",
            "/seen": "1 Alien 1979",
            "/diary": "“Gorgeous imagery and light.”",
            "/me": "Favourite directors",
            "/kin": "% alike",
            "/why heat": "The prediction, in stars",
            "/with ben": "For you and ben",
        }.items():
            await w.say(message)
            assert shown in w.app.chat.transcript.latest.text


async def test_other_peoples_reviews_come_in_by_a_background_build(window, signed_in):
    from filmkin_core.chat import Conversation

    engine = Engine(signed_in)
    ben = Conversation(engine, engine.accounts.register("ben", "secret"))
    for title in ("heat", "jaws", "up"):
        ben.send(f"/review {title} 5 Gorgeous imagery, stunning light and colour.")
    async with window(signed_in, (200, 50)) as w:
        await w.say("/review alien 5 Gorgeous imagery, stunning light and colour.")
        assert "ben" in w.app.chat.panel.text.split()
