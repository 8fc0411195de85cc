"""The failures that users are told about."""

import os
import traceback
from datetime import datetime
from pathlib import Path

from filmkin_core.text.words import printable


class FilmkinError(Exception):
    """Something that the user can put right. The message is one sentence that names the cause."""


class Cancelled(FilmkinError):
    """Raised by a progress callback to stop long work."""

    def __init__(self) -> None:
        super().__init__("Cancelled; nothing was changed.")


def explain(error: BaseException, database: Path) -> str:
    """A sentence for the user. An unexpected error is also logged, without the values of any variables."""
    if isinstance(error, FilmkinError):
        return printable(str(error))
    log = database.with_name(f"{database.name}.log")
    try:
        with open(log, "a", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            # The error's own message is left out too, as it may quote what was typed.
            file.write(f"{datetime.now():%F %T} {type(error).__name__}\n")
            file.writelines(traceback.format_tb(error.__traceback__))
    except OSError as cause:
        return f"Something went wrong ({type(error).__name__}), and {log} cannot be written: {cause.strerror}."
    return f"Something went wrong ({type(error).__name__}); the details are in {log}."
