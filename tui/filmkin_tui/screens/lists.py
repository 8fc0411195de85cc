"""Choosing a list for a film, and writing its note there. Only Ctrl+S saves, as a stray key can open either."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input, Static

from filmkin_core.records import MAX_LIST_NAME
from filmkin_core.replies import FilmLine, ListPickerView, ListRow, Offer
from filmkin_core.text.words import name_key, printable
from filmkin_tui.keys import CONFIRM_KEY
from filmkin_tui.layout import Row, line, spread, wrapped
from filmkin_tui.screens.base import Page
from filmkin_tui.widgets.footer import KeyFooter
from filmkin_tui.widgets.sheet import Scroll, Sheet
from filmkin_tui.widgets.text_box import TextBox


class ListPicker(Page):
    """Typing narrows the lists, or names a new one."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar = [
        Binding(CONFIRM_KEY, "confirm", "Confirm"),
        Binding("up", "step(-1)", "Choose", key_display="↑ ↓", priority=True),
        Binding("down", "step(1)", show=False, priority=True),
    ]

    def __init__(self, view: ListPickerView) -> None:
        super().__init__()
        self.view = view
        self.sheet = Sheet()
        self.sheet.can_focus = False

    def compose(self) -> ComposeResult:
        yield Static(f"Lists for {self.view.label}", classes="title", markup=False)
        yield Input(placeholder="Type to find a list, or to name a new one", max_length=MAX_LIST_NAME)
        yield Scroll(self.sheet, classes="pane")
        yield KeyFooter()

    def on_mount(self) -> None:
        self.app.clear_notifications()  # which would cover the title
        self._narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(" ".join(printable(event.value).split()))

    def on_input_submitted(self) -> None:
        self.app.notify("Ctrl+S confirms, and Esc goes back.")

    def _narrow(self, typed: str) -> None:
        choices = [each for each in self.view.choices if name_key(typed) in name_key(each.name)]
        choices.sort(key=lambda each: each.name.casefold() != typed.casefold())
        offers = [(each.name, Offer(each.command, "Take off" if each.has_film else "Add to")) for each in choices]
        if typed and all(each.name.casefold() != typed.casefold() for each in choices):
            offers.append((typed, Offer(f'/list "{typed}" new #{self.view.film}', "Make the list")))

        def rows(width: int) -> list[Row]:
            shown = [spread(line((f"{x.hint} ", "muted"), (name, "title")), line(), width, x) for name, x in offers]
            return shown or wrapped(line(("You have no lists yet. Type a name for the first.", "muted")), width)

        self.sheet.show(rows, 0)

    def action_step(self, step: int) -> None:
        if choices := len(self.sheet.targets):
            self.sheet.point(((self.sheet.cursor or 0) + step) % choices)

    def action_confirm(self) -> None:
        if isinstance(offer := self.sheet.target, Offer):
            self._send(offer)

    def on_sheet_chosen(self, event: Sheet.Chosen) -> None:
        event.stop()
        if isinstance(event.target, Offer):
            self._send(event.target)

    def _send(self, offer: Offer) -> None:
        self.action_back()
        self.app.action_say(offer.message)


class NoteEditor(Page):
    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar = [Binding(CONFIRM_KEY, "save", "Save")]

    def __init__(self, film: FilmLine, row: ListRow) -> None:
        super().__init__()
        self.film, self.row = film, row
        self._may_drop = row.note  # the text that Esc leaves without a warning
        self.box = TextBox(row.note, placeholder="Only you can read it.", highlight_cursor_line=False)

    def compose(self) -> ComposeResult:
        yield Static(f"Note on {self.film.label}", classes="title", markup=False)
        yield self.box
        yield KeyFooter()

    def on_mount(self) -> None:
        self.app.clear_notifications()  # which would cover the title
        self.box.move_cursor(self.box.document.end)

    def action_back(self) -> None:
        if self.box.text.strip() == self._may_drop.strip():
            super().action_back()
        else:
            self._may_drop = self.box.text
            self.app.notify("Ctrl+S saves this note, and Esc again drops it.")

    def action_save(self) -> None:
        super().action_back()
        self.app.action_say(f"{self.row.command} note #{self.film.id}: {self.box.text}")
