import os
from contextlib import suppress
from pathlib import Path

import pytest

from filmkin_core import file_system
from tests.chat.conftest import ana, engine, talk_as

__all__ = ["ana", "engine", "talk_as"]


def held_files():
    """Those that this process has open or mapped."""
    held = {line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text("utf-8").splitlines()}
    for descriptor in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            held.add(os.readlink(descriptor))
    return held


@pytest.fixture
def windows(monkeypatch):
    """Takes Filmkin's paths for Windows, and refuses as Windows does to move, replace or delete a file in use."""
    monkeypatch.setattr(file_system, "WINDOWS", True)
    refused = []

    def refusing(operation):
        def guarded(*paths, dir_fd=None):
            folder = "" if dir_fd is None else f"/proc/self/fd/{dir_fd}"
            if in_use := held_files() & {os.path.realpath(os.path.join(folder, path)) for path in paths}:
                refused.extend(in_use)
                raise PermissionError(13, "Access is denied")
            return operation(*paths) if dir_fd is None else operation(*paths, dir_fd=dir_fd)

        return guarded

    if not os.path.exists("/proc/self/maps"):
        pytest.skip("only Linux tells which files are in use")
    for name in ("replace", "rename", "unlink", "remove"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    return refused
