"""What screens and background work may ask of the window. It imports none of them, so all of them can import it."""

import asyncio
from abc import abstractmethod
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from textual.app import App
from textual.events import Event, Key, Paste

from filmkin_core.replies import FilmLine, ListRow, Offer, Reply
from filmkin_tui import clipboard
from filmkin_tui.typeahead import Typeahead

if TYPE_CHECKING:  # these would slow the first frame
    from filmkin_core.chat import Conversation
    from filmkin_core.engine import Engine
    from filmkin_core.jobs import Job
    from filmkin_core.store.accounts import User

T = TypeVar("T")
MIN_WIDTH, MIN_HEIGHT = 50, 12


class BaseWindow(App[None]):
    engine: "Engine"
    conversation: "Conversation"

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.user: User | None = None
        self.ready = asyncio.Event()  # set while there is a conversation with a model behind it
        self._core = ThreadPoolExecutor(1, "core")
        self.typeahead = Typeahead(self)

    async def on_event(self, event: Event) -> None:
        if not isinstance(event, Key | Paste) or event.is_forwarded:
            await super().on_event(event)
        elif not self.typeahead.admits(event):
            self.spawn(self.typeahead.feed())
        elif not self.is_too_small or (isinstance(event, Key) and event.key == "ctrl+q"):  # nothing is typed unseen
            await super().on_event(event)

    @property
    def is_too_small(self) -> bool:
        return self.size.width < MIN_WIDTH or self.size.height < MIN_HEIGHT

    def copy_to_clipboard(self, text: str) -> None:
        """Textual calls this for selected text."""
        self.spawn(self.copy(text))

    async def copy(self, text: str) -> None:
        """Copies through both the terminal and the system, and claims no more than is known."""
        super().copy_to_clipboard(text)
        copied = await asyncio.to_thread(clipboard.copy, text)
        self.clear_notifications()
        self.notify(clipboard.COPIED if copied else clipboard.MAYBE_COPIED)

    async def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Calls the core on its one worker thread, so that calls keep their order and never block typing."""
        return await asyncio.get_running_loop().run_in_executor(self._core, function, *arguments)

    def action_say(self, message: str) -> None:
        self.spawn(self.say(message))

    @abstractmethod
    def take(self, offer: Offer) -> None:
        """Goes back to the chat, and sends an offered message or puts it in the prompt to be finished."""

    @abstractmethod
    def spawn(self, work: Awaitable[object]) -> None:
        """Runs something alongside the interface. If it fails, that is a message and not a crash."""

    @abstractmethod
    async def enter(self, user: "User", recovery_code: str | None = None, is_new: bool = False) -> None:
        """Opens the chat for someone who has signed in, behind their recovery code if that is new.

        Someone who has just registered is also offered a real library.
        """

    @abstractmethod
    async def leave(self) -> None:
        """Signs out."""

    @abstractmethod
    async def say(self, message: str, typed: bool = False) -> None:
        """Sends a message. One that was typed is also echoed, and kept for recall."""

    @abstractmethod
    async def present(self, reply: Reply) -> None:
        """Shows a reply, if anyone is signed in."""

    @abstractmethod
    async def reload(self) -> None:
        """Brings what is on show up to date, and the model too if it lags."""

    @abstractmethod
    async def take_up_model(self) -> None:
        """Starts to use a model that has just been loaded or built."""

    @abstractmethod
    def edit_note(self, film: "FilmLine", row: "ListRow") -> None:
        raise NotImplementedError

    def start_job(self, job: "Job") -> None:
        """Runs long work in the background, and presents its report."""

    @abstractmethod
    def cancel_jobs(self) -> bool:
        """Stops all long work. False if there was none."""

    @abstractmethod
    def show_work(self, step: str | None, done: float = 0) -> None:
        """Shows the progress of long work, or with None that it has ended."""
