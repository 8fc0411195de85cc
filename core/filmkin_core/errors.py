"""The failures that users are told about."""


class FilmkinError(Exception):
    """Something that the user can put right. The message is one sentence that names the cause."""


class Cancelled(FilmkinError):
    """Raised by a progress callback to stop long work."""

    def __init__(self) -> None:
        super().__init__("Cancelled; nothing was changed.")
