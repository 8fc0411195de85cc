"""The main screen: the transcript, the prompt and For you."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup
from textual.widget import Widget
from textual.widgets import Static

from filmkin_core.replies import FilmLine, Offer, SidePanel, with_records, with_stances
from filmkin_tui.layout import panel_rows
from filmkin_tui.screens.base import FilmkinScreen
from filmkin_tui.widgets.footer import KeyFooter
from filmkin_tui.widgets.prompt import Prompt
from filmkin_tui.widgets.sheet import Scroll, Sheet
from filmkin_tui.widgets.transcript import CLUSTER_KEY, Transcript

_METER = 12  # cells


class Chat(FilmkinScreen):
    AUTO_FOCUS = "PromptInput"
    BINDINGS: ClassVar = [
        Binding("tab", "app.focus_next", "Lists"),
        Binding("escape", "to_prompt", "Prompt"),
        Binding("pageup", "page(-1)", "Scroll", show=False, priority=True),
        Binding("pagedown", "page(1)", show=False, priority=True),
        Binding(CLUSTER_KEY, "open_cluster", "Cluster"),
        Binding("f", "narrow", "Filter"),
        Binding("f1", "app.say('/help')", "Help"),
        Binding("ctrl+y", "app.say('/copy')", "Copy"),
        Binding("ctrl+q", "app.quit", "Leave", key_display="/quit", priority=True),
    ]

    def __init__(self, name: str) -> None:
        super().__init__()
        self.user_name = name
        self.transcript = Transcript()
        self.panel = Sheet(classes="list")
        self.prompt = Prompt()
        self._shown_panel: SidePanel | None = None
        self._latest_panel: SidePanel | None = None

    def compose(self) -> ComposeResult:
        with HorizontalGroup(id="header"):
            yield Static(f"Filmkin · {self.user_name}", id="who", markup=False)
            yield Static(id="library", markup=False)
        with Horizontal():
            yield self.transcript
            yield Scroll(self.panel, id="panel")
        yield Static(id="work", markup=False)
        yield self.prompt
        yield KeyFooter()

    @property
    def films_that_fit(self) -> int:
        return min(max((self.app.size.height - 9) // 3, 5), 10)

    async def reload(self) -> None:
        panel = await self.app.call(self.app.conversation.panel)
        records = self.app.conversation.context.records
        self.transcript.show_marks(records, self.app.conversation.context.stances)
        self.query_one("#library", Static).update(panel.library, layout=False)
        self._latest_panel = panel
        if self._shown_panel and self.panel.cursor is not None:  # the picks keep their places until the cursor leaves
            panel = replace(
                self._shown_panel,
                picks=with_records(self._shown_panel.picks, records),
                kin=with_stances(self._shown_panel.kin, self.app.conversation.context.stances),
            )
        self._show_panel(panel)

    def _show_panel(self, panel: SidePanel) -> None:
        if panel != self._shown_panel:
            self._shown_panel = panel
            self.panel.show(partial(panel_rows, panel), self.panel.cursor)

    def on_descendant_blur(self) -> None:
        if self._latest_panel and self.panel.cursor is None:
            self._show_panel(self._latest_panel)

    def show_work(self, step: str | None, done: float = 0) -> None:
        """The progress of long work, or None when it has ended."""
        for status in self.query("#work").results(Static):
            status.display = step is not None
            meter = ("━" * round(done * _METER)).ljust(_METER, "╌")
            status.update(f"{meter} {done:4.0%} {step}", layout=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "narrow":
            on_film = isinstance(self.focused, Sheet) and isinstance(self.focused.target, FilmLine)
            return on_film and self.transcript.has_focus_within
        if action == "open_cluster":
            return self.transcript.cluster is not None
        return action != "to_prompt" or not self.prompt.input.has_focus

    def action_narrow(self) -> None:
        self.app.take(Offer("only "))

    def action_open_cluster(self) -> None:
        if cluster := self.transcript.cluster:
            self.app.action_say(f"/clusters {cluster.node}")

    def set_focus(self, widget: Widget | None, scroll_visible: bool = True, from_app_focus: bool = False) -> None:
        """A list scrolls to its own cursor, which showing the top of a tall one would hide."""
        scrolls_itself = isinstance(widget, Sheet) and widget.has_target_ahead
        super().set_focus(widget, scroll_visible and not scrolls_itself, from_app_focus)

    def action_to_prompt(self) -> None:
        self.set_focus(self.prompt.input)

    def action_page(self, direction: int) -> None:
        self.transcript.scroll_relative(y=direction * (self.transcript.size.height - 2), animate=False)

    def on_prompt_sent(self, event: Prompt.Sent) -> None:
        self.app.spawn(self.app.say(event.text, typed=True))

    def on_prompt_typed(self, event: Prompt.Typed) -> None:
        self.app.spawn(self._complete(event.text))

    async def _complete(self, text: str) -> None:
        await self.app.ready.wait()

        def completions() -> list[Offer]:
            return self.app.conversation.complete(text) if text and text == self.prompt.input.text else []

        self.prompt.offer(text, await self.app.call(completions))
