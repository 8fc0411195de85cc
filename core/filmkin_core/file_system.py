"""What Windows does otherwise: an open file cannot be replaced or deleted, and no shell expands `*`."""

import errno
import glob
import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path

WINDOWS = os.name == "nt"
_PATIENCE = 30.0  # seconds; another Filmkin or a virus scanner may be reading a large file
_POLL = 0.05  # seconds


def replace(source: Path, target: Path, patience: float = _PATIENCE) -> None:
    _once_closed(lambda: os.replace(source, target), patience)


def remove(path: Path) -> None:
    """Deletes the file, if it is there."""
    _once_closed(lambda: path.unlink(missing_ok=True), _PATIENCE)


def _once_closed(operation: Callable[[], None], patience: float) -> None:
    deadline = time.monotonic() + patience
    while True:
        try:
            return operation()
        except PermissionError as error:
            if not WINDOWS:
                raise
            if time.monotonic() > deadline:
                raise PermissionError(errno.EACCES, "another program has the file open, or it is read-only") from error
        time.sleep(_POLL)


def expanded(paths: Iterable[Path]) -> list[Path]:
    """With `~`, `*` and `?` expanded. A name that exists, or a pattern that matches nothing, stands for itself."""
    found = []
    for path in map(os.path.expanduser, paths):
        matches = [] if os.path.exists(path) else glob.glob(path.replace("[", "[[]"))  # brackets are common in names
        found += sorted(matches) or [path]
    return [Path(path) for path in found]
