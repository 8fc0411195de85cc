"""The one widget that shows replies: rows of text, some of which can be chosen by key or mouse."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content, Span
from textual.geometry import Region, Size
from textual.message import Message
from textual.widget import Widget

from filmkin_core.replies import FilmLine, PersonLine, ReviewLine
from filmkin_tui.keys import FILM_KEYS, LIST_ROW_KEYS, PERSON_KEYS, VIEWING_KEYS, KeyScreen
from filmkin_tui.layout import Row, Target

Drawing = Callable[[int], list[Row]]  # takes a width

_STYLES = {
    "title": "bold",
    "heading": "bold $text-secondary",
    "muted": "$foreground 65%",
    "stars": "$text-accent",
    "bar": "$secondary",
    "link": "$text-primary",
    "quote": "italic",
    "up": "$text-success",
    "down": "$text-error",
    "error": "$text-error",
}


class Scroll(VerticalScroll, can_focus=False, inherit_bindings=False):
    """Holds sheets, which take the focus in its place."""

    BINDINGS: ClassVar = [
        Binding("pageup", "page_up", show=False),
        Binding("pagedown,space", "page_down", show=False),
        Binding("home", "scroll_home", show=False),
        Binding("end", "scroll_end", show=False),
    ]


class Sheet(Widget, can_focus=True):
    FOCUS_ON_CLICK = False  # so that what is typed after a click goes to the prompt, not to the film keys
    BINDINGS: ClassVar = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("enter", "choose", "Open", show=False),
        *LIST_ROW_KEYS,
        *VIEWING_KEYS,
        Binding("v", "visit", "Visit kin"),
        *PERSON_KEYS,
        *FILM_KEYS,
        Binding("p", "pick", "Pick"),
    ]
    keeps_cursor = False  # when the focus moves on

    @dataclass
    class Chosen(Message):
        target: Target

    def __init__(self, drawing: Drawing = lambda width: [], id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.drawing = drawing
        self.cursor: int | None = None  # a place among the targets
        self._width = 80
        self._rows: list[Row] | None = None

    def show(self, drawing: Drawing, cursor: int | None = None) -> None:
        self.drawing, self.cursor, self._rows = drawing, cursor, None
        self.refresh(layout=True)

    @property
    def rows(self) -> list[Row]:
        if self._rows is None:
            self._rows = self.drawing(self._width)
        return self._rows

    @property
    def targets(self) -> list[Target]:
        return list({id(row.target): row.target for row in self.rows if row.target}.values())

    @property
    def target(self) -> Target | None:
        return None if self.cursor is None else next(iter(self.targets[self.cursor :]), None)

    @property
    def target_in_sight(self) -> Target | None:
        """The one under the cursor, or else the first that has not scrolled away."""
        return self.target or next(iter(self.targets[self._first_in_sight() :]), None)

    @property
    def has_target_ahead(self) -> bool:
        """In sight, or further down."""
        return self._first_in_sight() < len(self.targets)

    @property
    def text(self) -> str:
        return "\n".join(row.text.plain.rstrip() for row in self.rows)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if width != self._width:
            self._width, self._rows = width, None
        return len(self.rows)

    def render(self) -> Content:
        lines, target, plain = [], self.target, self.app.no_color or self.app.current_theme.ansi
        for text, owner in self.rows:
            spans = [Span(start, end, _STYLES[str(role)]) for start, end, role in text.spans if role]
            content = Content(text.plain, spans)
            if target and owner is target:
                content = content.truncate(self._width, pad=True)
                content = content.stylize("reverse" if plain else "on $primary 25%")
            lines.append(content)
        return Content("\n").join(lines)

    def point(self, cursor: int | None) -> None:
        """Moves the cursor, and scrolls its rows into view."""
        self.cursor = cursor
        self.refresh()
        self.refresh_bindings()
        if (target := self.target) and (spots := [y for y, row in enumerate(self.rows) if row.target is target]):
            height = min(len(spots), self._scroll.size.height)
            self._scroll.scroll_to_region(self._region_of(spots[0], height), animate=False, immediate=True)

    def action_move(self, step: int) -> None:
        """Goes to the next target, or scrolls a little while that one is out of sight, so that no text is skipped."""
        targets, window = self.targets, self._scroll.window_region
        place = self._first_in_sight() if self.cursor is None else self.cursor + step
        spots = [y for y, row in enumerate(self.rows) if 0 <= place < len(targets) and row.target is targets[place]]
        if spots and window.grow((2, 0, 2, 0)).overlaps(self._region_of(spots[0], len(spots))):
            self.point(place)
        else:
            self._scroll.scroll_relative(y=step * 2, animate=False, immediate=True)

    def action_choose(self) -> None:
        if self.target:
            self.post_message(self.Chosen(self.target))

    def action_film(self, action: str) -> None:
        if isinstance(self.target, FilmLine):
            self.query_ancestor(KeyScreen).film_key(self.target, action)

    def action_list_row(self, action: str) -> None:
        if isinstance(film := self.target, FilmLine) and film.list_row:
            self.query_ancestor(KeyScreen).list_row_key(film, film.list_row, action)

    def action_viewing(self, action: str) -> None:
        if isinstance(self.target, FilmLine):
            self.query_ancestor(KeyScreen).viewing_key(self.target, action)

    def action_person(self, command: str) -> None:
        if person := self._person:
            self.query_ancestor(KeyScreen).person_key(person, command)

    def action_visit(self) -> None:
        if isinstance(self.target, FilmLine | ReviewLine):
            self.query_ancestor(KeyScreen).app.action_say(f"/kin @{self.target.person}")

    def action_pick(self) -> None:
        """A reply in the transcript may have further pages, which the conversation knows."""
        films = (
            [] if self.has_class("reply") else [f"#{each.id}" for each in self.targets if isinstance(each, FilmLine)]
        )
        self.query_ancestor(KeyScreen).app.action_say(" ".join(["/pick", *films]))

    def point_at(self, film: FilmLine) -> bool:
        """False if the film is not here."""
        for place, target in enumerate(self.targets):
            if isinstance(target, FilmLine) and target.id == film.id:
                self.point(place)
                return True
        return False

    @property
    def _person(self) -> PersonLine | None:
        """The one under the cursor, or the writer of the review there."""
        if isinstance(review := self.target, ReviewLine) and review.person:
            return PersonLine(review.person, review.author, stance=review.stance)
        return self.target if isinstance(self.target, PersonLine) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "list_row":
            return isinstance(self.target, FilmLine) and self.target.list_row is not None
        if action == "viewing":
            return isinstance(self.target, FilmLine) and self.target.viewing_number is not None
        if action == "person":
            return self._person is not None
        if action == "visit":
            return isinstance(self.target, FilmLine | ReviewLine) and self.target.person is not None
        if action == "pick":
            return isinstance(self.target, FilmLine)
        return {"film": isinstance(self.target, FilmLine), "choose": self.target is not None}.get(action, True)

    def on_focus(self) -> None:
        """In a list, the cursor starts on the first film or person in sight."""
        if self.cursor is None and self.has_class("list"):
            ahead = list(enumerate(self.targets))[self._first_in_sight() :]
            films = [(place, target) for place, target in ahead if isinstance(target, FilmLine | PersonLine)]
            self.point(next((place for place, _ in films or ahead), None))

    def on_blur(self) -> None:
        if self.screen.is_active and self.app.app_focus and not self.keeps_cursor:
            self.cursor = None

    def on_unmount(self) -> None:
        self.refresh()  # drops the painted lines, which Textual would keep for its last thousand widgets

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        target = self.rows[offset.y].target if offset is not None and offset.y < len(self.rows) else None
        if target and not self.screen.get_selected_text():
            self.post_message(self.Chosen(target))

    @property
    def _scroll(self) -> Scroll:
        return self.query_ancestor(Scroll)

    def _region_of(self, row: int, height: int) -> Region:
        return Region(0, self.virtual_region.y + self.styles.gutter.top + row, 1, height)

    def _first_in_sight(self) -> int:
        top = max(self._scroll.window_region.y - self._region_of(0, 1).y, 0)
        first = next((row.target for row in self.rows[top:] if row.target), None)
        return next((place for place, target in enumerate(self.targets) if target is first), len(self.targets))
