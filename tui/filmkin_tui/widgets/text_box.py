import re

from textual import events
from textual.widgets import TextArea

from filmkin_core.text.words import printable

_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")


class TextBox(TextArea):
    """Keeps the paragraphs of a paste, however its lines end, and drops what a terminal would obey."""

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.text = self.to_insert(printable(_LINE_BREAK.sub("\n", event.text)))  # TextArea handles it next

    def to_insert(self, pasted: str) -> str:
        return pasted
