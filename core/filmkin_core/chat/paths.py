"""Paths in a message, as they are typed, dragged into the terminal or quoted for a shell."""

import os
import re
from pathlib import Path

from filmkin_core import file_system

# Only at the start of a word does a quote open anything, so that an apostrophe in a name needs no care.
_POSIX_WORD = re.compile(r"""(?=\S)((?:"[^"]*"|'[^']*'|\\')*)((?:\\.|\S)*)""")
_WINDOWS_WORD = re.compile(r"""(?=\S)((?:"[^"]*"|'[^']*')*)(\S*)""")
_POSIX_QUOTED = re.compile(r""""([^"]*)"|'([^']*)'|\\(')""")
_WINDOWS_QUOTED = re.compile(r""""([^"]*)"|'((?:[^']|'')*)'""")
_POWERSHELL_CALL = "& "  # VS Code puts it before a dragged path
_START_OF_PATH = re.compile(r"""(& )?["']?((?<=["'])/\w|/[^\s/]+/|~[/\\]|[A-Za-z]:[/\\]|\\\\\w)""")


def looks_like_path(text: str) -> bool:
    return bool(_START_OF_PATH.match(text))


def paths_in(text: str) -> list[Path]:
    """One path as typed, spaces and all, or several as a shell or a dragged file would write them."""
    words = [Path(word) for word in _words(text)]
    for reading in ([Path(text.strip("\"'"))], words):
        if reading and os.path.exists((paths := file_system.expanded(reading))[0]):
            return paths
    return [path_in(text)]


def path_in(text: str) -> Path:
    """One path, which need not exist."""
    words = _words(text)
    return Path(os.path.expanduser(words[0] if len(words) == 1 else text.strip("\"'")))


def _words(text: str) -> list[str]:
    """A backslash escapes the next character, except on Windows, where it parts folders."""
    if file_system.WINDOWS:
        words = _WINDOWS_WORD.findall(text.removeprefix(_POWERSHELL_CALL))
        return [_WINDOWS_QUOTED.sub(_unquoted_for_windows, quoted) + bare for quoted, bare in words]
    words = _POSIX_WORD.findall(text)
    return [_POSIX_QUOTED.sub(r"\1\2\3", quoted) + re.sub(r"\\(.)", r"\1", bare) for quoted, bare in words]


def _unquoted_for_windows(piece: re.Match[str]) -> str:
    """PowerShell doubles an apostrophe between single quotes."""
    return piece[1] if piece[2] is None else piece[2].replace("''", "'")
