"""The offer of a real library, which follows registering."""

import asyncio
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.events import Key, ScreenResume
from textual.widgets import Button, Static

from filmkin_core.sources.fetching.choosing import chosen, unfinished
from filmkin_core.sources.fetching.data_sets import BUNDLES, PublicDataSet, download_size
from filmkin_core.store.database import Database
from filmkin_core.store.editions import has_data_set
from filmkin_tui.screens.base import Page
from filmkin_tui.widgets.footer import KeyFooter

# Seconds without typing around a yes. Sooner, it was meant for the screen before, or starts a question such as "2001".
PAUSE, _PAUSE_AFTER = 0.5, 0.25
_KEYS = {"1": "quick", "2": "full"}

Bundles = dict[str, list[PublicDataSet]]


def bundles_on_offer(db: Database) -> Bundles:
    """None if the library is real already, or on its way."""
    return {} if has_data_set(db) or unfinished(db) else {name: chosen(db, [name]) for name in BUNDLES}


class LibraryOffer(Page):
    DEFAULT_CLASSES = "form"
    AUTO_FOCUS = "#later"
    BINDINGS: ClassVar = [
        *(Binding(key, f"accept('{name}')", name.title()) for key, name in _KEYS.items()),
        Binding("3", "back", show=False),
        Binding("escape", "back", "Not now"),
    ]

    def __init__(self, bundles: Bundles) -> None:
        super().__init__()
        self.bundles = bundles
        self._quiet_since = float("inf")
        self._deliberate = False

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="card", can_focus=False) as card:
            card.border_title = "Download a real library?"
            yield Static("Filmkin comes with few films, and only model-written reviews.")
            listed: list[PublicDataSet] = []
            for key, name in _KEYS.items():
                with VerticalGroup(classes="choice"):
                    with HorizontalGroup():
                        yield Button(f"{key} {name.title()}", id=name, compact=True)
                        yield Static(f"[b]{download_size(self.bundles[name])}[/]: {BUNDLES[name].gives}")
                    for each in self.bundles[name]:
                        if each not in listed:
                            with HorizontalGroup(classes="hint"):
                                yield Static(each.name, classes="name")
                                yield Static(each.terms, markup=False)
                listed += self.bundles[name]
            with HorizontalGroup(classes="choice"):
                yield Button("3 Not now", id="later", compact=True, action="screen.back")
                yield Static("/fetch offers them again. You can chat during a download.")
        yield KeyFooter()

    def on_screen_resume(self, event: ScreenResume) -> None:
        self._quiet_since = event.time

    def on_key(self, event: Key) -> None:
        """Runs before the key's binding. Moving to a button is no typing, so Enter may follow at once."""
        self._deliberate = event.time - self._quiet_since >= PAUSE
        if event.is_printable:
            self._quiet_since = max(self._quiet_since, event.time)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self._deliberate = event.time - self._quiet_since >= PAUSE
        if event.button.id in BUNDLES:
            self.action_accept(event.button.id)

    def action_accept(self, name: str) -> None:
        if self._deliberate:
            self.app.spawn(self._accept(name, self._quiet_since))

    async def _accept(self, name: str, last_typed: float) -> None:
        await asyncio.sleep(_PAUSE_AFTER)
        if self._quiet_since == last_typed and self.is_active:
            self.action_back()
            await self.app.say(f"/fetch {name} yes")
