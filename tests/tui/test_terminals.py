"""Small windows, pasting and copying."""

import pyperclip
import pytest
from textual.widgets._toast import Toast

PARAGRAPHS = ["3 hours fly by.", "", "The diner scene", "is the heart of it."]


@pytest.mark.parametrize(
    ("message", "fields"), [("westerns", "PromptInput"), ("/review heat", "TextArea, Input, Tick")]
)
async def test_toasts_cover_no_field(window, signed_in, message, fields):
    async with window(signed_in) as w:
        await w.say(message)
        for text in ("Rated.", "A long complaint. " * 8, "Saved."):
            w.app.notify(text)
        await w.shows("Saved.")
        toasts = [toast.region for toast in w.app.screen.query(Toast)]
        assert len(toasts) == 3
        for field in w.app.screen.query(fields):
            assert w.app.screen.region.contains_region(field.region)
            assert not any(map(field.region.overlaps, toasts))


@pytest.mark.parametrize("message", ["westerns", "/review heat", "/clusters", "/quiz"])
async def test_a_tiny_window_says_so_and_loses_nothing(window, signed_in, message):
    async with window(signed_in) as w:
        await w.say("comedies", message)
        await w.type("xy")
        before = w.text
        for size in ((49, 24), (80, 5), (12, 8)):
            await w.resize(*size)
            assert "too small" in " ".join(w.text.split())
        await w.resize(1, 1)
        await w.press("1", "escape")
        await w.resize(80, 24)
        assert w.text == before
        assert not w.app.conversation.context.records


async def test_a_window_may_start_tiny(window, starter_path):
    async with window(starter_path, (30, 8)) as w:
        await w.shows("too small")
        await w.resize(80, 24)
        await w.burst("ana\tsecret\tsecret\n")
        await w.shows("Your recovery code")


@pytest.mark.parametrize("newline", ["\r", "\n", "\r\n"], ids=["CR", "LF", "CRLF"])
async def test_pasting_keeps_paragraphs(window, signed_in, newline):
    pasted, kept = newline.join(PARAGRAPHS) + newline, "\n".join(PARAGRAPHS)
    async with window(signed_in) as w:
        for command, film, stars in (("/review Heat", "heat", None), ("/review Jaws 4.5 ", "jaws", 4.5)):
            await w.type(command)
            await w.say(pasted)
            assert [(each.text, each.rating) for each in w.record(film).reviews] == [(kept, stars)]
        await w.type("/edit Jaws ")
        await w.say(f"Shark.{newline}Boat.")
        assert [(each.text, each.rating) for each in w.record("jaws").reviews] == [("Shark.\nBoat.", 4.5)]
        await w.say("/review Alien")
        await w.type(f"{pasted}\x07")
        assert w.app.focused.text == f"{kept}\n"
        await w.press("ctrl+s")
        assert w.record("alien").reviews[0].text == kept


def no_clipboard(text):
    raise pyperclip.PyperclipException


@pytest.mark.parametrize("machine", ["desktop", "no clipboard", "a clipboard that fails silently", "ssh"])
async def test_copied_is_said_only_when_it_is_known(window, starter_path, system_clipboard, monkeypatch, machine):
    if machine == "no clipboard":
        monkeypatch.setattr(pyperclip, "copy", no_clipboard)
    elif machine == "ssh":
        monkeypatch.setenv("SSH_CONNECTION", "from elsewhere")
    elif machine != "desktop":
        monkeypatch.setattr(pyperclip, "paste", lambda: "something older")
    said = "Copied." if machine == "desktop" else "Paste it somewhere to check."
    async with window(starter_path) as w:
        await w.burst("ana\tsecret\tsecret\n")
        code = w.app.screen.code
        await w.press("ctrl+y")
        await w.shows(said)
        w.app.clear_notifications()
        await w.press("enter", "escape", "ctrl+y")
        await w.shows(said)
        assert "Welcome" in w.app.clipboard
        assert machine != "desktop" or system_clipboard == [code, w.app.clipboard]


async def test_there_is_a_way_out_without_ctrl_q(window, starter_path):
    async with window(starter_path) as w:
        await w.shows("^c Quit")
        await w.burst("ana\tsecret\tsecret\n")
        await w.press("enter", "escape")
        await w.say("westerns")
        assert "/quit Leave" in w.text.splitlines()[-1]
        await w.press("ctrl+c")
        await w.shows("send /quit")
