from textual.widgets import Checkbox


class Tick(Checkbox):
    """Empty when it is off. Textual's shows an X in both states, and tells them apart by shade alone."""

    def __init__(self, label: str, value: bool) -> None:
        super().__init__(label, value, compact=True)

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]
        return "X" if self.value else " "
