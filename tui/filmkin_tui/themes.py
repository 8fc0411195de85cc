"""Filmkin's own two themes. Textual's are on offer too."""

from textual.theme import Theme

DARK = Theme(
    "filmkin-dark",
    primary="#6cb6ff",
    secondary="#b392f0",
    accent="#ffb224",
    success="#56d364",
    warning="#ffb224",
    error="#ff6b6b",
    foreground="#e2e6ec",
    background="#12151b",
    surface="#1b2029",
    panel="#252c38",
)
LIGHT = Theme(
    "filmkin-light",
    primary="#0b63ce",
    secondary="#7440d0",
    accent="#c77700",
    success="#1a8a3c",
    warning="#c77700",
    error="#cf222e",
    foreground="#1f2328",
    background="#fbfaf7",
    surface="#f0eee8",
    panel="#e3e0d8",
    dark=False,
)
