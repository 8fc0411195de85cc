"""A film's page beside its reviews. A narrow window shows one of the two at a time."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Tab, Tabs

from filmkin_core.records import Entry
from filmkin_core.replies import REVIEW_ORDERS, FilmLine, FilmList, FilmView, Reply, ReviewLine, ReviewsView
from filmkin_tui import layout
from filmkin_tui.keys import FILM_KEYS, VIEWING_KEYS, Proposal
from filmkin_tui.layout import BLANK, Row, line, wrapped
from filmkin_tui.screens.base import Page
from filmkin_tui.widgets.footer import KeyFooter
from filmkin_tui.widgets.sheet import Scroll, Sheet


class FilmPage(Page):
    AUTO_FOCUS = None
    BINDINGS: ClassVar = [
        Binding("tab,left,right", "other_pane", "Switch", key_display="tab"),
        *(replace(key, show=key.key == "r") for key in FILM_KEYS),
        Binding("question_mark", "keys", "More keys"),
        Binding("v", "visit", "Visit kin"),
        Binding("c", "cluster", "Cluster"),
        Binding("n", "turn(1)", "Page", key_display="n/p"),
        Binding("p", "turn(-1)", show=False),
        Binding("o", "order", "Order"),
        Binding("slash", "search", "Search"),
        *VIEWING_KEYS,
        Binding("u", "undo", "Undo", show=False),
    ]

    def __init__(self, reply: Reply, view: FilmView | ReviewsView) -> None:
        super().__init__()
        self.film = view.film
        self.page = reply if isinstance(view, FilmView) else None
        self.listing = view if isinstance(view, ReviewsView) else ReviewsView(view.film, REVIEW_ORDERS[0], "", 1, 1)
        self.reviews = Reply("")
        self.unfolded: set[ReviewLine] = set()
        self.about_sheet, self.reviews_sheet = Sheet(self._about_rows), Sheet(self._review_rows)
        self.set_class(self.page is None, "reading")

    def compose(self) -> ComposeResult:
        tabs = Tabs(Tab("About", id="to-about"), Tab("Reviews", id="to-reviews"), active=self._tab)
        tabs.can_focus = False
        yield tabs
        with Horizontal():
            yield Scroll(self.about_sheet, id="about", classes="pane")
            with Vertical(id="reviews"):
                yield Input(self.listing.about, placeholder="Search these reviews", compact=True)
                yield Scroll(self.reviews_sheet, classes="pane")
        yield KeyFooter()

    def on_mount(self) -> None:
        self._read(self.has_class("reading"))
        self.app.spawn(self._fetch_reviews() if self.page else self.reload())

    async def reload(self) -> None:
        page = await self.app.call(self.app.conversation.send, f"/film #{self.film.id}")
        self.film = page.films[0] if page.films else self.film
        if self.page and self.about_sheet.cursor is not None:  # the similar films keep their places under the cursor
            kept = self.page.with_records(self.app.conversation.context.records).blocks
            similar = [block for block in kept if isinstance(block, FilmList)]
            blocks = (similar[0] if similar and isinstance(block, FilmList) else block for block in page.blocks)
            page = replace(page, blocks=tuple(blocks))
        self.page = page
        self.about_sheet.show(self._about_rows, self.about_sheet.cursor)
        await self._fetch_reviews()

    async def _fetch_reviews(self, **changes: object) -> None:
        wanted = self.listing = replace(self.listing, **changes)  # type: ignore[arg-type]
        reply = await self.app.call(
            self.app.conversation.reviews, self.film.id, wanted.order, wanted.about, wanted.page
        )
        if wanted is self.listing and self.is_attached:
            self.reviews, self.listing = reply, reply.view if isinstance(reply.view, ReviewsView) else wanted
            self.reviews_sheet.show(self._review_rows)
            self.query_one("#reviews Scroll").scroll_home(animate=False)
            self.refresh_bindings()

    def _about_rows(self, width: int) -> list[Row]:
        if self.page is None or self.page.error:
            return layout.reply_rows(self.page or Reply(""), width)
        film, width = self.film, min(width, layout.WIDEST_PANE)
        rows = wrapped(line((film.title, "title"), (f" {film.year or ''}  ", "muted"), layout.marks(film)), width)
        rows += layout.prediction_rows(film, width)
        rows += layout.cluster_rows(self.page.cluster, width, "c opens it") if self.page.cluster else []
        return rows + [row for block in self.page.blocks for row in layout.block_rows(block, width)]

    def _review_rows(self, width: int) -> list[Row]:
        rows = [*wrapped(line((self.film.label, "title"), (f" · {self.reviews.message}", "muted")), width), BLANK]
        return rows + layout.foldable_review_rows(self.reviews.review_lines, self.unfolded, width)

    @property
    def _tab(self) -> str:
        return "to-reviews" if self.has_class("reading") else "to-about"

    def _read(self, reading: bool) -> None:
        self.set_class(reading, "reading")
        self.query_one(Tabs).active = self._tab
        self.set_focus(self.reviews_sheet if reading else self.about_sheet, scroll_visible=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        reading = self.has_class("reading")
        if action == "viewing":
            return self._own_viewing is not None
        if action == "visit":
            return self._person is not None
        if action in ("turn", "order", "search"):
            return reading
        return action not in ("cluster", "keys") or not reading

    def action_other_pane(self) -> None:
        self._read(not self.has_class("reading"))

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        if event.tab.id == event.tabs.active != self._tab:
            self.action_other_pane()

    def action_film(self, action: str) -> None:
        self.film_key(self.film, action)

    def action_undo(self) -> None:
        self.propose(Proposal(f"Undo your last change to {self.film.label}", f"/undo #{self.film.id}"))

    def action_keys(self) -> None:
        self.app.action_say("/help")

    @property
    def _person(self) -> int | None:
        """Who wrote the review that is being read, or else whom the film's reason rests on."""
        if not self.has_class("reading"):
            return self.film.person
        review = self.reviews_sheet.target_in_sight
        return review.person if isinstance(review, ReviewLine) else None

    def action_visit(self) -> None:
        self.app.action_say(f"/kin @{self._person}")

    def action_cluster(self) -> None:
        self.app.action_say(f"/cluster #{self.film.id}")

    def action_turn(self, step: int) -> None:
        if 1 <= self.listing.page + step <= self.listing.pages:
            self.app.spawn(self._fetch_reviews(page=self.listing.page + step))

    def action_order(self) -> None:
        order = REVIEW_ORDERS[(REVIEW_ORDERS.index(self.listing.order) + 1) % len(REVIEW_ORDERS)]
        self.app.spawn(self._fetch_reviews(order=order, page=1))

    def action_search(self) -> None:
        self.set_focus(self.query_one(Input))

    @property
    def _own_viewing(self) -> Entry | None:
        """Among the reviews, the user's under the cursor or else their latest. Otherwise the latest viewing."""
        entries = self.film.record.entries
        if not self.has_class("reading"):
            on_another_film = isinstance(target := self.about_sheet.target, FilmLine) and target.id != self.film.id
            return entries[-1] if entries and not on_another_film else None
        targets = self.reviews_sheet.target, *self.reviews.review_lines
        reviews = (each for each in targets if isinstance(each, ReviewLine))
        return next((entries[each.own - 1] for each in reviews if each.own and each.own <= len(entries)), None)

    def action_viewing(self, action: str) -> None:
        self.viewing_key(replace(self.film, viewing=self._own_viewing), action)

    def action_back(self) -> None:
        if isinstance(self.focused, Input):
            self._read(True)
        else:
            super().action_back()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._read(True)
        self.app.spawn(self._fetch_reviews(about=event.value.strip(), page=1))

    def on_sheet_chosen(self, event: Sheet.Chosen) -> None:
        if isinstance(event.target, FilmLine) and event.target.viewing:
            event.stop()
            self.viewing_key(event.target, "edit")
        elif isinstance(event.target, ReviewLine):
            event.stop()
            self.unfolded ^= {replace(event.target, revealed=False)}
            self.reviews_sheet.show(self._review_rows, self.reviews_sheet.cursor)
