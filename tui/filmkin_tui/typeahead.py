"""Keys that arrive faster than the window acts on them, as from a password manager.

Textual hands each key to the focused widget at once, but runs a binding only when its key has bubbled back up. So the
keys of a burst overtake the Tab or Enter among them. Here each key waits until the one before it has taken effect.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from textual.app import App
from textual.events import Key, Paste
from textual.message_pump import MessagePump
from textual.widgets import Input, TextArea

Typed = Key | Paste

_ROUNDS = 2  # a key bubbles up to its binding, and then the binding's message or change of focus does
_PATIENCE = 2.0  # seconds to wait for a widget, which may be closing
_PAUSE = 0.5  # seconds without a key that end a run of typing


class Typeahead:
    """It starts as if held, until the first `holding` ends."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._waiting: deque[Typed] = deque()
        self._released: set[Typed] = set()
        self._holds = 0
        self._free = asyncio.Event()
        self._feeding = False
        self._drop_until = 0.0

    def admits(self, event: Typed) -> bool:
        """Whether it is this event's turn. If not it is queued, and `feed` will post it again."""
        if event in self._released:
            self._released.remove(event)
            return True
        if isinstance(event, Key) and event.key == "ctrl+q" and not self._free.is_set():
            return True
        if time.monotonic() < self._drop_until:
            self._drop_until = time.monotonic() + _PAUSE
        else:
            self._waiting.append(event)
        return False

    def put_first(self, events: Sequence[Typed]) -> None:
        self._waiting.extendleft(reversed(events))

    @contextmanager
    def holding(self, keep: Callable[[], bool]) -> Iterator[None]:
        """Holds keys back while the screen changes. Then `keep` says whether they go on, or their run is dropped."""
        self._holds += 1
        self._free.clear()
        try:
            yield
        finally:
            if not keep():
                self._drop()
            self._holds -= 1
            if not self._holds:
                self._free.set()

    async def feed(self) -> None:
        """Posts the waiting events in turn, unless another call is doing so."""
        if self._feeding:
            return
        self._feeding = True
        try:
            while await self._free.wait() and self._waiting:
                self._released.add(event := self._waiting.popleft())
                self._app.post_message(event)
                if not self._is_amid_text(event):
                    await self._let_it_take_effect()
        finally:
            self._feeding = False

    def _drop(self) -> None:
        if any(isinstance(event, Paste) or event.is_printable for event in self._waiting):
            self._drop_until = time.monotonic() + _PAUSE
            self._app.notify("What you typed ahead was dropped, in case it was a password.")
        self._waiting.clear()

    def _is_amid_text(self, event: Typed) -> bool:
        """Characters for one field keep their order by themselves."""
        if not (self._waiting and isinstance(self._app.focused, Input | TextArea)):
            return False
        return all(isinstance(each, Key) and each.is_printable for each in (event, self._waiting[0]))

    async def _let_it_take_effect(self) -> None:
        await _caught_up(self._app)
        for _ in range(_ROUNDS):
            for node in (self._app.focused or self._app.screen).ancestors_with_self:
                await _caught_up(node)


async def _caught_up(pump: MessagePump) -> None:
    """Waits until it has handled the messages that it now has."""
    done = asyncio.Event()
    if pump.call_later(done.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                await done.wait()
