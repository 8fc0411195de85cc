"""The footer of keys. Textual's mounts a widget for each key whenever one changes, and never frees the old ones."""

from textual.content import Content
from textual.style import Style
from textual.widget import Widget


class KeyFooter(Widget):
    def on_mount(self) -> None:
        self.auto_links = False
        self.screen.bindings_updated_signal.subscribe(self, lambda screen: self.refresh())

    def render(self) -> Content:
        """As many as fit, each of which can be clicked."""
        keys = Content()
        shown = [binding for _, binding, enabled, _ in self.screen.active_bindings.values() if binding.show and enabled]
        for binding in {binding.action: binding for binding in shown}.values():
            key = Content.assemble(
                (self.app.get_key_display(binding), "bold $text-accent"), f" {binding.description}  "
            )
            if keys.cell_length + key.cell_length - 2 <= self.size.width:
                keys += key.stylize(Style.from_meta({"@click": f"app.simulate_key({binding.key!r})"}))
        return keys
