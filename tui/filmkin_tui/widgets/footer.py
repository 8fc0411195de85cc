"""The footer of keys. Textual's mounts a widget for each key whenever one changes, and never frees the old ones."""

from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from filmkin_core.text.words import printable
from filmkin_tui.keys import CONFIRM_KEY, KeyScreen, Proposal


class KeyFooter(Widget):
    def on_mount(self) -> None:
        self.auto_links = False
        self.screen.bindings_updated_signal.subscribe(self, lambda screen: self.refresh())

    def render(self) -> Content:
        proposal = self.query_ancestor(KeyScreen).proposal
        return self._question(proposal) if proposal else self._keys()

    def _question(self, proposal: Proposal) -> Content:
        answers = Content.assemble("?  ", _clickable(Content("Ctrl+S yes"), CONFIRM_KEY), " · Esc no")
        change = Content(" ".join(printable(proposal.change).split()))
        return change.truncate(max(self.size.width - answers.cell_length, 1), ellipsis=True) + answers

    def _keys(self) -> Content:
        """As many as fit."""
        keys = Content()
        shown = [binding for _, binding, enabled, _ in self.screen.active_bindings.values() if binding.show and enabled]
        for binding in {binding.action: binding for binding in shown}.values():
            key = Content.assemble(
                (self.app.get_key_display(binding), "bold $text-accent"), f" {binding.description}  "
            )
            if keys.cell_length + key.cell_length - 2 <= self.size.width:
                keys += _clickable(key, binding.key)
        return keys


def _clickable(label: Content, key: str) -> Content:
    return label.stylize(Style.from_meta({"@click": f"app.simulate_key({key!r})"}))
