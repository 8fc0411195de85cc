"""What every screen shares."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from filmkin_core.replies import Reply
from filmkin_tui.keys import KeyScreen
from filmkin_tui.layout import reply_rows
from filmkin_tui.widgets.footer import KeyFooter
from filmkin_tui.widgets.sheet import Scroll, Sheet
from filmkin_tui.window import MIN_HEIGHT, MIN_WIDTH


class FilmkinScreen(KeyScreen):
    def on_mount(self) -> None:
        """The notice lies over the screen, so that all beneath it stays as it is."""
        self.mount(Static(f"The window is too small. Filmkin needs {MIN_WIDTH}x{MIN_HEIGHT}.", id="too-small"))

    def on_resize(self) -> None:
        self.set_class(self.app.is_too_small, "too-small")

    async def reload(self) -> None:
        """Catches up after the user's records or the model have changed."""


class Page(FilmkinScreen):
    """A screen on top of the chat."""

    BINDINGS: ClassVar = [Binding("escape", "back", "Back")]

    def on_mount(self) -> None:
        self._parts = [self, *self.query("*")]

    def on_unmount(self) -> None:
        for part in self._parts:
            part.refresh()  # as in Sheet

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()


class ReplyPage(Page):
    """One reply that fills the screen, such as help."""

    def __init__(self, reply: Reply) -> None:
        super().__init__()
        self.reply = reply
        self.sheet = Sheet(partial(reply_rows, reply))

    def compose(self) -> ComposeResult:
        yield Scroll(self.sheet, classes="pane")
        yield KeyFooter()

    async def reload(self) -> None:
        context = self.app.conversation.context
        self.reply = self.reply.with_records(context.records).with_stances(context.stances)
        self.sheet.show(partial(reply_rows, self.reply), self.sheet.cursor)
