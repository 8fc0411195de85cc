"""Writing a review. The text is kept as a draft every second, and on leaving."""

from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button, Input, Static, TextArea

from filmkin_core.errors import explain
from filmkin_core.records import Draft
from filmkin_core.replies import EditorView, Offer, Reply
from filmkin_core.text.phrases import readers
from filmkin_tui.screens.base import Page
from filmkin_tui.widgets.footer import KeyFooter
from filmkin_tui.widgets.stars import StarPicker
from filmkin_tui.widgets.tick import Tick

_KEEP_EVERY = 1.0  # seconds


class Editor(Page):
    AUTO_FOCUS = "TextArea"
    BINDINGS: ClassVar = [
        Binding("ctrl+s", "save", "Save", priority=True),
        Binding("escape", "back", "Draft", priority=True),
        Binding("tab", "app.focus_next", "Stars"),
        Binding("ctrl+o", "switch_readers", "Who reads"),
        Binding("ctrl+t", "take_suggestion", "Suggested"),
        Binding("ctrl+r", "discard", "Discard"),
    ]

    def __init__(self, view: EditorView) -> None:
        super().__init__()
        self.view = view
        self.conversation = self.app.conversation
        self.kept = view.draft
        self.suggestion: float | None = None
        self.finishing = False
        entry = view.draft.entry
        self.text = TextArea(entry.text, placeholder="What did you think? Your words find your kin.")
        self.stars = StarPicker(entry.rating)
        self.spoiler = Tick("Spoilers", entry.spoiler)
        self.published = Tick("Publish", entry.published)
        self.readers = Static(readers(entry.published), id="readers")
        self.date = Input(entry.date or "", placeholder="Date seen", id="date", compact=True)
        self.tags = Input(", ".join(entry.tags), placeholder="Tags, with commas", id="tags", compact=True)

    def compose(self) -> ComposeResult:
        restored = " · your draft, restored" * self.view.restored
        yield Static(f"Your review of {self.view.label}{restored}", classes="title", markup=False)
        yield self.text
        with HorizontalGroup():
            yield self.stars
            yield Static(id="suggestion")
        with HorizontalGroup():
            yield from (self.spoiler, self.date, self.tags)
            yield Button("Save", variant="primary", compact=True, action="screen.save")
        with HorizontalGroup():
            yield from (self.published, self.readers)
        yield Static(id="problem", markup=False)
        yield KeyFooter()

    def on_mount(self) -> None:
        self.text.move_cursor(self.text.document.end)
        self.set_interval(_KEEP_EVERY, lambda: self.app.spawn(self._keep_and_suggest()))

    @property
    def draft(self) -> Draft:
        entry = self.view.draft.entry
        typed_tags = tuple(tag.strip() for tag in self.tags.value.split(",") if tag.strip())
        entry = replace(
            entry,
            date=self.date.value.strip() or None,
            rating=self.stars.rating,
            text=self.text.text,
            tags=entry.tags if self.tags.value == ", ".join(entry.tags) else typed_tags,
            spoiler=self.spoiler.value,
            published=self.published.value,
        )
        return replace(self.view.draft, entry=entry)

    async def keep(self) -> bool:
        """Whether what is typed is now safe in the database."""
        if (draft := self.draft) != self.kept and not self.finishing:
            try:
                await self.app.call(self.conversation.context.shelf.keep_draft, draft)
            except Exception as error:
                self._complain(f"{explain(error, self.app.path)} Your text is still here.")
                return False
            self.kept = draft
        return True

    async def _keep_and_suggest(self) -> None:
        text = self.text.text
        changed = text != self.kept.entry.text or (self.suggestion is None and text)
        await self.keep()
        if changed:
            self.suggestion = await self.app.call(self.conversation.suggested_stars, text) if text.strip() else None
            for label in self.query("#suggestion").results(Static):
                label.update(f"Your words read like ★ {self.suggestion:g}" if self.suggestion else "")
            self.refresh_bindings()

    def _complain(self, message: str) -> None:
        for label in self.query("#problem").results(Static):
            label.update(message)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "take_suggestion" or self.suggestion is not None

    def action_take_suggestion(self) -> None:
        self.stars.rating = self.suggestion

    async def action_save(self) -> None:
        if self.finishing:
            return
        self.finishing = True
        reply = await self.app.call(self.conversation.save_review, self.draft)
        if reply.error:
            self.finishing = False
            self._complain(f"{reply.message} Your text is still here." if self.text.text else reply.message)
        else:
            self._close(reply)

    async def action_back(self) -> None:  # type: ignore[override]
        if await self.keep():
            kept = self.view.restored or self.kept != self.view.draft
            self._close(
                Reply(f"Your draft about {self.view.label} is kept.", offers=(Offer("/drafts"),)) if kept else None
            )

    def action_discard(self) -> None:
        """Asks for the key twice, as a draft cannot be brought back."""
        if self.text.text and not self.has_class("discarding"):
            self.add_class("discarding")
            self._complain("Press ctrl+r again to throw this text away.")
        else:
            self.finishing = True
            self.app.spawn(self.app.call(self.conversation.context.shelf.drop_draft, self.view.draft.film))
            self._close(None)

    def action_switch_readers(self) -> None:
        self.published.toggle()

    def on_checkbox_changed(self) -> None:
        self.readers.update(readers(self.published.value))

    def on_text_area_changed(self) -> None:
        self.remove_class("discarding")
        self._complain("")

    def _close(self, reply: Reply | None) -> None:
        self.finishing = True
        super().action_back()
        if reply:
            self.app.spawn(self.app.present(reply))
