"""The system's clipboard. A terminal can be asked to copy too (OSC 52), but it never says whether it did."""

import os

COPIED, MAYBE_COPIED = "Copied.", "Your terminal may not have copied it. Paste it somewhere to check."


def copy(text: str) -> bool:
    """Whether the text is now known to be on the user's clipboard."""
    import pyperclip

    if "SSH_CONNECTION" in os.environ:  # this machine's clipboard is not theirs
        return False
    try:
        pyperclip.copy(text)
        return pyperclip.paste().splitlines() == text.splitlines()
    except (pyperclip.PyperclipException, OSError, UnicodeError):
        return False
