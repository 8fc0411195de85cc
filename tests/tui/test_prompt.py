import pytest
from rich.cells import cell_len
from textual.events import Key

from filmkin_core.chat.command_table import COMMANDS
from filmkin_core.replies import Reply


async def test_history_keeps_the_draft_and_outlives_a_restart(window, signed_in):
    async with window(signed_in) as w:
        await w.say("nolan", "westerns")
        await w.type("half typed")
        await w.press("up", "up", "up")
        assert w.typed == "nolan"
        await w.press("down", "down")
        assert w.typed == "half typed"
    async with window(signed_in) as w:
        await w.press("up")
        assert w.typed == "westerns"


async def test_keys_typed_straight_after_enter_start_the_next_message(window, signed_in):
    async with window(signed_in) as w:
        for key in [*"jaws", "enter", *"heat", "enter", *"up"]:
            w.app.post_message(Key(key, key if len(key) == 1 else None))
        await w.shows("1 Heat 1995")
        assert (w.app.chat.prompt.history, w.typed) == (["jaws", "heat"], "up")


async def test_the_popup_completes_commands_titles_and_people(window, signed_in):
    async with window(signed_in) as w:
        await w.press("slash", "r", "a")
        await w.shows("0.5 to 5, in half stars")
        await w.press("enter")
        await w.type("incep")
        await w.press("tab")
        assert w.typed == "/rate Inception (2010) "
        await w.say("4")
        assert w.record("inception").rating == 4
        await w.type("with tom han")
        await w.shows("Tom Hanks")
        await w.press("escape")
        assert "Tom Hanks" not in w.text
        assert w.typed == "with tom han"


async def test_help_and_the_palette_reach_every_command(window, signed_in):
    async with window(signed_in) as w:
        await w.click("f1 Help")
        listed = w.app.screen.query_one("Sheet").text.split()
        assert [name for name in COMMANDS if f"/{name}" not in listed] == []
        await w.click("korean thrillers")
        await w.shows("Korean")
        await w.press("ctrl+p")
        await w.type("/diary")
        await w.shows("your viewings and reviews")
        await w.press("enter")
        await w.shows("Your diary has nothing")


async def test_it_follows_only_a_reader_at_the_bottom(window, signed_in):
    async with window(signed_in) as w:
        await w.say("nolan", "westerns", "/seen heat")
        transcript = w.app.chat.transcript
        assert transcript.scroll_y == transcript.max_scroll_y > 0
        await w.press("pageup")
        reading_at = transcript.scroll_y
        await w.app.present(Reply("An import has ended."))
        await w.settle()
        assert transcript.scroll_y == reading_at
        await w.say("/me")
        await w.shows("1 film seen")


async def test_the_transcript_is_pruned(window, signed_in):
    async with window(signed_in) as w:
        for number in range(90):
            await w.app.chat.transcript.answer(Reply(f"Reply {number}"))
        await w.shows("Reply 89")
        assert len(w.app.chat.transcript.children) < 70


async def test_the_theme_is_remembered_and_an_answer_can_be_copied(window, signed_in):
    async with window(signed_in) as w:
        await w.say("inception")
        await w.press("ctrl+y")
        assert "Inception 2010" in w.app.clipboard
        await w.say("/theme")
        await w.type("filmkin-light")
        await w.shows("filmkin-light")
        await w.pilot.pause(0.5)
        await w.press("enter")
    async with window(signed_in) as w:
        assert w.app.theme == "filmkin-light"


async def test_text_stays_text_everywhere(window, signed_in):
    trap = "[/b] [@click=app.quit]x[/] 🎈"
    async with window(signed_in, (200, 50)) as w:
        await w.say(f"/review [REC] 2007 4 \x1b[2J{trap}")
        await w.shows("Saved your review of [REC] (2007)")
        for message in ("/diary", "/reviews [REC]", "/edit [REC]"):
            await w.say(message)
            await w.shows(f"[2J{trap}")
            assert "[REC]" in w.text
            assert "\x1b" not in w.text
            await w.press("escape")
        await w.say("/film [REC]")
        await w.press("w", "ctrl+s")
        await w.shows("Put [REC] (2007) on your watchlist")


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_wide_characters_line_up_and_the_cursor_shows_without_colour(window, signed_in, size, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with window(signed_in, size) as w:
        await w.say(f"/add {'東京物語' * 9} 1953", "/watchlist 1", "/watchlist heat", "/watchlist")
        sheet = w.app.chat.transcript.latest
        assert len({cell_len(row) for row in sheet.text.splitlines() if "★" in row}) == 1
        await w.press("tab")
        assert "reverse" in [span.style for span in sheet.render().spans]


async def test_an_unexpected_error_is_a_message(window, signed_in, monkeypatch):
    async with window(signed_in) as w:
        monkeypatch.setattr(w.app.conversation, "panel", lambda: 1 / 0)
        await w.say("/seen heat")
        await w.shows("Something went wrong")
        log = signed_in.with_name("filmkin.db.log")
        assert "ZeroDivisionError" in log.read_text()
        log.unlink()


async def test_a_message_of_several_lines_is_sent_echoed_and_recalled_whole(window, signed_in):
    message = "Rough week.\n\nI want a western\nwith a train"
    async with window(signed_in) as w:
        await w.say("nolan")
        await w.type("Rough week.\r\rI want a western")
        await w.press("ctrl+j")
        await w.type("with a train")
        await w.press("up")
        assert (w.typed, w.app.chat.prompt.input.cursor_location[0]) == (message, 2)
        assert "Rough week." in w.text
        await w.press("enter")
        assert w.app.chat.transcript.query(".echo").last().text.split() == ["›", *message.split()]
    async with window(signed_in) as w:
        await w.press("up")
        assert w.typed == message
        await w.press("up")
        assert w.typed == "nolan"


async def test_a_message_past_the_limit_comes_back_to_be_shortened(window, signed_in):
    message = "A slow western. " * 320 + "Thanks"
    async with window(signed_in) as w:
        await w.say(message)
        await w.shows("A message can hold at most")
        await w.shows("5,126 characters")
        assert w.typed == message


async def test_one_key_opens_the_cluster_of_the_last_answer(window, signed_in):
    async with window(signed_in, (120, 70)) as w:
        await w.press("ctrl+o")
        assert w.page == "Chat"
        await w.say("alien", "toy story")
        assert w.text.count("films · ctrl+o") == 1
        await w.press("ctrl+o")
        assert w.page == "TreePage"
        assert "Toy Story 1995" in w.text
