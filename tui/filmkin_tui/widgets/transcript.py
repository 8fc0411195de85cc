"""The messages so far."""

from functools import partial

from filmkin_core.replies import Reply
from filmkin_tui.layout import line, reply_rows, wrapped
from filmkin_tui.widgets.sheet import Scroll, Sheet

_KEPT = 60  # older messages are dropped, so that the thousandth costs what the sixtieth does
_ECHOED = 400  # characters


class Transcript(Scroll):
    def __init__(self) -> None:
        super().__init__()
        self.latest: Sheet | None = None  # the last reply
        self._rested_at = 0.0  # where following last left the view

    def echo(self, message: str) -> None:
        """What the user sent, after which the reply is always followed."""
        shown = message[:_ECHOED] + "…" * (len(message) > _ECHOED)
        sheet = Sheet(lambda width: wrapped(line((shown, "title")), width, line(("› ", "stars"))), classes="echo")
        sheet.can_focus = False
        self.mount(sheet)
        self._rested_at = self.scroll_y

    async def answer(self, reply: Reply) -> None:
        """Follows only if the reader is at the bottom, or has not moved since the last message."""
        follow = self.scroll_y >= self.max_scroll_y or self.scroll_y == self._rested_at
        if self.latest:
            self.latest.can_focus = self.latest.has_focus
        self.latest = Sheet(partial(reply_rows, reply), classes="reply list")
        await self._add(self.latest, follow)

    async def clear(self) -> None:
        self.latest = None
        await self.remove_children()

    async def _add(self, sheet: Sheet, follow: bool) -> None:
        if (follow and len(self.children) >= _KEPT) or len(self.children) >= 2 * _KEPT:
            self.remove_children(list(self.children[: -_KEPT // 2]))
        await self.mount(sheet)
        if follow:
            self.call_after_refresh(self._follow, sheet)

    def _follow(self, sheet: Sheet) -> None:
        """Goes to the bottom, but not past the start of a tall reply."""
        self.scroll_to(y=min(self.max_scroll_y, max(sheet.virtual_region.y - 1, 0)), animate=False, immediate=True)
        self._rested_at = self.scroll_y
