"""Choosing half stars by key or mouse."""

from typing import ClassVar

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget


class StarPicker(Widget, can_focus=True):
    BINDINGS: ClassVar = [
        Binding("left,minus", "nudge(-0.5)", "Half", key_display="←→"),
        Binding("right,plus", "nudge(0.5)", show=False),
        Binding("1", "set(1)", "Stars", key_display="1-5"),
        *(Binding(stars, f"set({stars})", show=False) for stars in "2345"),
        Binding("0,backspace", "set(0)", show=False),
    ]
    rating: reactive[float | None] = reactive(None)

    def __init__(self, rating: float | None) -> None:
        super().__init__()
        self.set_reactive(StarPicker.rating, rating)

    def render(self) -> Content:
        halves = round((self.rating or 0) * 2)
        stars = ("★ " * (halves // 2) + "½ " * (halves % 2), "$text-accent")
        label = f"{self.rating:.2g}" if self.rating else "no stars"
        return Content.assemble(stars, ("☆ " * ((10 - halves) // 2), "$foreground 65%"), label)

    def action_set(self, rating: float) -> None:
        self.rating = min(rating, 5) if rating > 0 else None

    def action_nudge(self, step: float) -> None:
        self.action_set(round((self.rating or 0) * 2) / 2 + step)

    def on_click(self, event: events.Click) -> None:
        """A click gives that star, and a second click half of it."""
        if (offset := event.get_content_offset(self)) is not None and offset.x < 10:
            star = offset.x // 2 + 1
            self.action_set(star - 0.5 if self.rating == star else star)
