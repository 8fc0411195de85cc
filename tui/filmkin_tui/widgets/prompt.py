"""The line that the user types in, with its history and its popup of completions."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.message import Message
from textual.widgets import Input

from filmkin_core.replies import Offer
from filmkin_tui.layout import Row, line, spread
from filmkin_tui.widgets.sheet import Scroll, Sheet

_INVITATION = "Ask for a film, or / for commands"


class PromptInput(Input):
    def watch_has_focus(self, focused: bool) -> None:
        super().watch_has_focus(focused)
        self.placeholder = _INVITATION if focused else "Keys now act on the chosen film. Esc to type again."

    def on_key(self, event: events.Key) -> None:
        """Takes Enter at once. As a binding it would queue behind the keys typed after it, and swallow them."""
        if event.key == "enter":
            event.stop()
            self.query_ancestor(Prompt).submit()

    def _on_paste(self, event: events.Paste) -> None:
        event.text = " ".join(event.text.splitlines())  # Input, which handles it next, would keep only the first line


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
        self.input = PromptInput(placeholder=_INVITATION, select_on_focus=False)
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

    def remember(self, text: str) -> None:
        if self.history[-1:] != [text]:
            self.history.append(text)

    def forget(self, texts: Collection[str]) -> None:
        if texts:
            self.history, self._back = [text for text in self.history if text not in texts], 0

    def fill(self, text: str) -> None:
        """Sets the text without asking for completions."""
        with self.input.prevent(Input.Changed):
            self.input.value = text
        self.input.cursor_position = len(text)
        self.offer(text, [])

    def offer(self, text: str, offers: list[Offer]) -> None:
        """Shows the completions of `text`, unless typing has moved on. Only a command is chosen beforehand."""
        if text != self.input.value:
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
            name = line((offer.message.strip(), "link"), (f" {offer.arguments}", "muted"))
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
            self._draft = self._draft if self._back else self.input.value
            self._back -= step
            self.fill(self.history[-self._back] if self._back else self._draft)

    def action_complete(self) -> None:
        if self._offered_for == self.input.value:
            chosen = self._offers[self.popup.cursor or 0]
            self.fill(chosen.message.rstrip() + " " if chosen.arguments else chosen.message)

    def action_close(self) -> None:
        self.offer(self.input.value, [])

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if event.value == self.input.value:
            self.post_message(self.Typed(event.value))

    def submit(self) -> None:
        text = self.input.value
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
