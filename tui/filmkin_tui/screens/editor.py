"""Writing a review, or changing any viewing. The text is kept as a draft every second, and on leaving."""

import asyncio
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button, Input, Static

from filmkin_core.errors import explain
from filmkin_core.records import Draft
from filmkin_core.replies import EditorView, Offer, Reply
from filmkin_core.text.phrases import readers, spelt_date
from filmkin_tui.screens.base import Page
from filmkin_tui.widgets.footer import KeyFooter
from filmkin_tui.widgets.stars import StarPicker
from filmkin_tui.widgets.text_box import TextBox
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
        self.basis = view.draft  # as the core last gave it
        self.safe = view.draft.entry  # what need not be kept again
        self._writing = asyncio.Lock()
        self.suggestion: float | None = None
        self.finishing = False
        entry = view.draft.entry
        self.text = TextBox(entry.text, placeholder="What did you think? Your words find your kin.")
        self.stars = StarPicker(entry.rating)
        self.spoiler = Tick("Spoilers", entry.spoiler)
        self.rewatch = Tick("Rewatch", entry.rewatch)
        self.published = Tick("Publish", entry.published)
        self.readers = Static(readers(entry.published), id="readers")
        self.date = Input(entry.date or "", placeholder="Date seen", id="date", compact=True)
        self.tags = Input(", ".join(entry.tags), placeholder="Tags, with commas", id="tags", compact=True)
        self.notice = Static(view.notice, id="notice", markup=False)
        self.notice.display = bool(view.notice)

    def compose(self) -> ComposeResult:
        restored = " · your draft, restored" if self.view.restored else ""
        viewing = self.view.draft.replaces
        what = "viewing" if viewing and not (viewing.text or self.view.draft.entry.published) else "review"
        when = f" · seen on {spelt_date(viewing.date)}" if viewing and viewing.date else ""
        yield Static(f"Your {what} of {self.view.label}{restored or when}", classes="title", markup=False)
        yield self.notice
        yield self.text
        with HorizontalGroup():
            yield self.stars
            yield Static(id="suggestion")
        with HorizontalGroup():
            yield from (self.spoiler, self.date, self.tags)
            yield Button("Save", variant="primary", compact=True, action="screen.save")
        with HorizontalGroup():
            yield from (self.rewatch, self.published, self.readers)
        yield Static(id="problem", markup=False)
        yield KeyFooter()

    def on_mount(self) -> None:
        self.text.move_cursor(self.text.document.end)
        self.set_interval(_KEEP_EVERY, lambda: self.app.spawn(self._keep_and_suggest()))

    @property
    def draft(self) -> Draft:
        entry = self.basis.entry
        typed_tags = tuple(tag.strip() for tag in self.tags.value.split(",") if tag.strip())
        entry = replace(
            entry,
            date=self.date.value.strip() or None,
            rating=self.stars.rating,
            text=self.text.text,
            tags=entry.tags if self.tags.value == ", ".join(entry.tags) else typed_tags,
            spoiler=self.spoiler.value,
            rewatch=self.rewatch.value,
            published=self.published.value,
        )
        return replace(self.basis, entry=entry)

    async def keep(self) -> bool:
        """Whether the editor may close: what is typed is safe in the database, and there is nothing new to tell."""
        async with self._writing:
            if (sent := self.draft).entry == self.safe or self.finishing:
                return True
            try:
                stored, notice = await self.app.call(self.conversation.keep_draft, sent)
            except Exception as error:
                self._complain(f"{explain(error, self.app.path)} Your text is still here.")
                return False
            self.safe = stored.entry
            self._take_in(stored, sent, notice)
            return not notice

    def _take_in(self, current: Draft, sent: Draft, notice: str) -> None:
        """Shows what the core made of the draft that was sent, with whatever has been typed since."""
        entry = self.draft.entry.joined(current.entry, sent.entry)
        self.basis = current
        if notice:
            self.notice.update(notice)
            self.notice.display = True
            cursor = self.text.cursor_location
            self.text.replace(entry.text, self.text.document.start, self.text.document.end)
            self.text.move_cursor(cursor)
            self.stars.rating, self.spoiler.value, self.published.value = entry.rating, entry.spoiler, entry.published
            self.date.value, self.tags.value = entry.date or "", ", ".join(entry.tags)
            self.rewatch.value = entry.rewatch

    async def _keep_and_suggest(self) -> None:
        text = self.text.text
        changed = text != self.safe.text or (self.suggestion is None and text)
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
        async with self._writing:
            reply = await self.app.call(self.conversation.save_review, sent := self.draft)
        if isinstance(reply.view, EditorView):
            self.finishing = False
            self._take_in(reply.view.draft, sent, reply.view.notice)
        elif reply.error:
            self.finishing = False
            self._complain(f"{reply.message} Your text is still here." if self.text.text else reply.message)
        elif self.notice.display:  # it may have come up a moment before the key
            self._close(replace(reply, notes=(*reply.notes, "It takes in a change that was made elsewhere.")))
        else:
            self._close(reply)

    async def action_back(self) -> None:  # type: ignore[override]
        if await self.keep():
            kept = self.view.restored or self.safe != self.view.draft.entry
            self._close(
                Reply(f"Your draft about {self.view.label} is kept.", offers=(Offer("/drafts"),)) if kept else None
            )

    async def action_discard(self) -> None:
        """Asks for the key twice, as a draft cannot be brought back."""
        if self.text.text and not self.has_class("discarding"):
            self.add_class("discarding")
            self._complain("Press ctrl+r again to throw this text away.")
        else:
            self.finishing = True
            async with self._writing:
                self.app.spawn(self.app.call(self.conversation.discard_draft, self.draft))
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
