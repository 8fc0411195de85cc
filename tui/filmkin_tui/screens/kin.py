"""A person's page: you two, their favourites, and their reviews. A narrow window shows one of the three at a time."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static, Tab, Tabs

from filmkin_core.replies import KinView, Offers, Reply, ReviewLine
from filmkin_tui import layout
from filmkin_tui.keys import PERSON_KEYS
from filmkin_tui.layout import BLANK, Row, line, wrapped
from filmkin_tui.screens.base import Page
from filmkin_tui.widgets.footer import KeyFooter
from filmkin_tui.widgets.sheet import Scroll, Sheet

_PANES = {"both": "You two", "favourites": "Favourites", "reviews": "Reviews"}


class KinPage(Page):
    AUTO_FOCUS = None
    BINDINGS: ClassVar = [
        Binding("tab,right", "pane(1)", "Switch", key_display="tab"),
        Binding("shift+tab,left", "pane(-1)", show=False),
        *PERSON_KEYS,
        Binding("n", "turn(1)", "Page", key_display="n/p"),
        Binding("p", "turn(-1)", show=False),
        Binding("o", "open_film", "Open film"),
    ]

    def __init__(self, reply: Reply, view: KinView) -> None:
        super().__init__()
        self.reply, self.view, self.person = reply, view, view.person
        self.reviews, self.page, self.pages = Reply(""), view.page or 1, 1
        self.unfolded: set[ReviewLine] = set()
        self.pane = "reviews" if view.page else "both"
        self.sheets = {
            "both": Sheet(self._both_rows),
            "favourites": Sheet(self._favourite_rows, classes="list"),
            "reviews": Sheet(self._review_rows),
        }

    def compose(self) -> ComposeResult:
        yield Static(self._title, id="person", classes="title", markup=False)
        tabs = Tabs(*(Tab(name, id=f"to-{pane}") for pane, name in _PANES.items()), active=f"to-{self.pane}")
        tabs.can_focus = False
        yield tabs
        with Horizontal():
            yield from (Scroll(sheet, id=pane, classes="pane") for pane, sheet in self.sheets.items())
        yield KeyFooter()

    def on_mount(self) -> None:
        self._show_pane(self.pane)
        self.app.spawn(self._fetch_reviews(self.page))

    async def reload(self) -> None:
        """The films keep their places and numbers."""
        context = self.app.conversation.context
        self.reply = self.reply.with_records(context.records)
        self.person = replace(self.person, stance=context.stances.get(self.person.id))
        self.query_one("#person", Static).update(self._title)
        for sheet in self.sheets.values():
            sheet.show(sheet.drawing, sheet.cursor)

    async def _fetch_reviews(self, page: int) -> None:
        self.page = page
        reply = await self.app.call(self.app.conversation.reviews_by, self.person.id, page)
        if page == self.page and self.is_attached:
            self.reviews = reply
            if isinstance(reply.view, KinView):
                self.page, self.pages = reply.view.page or 1, reply.view.pages
            self.sheets["reviews"].show(self._review_rows)
            self.query_one("#reviews").scroll_home(animate=False)

    @property
    def _title(self) -> str:
        return line(" · ".join(filter(None, [self.person.name, self.person.stance]))).plain

    def _both_rows(self, width: int) -> list[Row]:
        width = min(width, layout.WIDEST_PANE)
        rows = [row for note in self.reply.notes for row in wrapped(line(note), width)]
        return rows + [row for block in self.reply.blocks for row in layout.block_rows(block, width)]

    def _favourite_rows(self, width: int) -> list[Row]:
        title = wrapped(line((self.view.favourites, "heading")), width)
        return [
            *title,
            *layout.film_rows(self.reply.films, width),
            *layout.block_rows(Offers("", self.reply.offers), width),
        ]

    def _review_rows(self, width: int) -> list[Row]:
        rows = [*wrapped(line((self.reviews.message, "heading")), width), BLANK]
        return rows + layout.foldable_review_rows(self.reviews.review_lines, self.unfolded, width)

    def _show_pane(self, pane: str) -> None:
        self.pane = pane
        for each in _PANES:
            self.query_one(f"#{each}").set_class(each == pane, "shown")
        self.query_one(Tabs).active = f"to-{pane}"
        self.set_focus(self.sheets[pane], scroll_visible=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "open_film":
            return isinstance(self.sheets[self.pane].target, ReviewLine)
        return action != "turn" or self.pane == "reviews"

    def action_pane(self, step: int) -> None:
        panes = list(_PANES)
        self._show_pane(panes[(panes.index(self.pane) + step) % len(panes)])

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        if event.tab.id == event.tabs.active != f"to-{self.pane}":
            self._show_pane(event.tabs.active.removeprefix("to-"))

    def action_person(self, command: str) -> None:
        self.person_key(self.person, command)

    def action_turn(self, step: int) -> None:
        if 1 <= self.page + step <= self.pages:
            self.app.spawn(self._fetch_reviews(self.page + step))

    def action_open_film(self) -> None:
        if isinstance(review := self.sheets["reviews"].target, ReviewLine):
            self.app.action_say(f"/film #{review.film}")

    def on_sheet_chosen(self, event: Sheet.Chosen) -> None:
        if isinstance(event.target, ReviewLine):
            event.stop()
            self.unfolded ^= {replace(event.target, revealed=False)}
            self.sheets["reviews"].show(self._review_rows, self.sheets["reviews"].cursor)
