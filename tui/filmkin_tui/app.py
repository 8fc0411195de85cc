"""The chat window: it signs someone in, passes their messages to the conversation, and presents the replies.

Screens and the core are imported where they are first used, to keep them out of the way of the first frame.
"""

import asyncio
import gc
import re
import sys
import textwrap
from collections.abc import Awaitable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult, SystemCommand
from textual.binding import Binding
from textual.screen import Screen
from textual.widgets import Static

from filmkin_core.errors import explain
from filmkin_core.replies import ClusterLine, FilmLine, ListRow, Offer, PersonLine, Reply
from filmkin_tui import themes
from filmkin_tui.window import BaseWindow

if TYPE_CHECKING:
    from filmkin_core.jobs import Job
    from filmkin_core.store.accounts import User
    from filmkin_tui.screens.chat import Chat
    from filmkin_tui.widgets.sheet import Sheet

_ECHO_OF_REFUSED = 80  # characters
_ASKS_FOR_A_PASSWORD = re.compile(r"/(passwd|recovery-code|delete-account|signout|logout|switch|with .)", re.IGNORECASE)


class Filmkin(BaseWindow):
    TITLE = "Filmkin"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-tiny"), (70, "-narrow"), (130, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar = [Binding("ctrl+q", "quit", "Quit", show=False, priority=True)]  # VS Code keeps this key

    def __init__(self, path: Path, starter: bool = True) -> None:
        super().__init__(path)
        self.starter = starter
        self.chat: Chat | None = None
        self.tasks: set[asyncio.Task[None]] = set()
        self._turn = asyncio.Lock()
        self.register_theme(themes.DARK)
        self.register_theme(themes.LIGHT)
        self.theme = themes.DARK.name

    def spawn(self, work: Awaitable[object]) -> None:
        async def guarded() -> None:
            try:
                await work
            except Exception as error:
                if not self.is_running:
                    return
                if self.chat and self.screen is self.chat:
                    await self.chat.transcript.answer(Reply(explain(error, self.path), error=True))
                else:
                    self.notify(explain(error, self.path), severity="error", markup=False)

        self.tasks.add(task := asyncio.create_task(guarded()))
        task.add_done_callback(self.tasks.discard)

    def compose(self) -> ComposeResult:
        yield Static("Filmkin", id="splash")

    def on_ready(self) -> None:
        self.spawn(self._open())

    async def _open(self) -> None:
        with self.typeahead.holding(keep=self._shows_a_form):
            await self._open_library()

    def _shows_a_form(self) -> bool:
        return bool(self.screen_stack) and self.screen.has_class("credentials")

    async def _open_library(self) -> None:
        from filmkin_core.engine import Engine
        from filmkin_tui.work import Work

        self.work = Work(self)
        try:
            self.engine = await self.call(Engine, self.path, self.starter)
            user = await self.call(self.engine.accounts.remembered)
        except Exception as error:
            return self._give_up(error)
        self.engine.builds_in_background = True
        self.theme_changed_signal.subscribe(self, lambda theme: self.spawn(self._keep_theme(theme.name)))
        await (self.enter(user) if user else self._ask_who())

    async def _ask_who(self) -> None:
        from filmkin_tui.screens.forms import SignIn

        await self._replace_screens(SignIn(registering=not await self.call(self.engine.accounts.exist)))
        self.spawn(self._have_model())  # while they type

    async def _have_model(self) -> None:
        await asyncio.to_thread(__import__, "filmkin_core.chat")
        if not await self.call(self.engine.has_model):
            await self.work.catch_up()

    async def _replace_screens(self, screen: Screen) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        await self.push_screen(screen)

    async def enter(self, user: "User", recovery_code: str | None = None, is_new: bool = False) -> None:
        from filmkin_core.store.shelf import Shelf
        from filmkin_tui.screens.chat import Chat

        shelf, chat = Shelf(self.engine.db, user.id), Chat(user.name)
        theme, chat.prompt.history = await self.call(lambda: (shelf.theme(), shelf.prompts()))
        self.theme = theme if theme in self.available_themes else self.theme
        await self._replace_screens(chat)
        self.user, self.chat = user, chat
        if is_new:
            from filmkin_tui.screens.first_run import LibraryOffer, bundles_on_offer

            if bundles := await self.call(bundles_on_offer, self.engine.db):
                await self.push_screen(LibraryOffer(bundles))
        if code := recovery_code or await self.call(self.engine.accounts.first_recovery_code, user):
            from filmkin_tui.screens.forms import RecoveryCode

            await self.push_screen(RecoveryCode(code))
        self.spawn(self._greet(user, chat))

    async def _greet(self, user: "User", chat: "Chat") -> None:
        await self._have_model()
        from filmkin_core.chat import Conversation

        gc.freeze()  # the modules are here to stay, and searching them for garbage would hold up a key press
        self.conversation = Conversation(self.engine, user, has_screens=True)
        await chat.transcript.answer(greeting := await self.call(self.conversation.greeting))
        self.ready.set()
        if not greeting.error:
            await self.take_up_model()

    async def leave(self) -> None:
        await self.call(self.engine.accounts.forget)
        self.ready.clear()
        self.user = self.chat = None
        self._clipboard = ""  # or the next user could paste it
        await self._ask_who()

    async def _keep_theme(self, theme: str) -> None:
        if self.ready.is_set():
            await self.call(self.conversation.context.shelf.keep_theme, theme)

    async def say(self, message: str, typed: bool = False) -> None:
        with self._holding_keys_after(message):
            await self._say(message, typed)

    def _holding_keys_after(self, message: str) -> AbstractContextManager[None]:
        """What is typed after a command is for the screen that it opens, and a password is for no other."""
        if _ASKS_FOR_A_PASSWORD.match(message):
            return self.typeahead.holding(keep=self._shows_a_form)
        if message.startswith("/") and self.ready.is_set():
            from filmkin_core.chat.command_table import typed_command

            return self.typeahead.holding(keep=lambda: typed_command(message) is not None)  # a slip may mean /passwd
        return nullcontext()

    async def _say(self, message: str, typed: bool) -> None:
        chat = self.chat
        async with self._turn:
            await self.ready.wait()
            if chat is None or chat is not self.chat:
                return
            conversation = self.conversation
            conversation.context.limit = chat.films_that_fit
            reply = await self.call(conversation.send, message)
            if typed and (shown := await self.call(conversation.shown, message)):
                chat.prompt.remember(shown)
                self.spawn(self.call(conversation.remember, shown))
                if reply.too_long and not chat.prompt.input.text:
                    chat.prompt.fill(shown)
                    chat.transcript.echo(textwrap.shorten(shown, _ECHO_OF_REFUSED, placeholder="…"))
                elif not reply.view:
                    chat.transcript.echo(shown)
            await self.present(reply)

    async def present(self, reply: Reply) -> None:
        from filmkin_tui import presenting

        if self.chat:
            await presenting.present(self, self.chat, reply)

    async def reload(self) -> None:
        from filmkin_tui.screens.base import FilmkinScreen

        for screen in reversed(self.screen_stack):
            if isinstance(screen, FilmkinScreen) and self.ready.is_set():
                await screen.reload()
        if self.work.idle:
            self.spawn(self.work.catch_up())

    def edit_note(self, film: FilmLine, row: ListRow) -> None:
        from filmkin_tui.screens.lists import NoteEditor

        self.push_screen(NoteEditor(film, row))

    def start_job(self, job: "Job") -> None:
        self.spawn(self._run_job(job, self.chat))

    async def _run_job(self, job: "Job", chat: "Chat | None") -> None:
        report = await self.work.run(job)
        if self.chat is chat:  # the report is not for whoever has signed in since
            await self.present(report)

    def cancel_jobs(self) -> bool:
        return self.work.cancel()

    def show_work(self, step: str | None, done: float = 0) -> None:
        if self.chat:
            self.chat.show_work(step, done)

    def get_system_commands(self, screen: Screen) -> Iterator[SystemCommand]:
        """The command palette lists the table of commands."""
        for offer in self.conversation.complete("/") if self.ready.is_set() else ():
            yield SystemCommand(offer.message.strip(), offer.hint, partial(self.take, offer))

    async def take_up_model(self) -> None:
        await self.reload()
        await self.call(self.conversation.warm_up)

    def take(self, offer: Offer) -> None:
        self.spawn(self._take(offer))

    async def _take(self, offer: Offer) -> None:
        if await self._drafts_are_safe() and self.chat:
            self.chat.pop_until_active()
            self.chat.action_to_prompt()
            if offer.message.endswith(" "):
                self.chat.prompt.fill(offer.message)
            else:
                await self.say(offer.message, typed=True)

    def on_sheet_chosen(self, event: "Sheet.Chosen") -> None:
        match event.target:
            case FilmLine(id=film):
                self.action_say(f"/film #{film}")
            case ClusterLine(node=node):
                self.action_say(f"/clusters {node}")
            case PersonLine(id=person):
                self.action_say(f"/kin @{person}")
            case Offer() as offer:
                self.take(offer)

    def action_help_quit(self) -> None:
        """Ctrl+C, with nothing to copy."""
        self.notify("To leave, send /quit from the prompt, or press Ctrl+Q.")

    async def action_quit(self) -> None:
        if await self._drafts_are_safe():
            self.exit()

    async def _drafts_are_safe(self) -> bool:
        """An editor may close only once its text is kept."""
        from filmkin_tui.screens.editor import Editor

        return all([await screen.keep() for screen in self.screen_stack if isinstance(screen, Editor)])

    def on_unmount(self) -> None:
        for task in self.tasks:
            task.cancel()

    def _give_up(self, error: BaseException) -> None:
        from rich.text import Text

        self.exit(return_code=1, message=Text(explain(error, self.path)))

    def _fatal_error(self) -> None:
        """Replaces Textual's crash report, which prints local variables and so could show a password."""
        self._give_up(sys.exception() or RuntimeError())
        self._close_messages_no_wait()
