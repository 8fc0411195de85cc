"""The messages so far."""

from collections.abc import Mapping
from functools import partial

from filmkin_core.records import Record, Stance
from filmkin_core.replies import ClusterLine, FilmLine, Offers, PersonList, Reply
from filmkin_tui.layout import Row, line, reply_rows, wrapped
from filmkin_tui.widgets.sheet import Scroll, Sheet

CLUSTER_KEY = "ctrl+o"
_KEPT = 60  # older messages are dropped, so that the thousandth costs what the sixtieth does
_ECHOED = 5000  # characters; only a review can have more
_ROWS_OF_QUESTION = 2  # that stay in sight above a tall reply


class Transcript(Scroll):
    def __init__(self) -> None:
        super().__init__()
        self.latest: Sheet | None = None  # the last reply
        self._listing: tuple[Sheet, Reply] | None = None  # the last with something to choose, which Tab goes to
        self._clustered: tuple[Sheet, Reply] | None = None  # the last with a cluster, which CLUSTER_KEY opens
        self._rested_at: float | None = 0  # where following last left the view; None while the reader is elsewhere

    @property
    def cluster(self) -> ClusterLine | None:
        return self._clustered[1].cluster if self._clustered else None

    def echo(self, message: str) -> None:
        """What the user sent, after which the reply is always followed."""
        shown = f"{message[:_ECHOED]}…" if len(message) > _ECHOED else message
        sheet = Sheet(lambda width: wrapped(line((shown, "title")), width, line(("› ", "stars"))), classes="echo")
        sheet.can_focus = False
        self.mount(sheet)
        self._rested_at = self.scroll_y

    async def answer(self, reply: Reply) -> None:
        """Follows only if the reader is at the bottom, or has not moved since the last message."""
        follow = self.scroll_y in (self.max_scroll_y, self._rested_at) and not self.has_focus_within
        self._rested_at = self.scroll_y if follow else None
        if len(self.children) >= (_KEPT if follow else 2 * _KEPT):
            self.remove_children(list(self.children[: -_KEPT * 3 // 4]))
        self.latest = Sheet(partial(self._rows, reply), classes="reply list")
        self.latest.can_focus = False
        if reply.cluster:
            earlier, self._clustered = self._clustered, (self.latest, reply)
            if earlier:
                earlier[0].show(earlier[0].drawing, earlier[0].cursor)
            self.screen.refresh_bindings()
        has_offers = reply.offers or any(isinstance(each, Offers | PersonList) for each in (reply.lead, *reply.blocks))
        is_in_a_list = self._listing and self._listing[0].cursor is not None  # whose rows must stay up to date
        if (has_offers and not is_in_a_list) or (reply.films and (has_offers or not reply.blocks)):
            if self._listing:
                self._listing[0].can_focus = self._listing[0].has_focus
            self._listing, self.latest.can_focus = (self.latest, reply), True
        await self.mount(self.latest)
        self.call_after_refresh(self._follow)

    def show_marks(self, records: Mapping[int, Record], stances: Mapping[int, Stance]) -> None:
        """Brings the stars and flags beside the films and people of the last list up to date."""
        if self._listing:
            sheet, reply = self._listing
            if (marked := reply.with_records(records).with_stances(stances)) != reply:
                self._listing = sheet, marked
                sheet.show(partial(self._rows, marked), sheet.cursor)

    def revise(self, reply: Reply) -> bool:
        """Shows a changed list in the place of the one that the cursor is in, if it is in one."""
        if not self._listing or self.screen.focused is not (sheet := self._listing[0]):
            return False
        film, ids = sheet.target, [each.id for each in reply.films]
        cursor = min(sheet.cursor or 0, len(ids) - 1)
        if isinstance(film, FilmLine) and film.id in ids:
            cursor = ids.index(film.id)
        self._listing = sheet, reply
        sheet.show(partial(self._rows, reply))
        sheet.point(max(cursor, 0))
        return True

    async def clear(self) -> None:
        self.latest = self._listing = self._clustered = None
        self.screen.refresh_bindings()
        await self.remove_children()

    def _rows(self, reply: Reply, width: int) -> list[Row]:
        return reply_rows(reply, width, CLUSTER_KEY if reply.cluster is self.cluster else "")

    def watch_virtual_size(self) -> None:
        self.call_next(self._follow)

    def on_resize(self) -> None:
        self.call_next(self._follow)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if old_value == self._rested_at and new_value == self.max_scroll_y:  # as when a resize shortens the text
            self._rested_at = new_value

    def _follow(self) -> None:
        """Goes to the bottom, but not past the question of a tall reply."""
        if self.latest and self._rested_at is not None and self.scroll_y == min(self._rested_at, self.max_scroll_y):
            question = self.virtual_size.height - len(self.latest.rows) - _ROWS_OF_QUESTION
            self.scroll_to(y=min(self.max_scroll_y, question), animate=False, immediate=True)
            self._rested_at = self.scroll_y
