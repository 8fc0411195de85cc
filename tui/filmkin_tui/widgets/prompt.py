"""The box that the user types in, with its history and its popup of completions."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.message import Message
from textual.widgets import TextArea

from filmkin_core.replies import Offer
from filmkin_tui.layout import Row, line, spread
from filmkin_tui.widgets.sheet import Scroll, Sheet
from filmkin_tui.widgets.text_box import TextBox

_INVITATION = "Ask for a film, or / for commands"
_LINE_BREAK_KEYS = ("ctrl+j", "shift+enter")  # only some terminals tell the second from Enter
_COUNTED_FROM = 400  # characters
_LONGEST_TITLE = 100  # characters
_REVIEWING = re.compile(r"/(review|edit) +\S.*", re.IGNORECASE)


class PromptInput(TextBox):
    """Grows with its text, up to a few rows."""

    def __init__(self) -> None:
        super().__init__(placeholder=_INVITATION, highlight_cursor_line=False)
        self.match_cursor_bracket = False

    def watch_has_focus(self, focused: bool) -> None:
        super().watch_has_focus(focused)
        self.placeholder = _INVITATION if focused else "Keys now act on the chosen line. Esc to type again."

    def on_key(self, event: events.Key) -> None:
        """Takes these keys at once. As bindings they would queue behind the keys typed after them."""
        if event.key == "enter":
            self.query_ancestor(Prompt).submit()
        elif event.key in _LINE_BREAK_KEYS:
            self.replace("\n", *self.selection, maintain_selection_offset=False)
        else:
            return
        event.stop()
        event.prevent_default()

    def to_insert(self, pasted: str) -> str:
        """A review that is pasted after its command starts a new line, which shows where the title ends."""
        pasted = pasted.rstrip("\n")
        is_prose = "\n" in pasted or len(pasted) > _LONGEST_TITLE
        if is_prose and self.cursor_at_end_of_text and self.selection.is_empty and _REVIEWING.fullmatch(self.text):
            return "\n" + pasted.lstrip("\n")
        return pasted

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leaves ↑ and ↓ to the prompt where there is no row to go to, and Ctrl+Y to the chat."""
        if action in ("cursor_up", "cursor_down"):
            at_edge = (
                self.navigator.is_first_wrapped_line if action == "cursor_up" else self.navigator.is_last_wrapped_line
            )
            return not (at_edge(self.cursor_location) or self.query_ancestor(Prompt).is_choosing)
        return action != "redo"

    def show_length(self) -> None:
        length = len(self.text)
        self.border_subtitle = f"{length:,} characters" if length >= _COUNTED_FROM else ""


class Prompt(VerticalGroup):
    BINDINGS: ClassVar = [
        Binding("up", "step(-1)", show=False),
        Binding("down", "step(1)", show=False),
        Binding("tab", "complete", "Complete"),
        Binding("escape", "close", "Close", show=False),
    ]

    @dataclass
    class Sent(Message):
        text: str

    @dataclass
    class Typed(Message):
        text: str

    def __init__(self) -> None:
        super().__init__()
        self.input = PromptInput()
        self.popup = Sheet()
        self.popup.can_focus = False
        self.history: list[str] = []
        self._back = 0  # how far back in the history the input is
        self._draft = ""
        self._offers: list[Offer] = []
        self._offered_for = ""

    def compose(self) -> ComposeResult:
        yield Scroll(self.popup, id="popup")
        yield self.input

    @property
    def is_choosing(self) -> bool:
        """Among completions, or among earlier messages until the cursor is moved into one."""
        recalled = self._back > 0 and self.input.text == self.history[-self._back]
        return bool(self._offers) or (recalled and self.input.cursor_at_end_of_text)

    def remember(self, text: str) -> None:
        if self.history[-1:] != [text]:
            self.history.append(text)

    def forget(self, texts: Collection[str]) -> None:
        if texts:
            self.history, self._back = [text for text in self.history if text not in texts], 0

    def fill(self, text: str) -> None:
        """Sets the text without asking for completions."""
        with self.input.prevent(TextArea.Changed):
            self.input.text = text
        self.input.move_cursor(self.input.document.end)
        self.input.show_length()
        self.offer(text, [])

    def offer(self, text: str, offers: list[Offer]) -> None:
        """Shows the completions of `text`, unless typing has moved on. Only a command is chosen beforehand."""
        if text != self.input.text:
            return
        offers = [each for each in offers if each.hint or each.message.casefold().strip() != text.casefold().strip()]
        self._offered_for = text
        if offers or self._offers:
            self._offers = offers
            self.popup.show(self._popup_rows, 0 if offers and offers[0].hint else None)
            self.query_one("#popup").set_class(bool(offers), "open")
            self.query_one("#popup").scroll_home(animate=False)
            self.refresh_bindings()

    def _popup_rows(self, width: int) -> list[Row]:
        rows = []
        for offer in self._offers:
            message = offer.message.strip()
            ending = message if len(message) < width else f"…{message[3 - width :]}"
            name = line((ending, "link"), (f" {offer.arguments}", "muted"))
            if offer.hint:
                name.truncate(min(30, width // 2), overflow="ellipsis", pad=True)
            rows.append(spread(name + line((f" {offer.hint}", "")), line(), width, offer))
        return rows

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._offers) if action in ("complete", "close") else True

    def action_step(self, step: int) -> None:
        if self._offers and (self.popup.cursor is not None or step > 0):
            self.popup.point(((-1 if self.popup.cursor is None else self.popup.cursor) + step) % len(self._offers))
        elif 0 <= self._back - step <= len(self.history):
            self._draft = self._draft if self._back else self.input.text
            self._back -= step
            self.fill(self.history[-self._back] if self._back else self._draft)

    def action_complete(self) -> None:
        if self._offered_for == self.input.text:
            chosen = self._offers[self.popup.cursor or 0]
            self.fill(chosen.message.rstrip() + " " if chosen.arguments else chosen.message)

    def action_close(self) -> None:
        self.offer(self.input.text, [])

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        event.stop()
        self.input.show_length()
        self.post_message(self.Typed(self.input.text))

    def submit(self) -> None:
        text = self.input.text
        chosen = self.popup.target if self._offered_for == text else None
        if not isinstance(chosen, Offer) or (chosen.hint and chosen.message.strip() == text):
            self._take(Offer(text.strip()))
        elif chosen.hint and len(self._offers) > 1 and not self.popup.cursor:  # merely the first of several commands
            self.action_complete()
        else:
            self._take(chosen)

    def on_sheet_chosen(self, event: Sheet.Chosen) -> None:
        event.stop()
        if isinstance(event.target, Offer):
            self._take(event.target)

    def _take(self, offer: Offer) -> None:
        self._back = 0
        if offer.message.endswith(" "):
            self.fill(offer.message)
        else:
            self.fill("")
            self.post_message(self.Sent(offer.message))
