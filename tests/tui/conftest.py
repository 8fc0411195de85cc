import asyncio
from contextlib import asynccontextmanager

import pyperclip
import pytest
from textual.events import Key, Paste

from filmkin_core.engine import Engine
from filmkin_tui.app import Filmkin

KEYS = {"\t": "tab", "\n": "enter", "\b": "backspace", "\x0e": "ctrl+n", "\x12": "ctrl+r", "\x13": "ctrl+s"}


def post_keys(app, text):
    for character in text:
        app.post_message(Key(KEYS[character], None) if character in KEYS else Key(character, character))


class Window:
    """The app as a person meets it: keys and clicks go in, and the screen's text comes out."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def page(self):
        return type(self.app.screen).__name__

    @property
    def typed(self):
        return self.app.chat.prompt.input.text

    def record(self, title):
        return self.app.conversation.send(f"/film {title}").films[0].record

    async def settle(self):
        await self.pilot.pause(0)
        while self.app.tasks:
            await asyncio.wait(self.app.tasks, timeout=0.05)
            await self.pilot.pause(0)
        await self.pilot.pause(0.02)

    async def shows(self, text):
        """Waits for text to appear."""
        for _ in range(600):
            if text in self.text:
                return True
            await self.pilot.pause(0.05)
        pytest.fail(f"{text!r} is not on the screen:\n{self.text}")

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text):
        self.app.post_message(Paste(text))
        await self.settle()

    async def burst(self, text):
        """All the keys at once, as a password manager sends them."""
        post_keys(self.app, text)
        await self.pilot.pause(0)
        await self.settle()

    async def say(self, *messages):
        for message in messages:
            await self.type(message)
            await self.press("enter")

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    async def click(self, text):
        await self.shows(text)
        y, row = [(y, row) for y, row in enumerate(self.text.splitlines()) if text in row][-1]
        await self.pilot.click(offset=(row.index(text), y))
        await self.settle()


@pytest.fixture(autouse=True)
def system_clipboard(monkeypatch):
    """All that was copied, in place of this machine's clipboard."""
    copied = []
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    monkeypatch.setattr(pyperclip, "paste", lambda: copied[-1])
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    return copied


@pytest.fixture
def window():
    @asynccontextmanager
    async def opened(path, size=(80, 24), starter=True, typed_ahead=""):
        app = Filmkin(path, starter)
        app.animation_level = "none"
        app.call_later(post_keys, app, typed_ahead)
        async with app.run_test(size=size, notifications=True) as pilot:
            window = Window(pilot)
            while len(app.screen_stack) < 2:
                await pilot.pause(0.01)
            await window.settle()
            yield window
        log = path.with_name(f"{path.name}.log")
        assert not log.exists(), log.read_text()

    return opened


@pytest.fixture
def signed_in(starter_path):
    accounts = Engine(starter_path).accounts
    accounts.remember(ana := accounts.register("ana", "secret"))
    accounts.new_recovery_code(ana)
    return starter_path
