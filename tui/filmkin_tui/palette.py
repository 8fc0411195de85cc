"""Offers the table of commands in Textual's command palette."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

if TYPE_CHECKING:
    from filmkin_tui.app import Filmkin


class Commands(Provider):
    def _commands(self) -> Iterator[tuple[str, Callable[[], None]]]:
        app = cast("Filmkin", self.app)
        for offer in app.conversation.complete("/") if app.ready.is_set() else ():
            yield f"{offer.message.strip()}  {offer.hint}", partial(app.take, offer)

    async def discover(self) -> Hits:
        for text, run in self._commands():
            yield DiscoveryHit(Content(text), run)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for text, run in self._commands():
            if score := matcher.match(text):
                yield Hit(score, matcher.highlight(text), run)
