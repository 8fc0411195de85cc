"""Rating famous films, one key each."""

import asyncio
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Button, Static

from filmkin_core.replies import QuizView
from filmkin_tui.screens.base import Page
from filmkin_tui.widgets.footer import KeyFooter

_ENOUGH = 10  # ratings


class Quiz(Page):
    DEFAULT_CLASSES = "form"
    AUTO_FOCUS = None
    BINDINGS: ClassVar = [
        Binding("1", "answer('1')", "Stars", key_display="1-5"),
        *(Binding(stars, f"answer('{stars}')", show=False) for stars in "2345"),
        Binding("space,n,0", "answer('skip')", "Not seen", key_display="space"),
        Binding("backspace", "answer('back')", "Previous"),
        Binding("escape", "back", "Done"),
    ]

    def __init__(self, view: QuizView) -> None:
        super().__init__()
        self.view = view
        self.rated_before = view.rated
        self._answering = asyncio.Lock()

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="card") as card:
            card.border_title = "What did you think of…"
            yield Static(id="film", markup=False)
            yield Static(id="facts", classes="hint", markup=False)
            with HorizontalGroup():
                for label, answer in [*((f"{n} ★", n) for n in "12345"), ("Not seen", "skip")]:
                    button = Button(label, compact=True, action=f"screen.answer('{answer}')")
                    button.can_focus = False
                    yield button
            yield Static(id="tally", classes="hint")
        yield KeyFooter()

    def on_mount(self) -> None:
        self._draw()

    def _draw(self) -> None:
        advice = "Esc shows your picks." if self.view.rated >= _ENOUGH else f"About {_ENOUGH} make a good start."
        self.query_one("#film", Static).update(self.view.film.label)
        self.query_one("#facts", Static).update(self.view.facts)
        self.query_one("#tally", Static).update(f"{self.view.rated} rated. {advice}")

    def action_answer(self, answer: str) -> None:
        if not self._answering.locked():  # a key pressed before the next film shows would rate it unseen
            self.app.spawn(self._answer(answer))

    async def _answer(self, answer: str) -> None:
        async with self._answering:
            reply = await self.app.call(self.app.conversation.send, f"/quiz {answer}")
        if not isinstance(reply.view, QuizView):
            super().action_back()
            await self.app.present(reply)
        elif self.is_active:
            self.view = reply.view
            self._draw()

    def action_back(self) -> None:
        super().action_back()
        if self.view.rated != self.rated_before or self._answering.locked():
            self.app.action_say("/foryou")
