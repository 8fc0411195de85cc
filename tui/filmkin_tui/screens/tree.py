"""Walking the cluster tree: neighbours on the left, the chosen one's films on the right."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static

from filmkin_core.replies import ClusterLine, Offer, Reply, TreeView
from filmkin_tui import layout
from filmkin_tui.layout import Row, line, wrapped
from filmkin_tui.screens.base import Page
from filmkin_tui.widgets.footer import KeyFooter
from filmkin_tui.widgets.sheet import Scroll, Sheet


class Branches(Sheet, inherit_bindings=False):
    BINDINGS: ClassVar = [
        Binding("up,k", "screen.next_door(-1)", "Next door", key_display="↑↓"),
        Binding("down,j", "screen.next_door(1)", show=False),
        Binding("right,enter", "screen.narrower", "Narrower", key_display="→"),
    ]
    keeps_cursor = True


class TreePage(Page):
    AUTO_FOCUS = None
    BINDINGS: ClassVar = [
        Binding("left", "wider", "Wider"),
        Binding("tab", "app.focus_next", "Films/Tree"),
        Binding("f", "filter", "Filter"),
    ]

    def __init__(self, reply: Reply, view: TreeView) -> None:
        super().__init__()
        self.reply, self.view = reply, view
        self.wanted = view.node
        self.branches, self.films = Branches(), Sheet(classes="list")

    def compose(self) -> ComposeResult:
        yield Static(id="path", classes="title", markup=False)
        with Horizontal():
            yield Scroll(self.branches, id="branches", classes="pane")
            yield Scroll(self.films, id="films", classes="pane")
        yield KeyFooter()

    def on_mount(self) -> None:
        self._draw()
        self.set_focus(self.branches if self.view.narrower else self.films, scroll_visible=False)
        if not self.view.wider:
            self.action_narrower()

    async def reload(self) -> None:
        if self.films.cursor is None:
            await self._fetch()
        else:  # the films keep their places under the cursor
            self.reply = self.reply.with_records(self.app.conversation.context.records)
            self.films.show(self._film_rows, self.films.cursor)

    async def _fetch(self) -> None:
        node = self.wanted
        reply = await self.app.call(self.app.conversation.send, f"/clusters {node}")
        if node == self.wanted and isinstance(reply.view, TreeView) and self.is_attached:
            if node != self.view.node:
                self.films.cursor = None
                self.query_one("#films").scroll_home(animate=False)
            self.reply, self.view = reply, reply.view
            self._draw()

    def _draw(self) -> None:
        self.query_one("#path", Static).update(" › ".join(["Clusters", *(each.name for each in self.view.wider[1:])]))
        self.branches.show(self._branch_rows, self._place(self.view.node))
        self.films.show(self._film_rows, self.films.cursor)
        self.call_after_refresh(self.branches.point, self.branches.cursor)

    def _branch_rows(self, width: int) -> list[Row]:
        names = ((each, line(each.name, (f" {each.size:,}", "muted"))) for each in self.view.next_door)
        return [row for each, name in names for row in wrapped(name, width, line(("• ", "muted")), each)]

    def _film_rows(self, width: int) -> list[Row]:
        further = f" · → {len(self.view.narrower)} narrower" if self.view.narrower else ""
        title = line((self.reply.message, "heading"), (further, "muted"))
        return [*wrapped(title, width), *layout.film_rows(self.reply.films, width)]

    def _place(self, node: int) -> int:
        return next((place for place, each in enumerate(self.view.next_door) if each.node == node), 0)

    def _go(self, node: int) -> None:
        self.wanted = node
        self.set_focus(self.branches, scroll_visible=False)
        self.app.spawn(self._fetch())

    def action_next_door(self, step: int) -> None:
        place = (self._place(self.wanted) + step) % len(self.view.next_door)
        self.branches.point(place)
        self._go(self.view.next_door[place].node)

    def action_narrower(self) -> None:
        if self.view.narrower:
            self._go(self.view.narrower[0].node)
        else:
            self.set_focus(self.films, scroll_visible=False)

    def action_filter(self) -> None:
        self.app.take(Offer(f"/clusters {self.view.node} only "))

    def action_wider(self) -> None:
        if self.films.has_focus:
            self.set_focus(self.branches, scroll_visible=False)
        elif len(self.view.wider) > 1:
            self._go(self.view.wider[-1].node)

    def on_sheet_chosen(self, event: Sheet.Chosen) -> None:
        if isinstance(event.target, ClusterLine):
            event.stop()
            if event.target.node == self.view.node:
                self.action_narrower()
            else:
                self._go(event.target.node)
