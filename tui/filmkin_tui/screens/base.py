"""What every screen shares."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from filmkin_core.replies import Reply
from filmkin_tui.layout import reply_rows
from filmkin_tui.widgets.footer import KeyFooter
from filmkin_tui.widgets.sheet import Scroll, Sheet
from filmkin_tui.window import BaseWindow


class FilmkinScreen(Screen[None]):
    app: BaseWindow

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

    def compose(self) -> ComposeResult:
        yield Scroll(Sheet(partial(reply_rows, self.reply)), classes="pane")
        yield KeyFooter()
