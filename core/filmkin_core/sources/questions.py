"""What stops an import until the user has said more."""

from typing import NamedTuple

from filmkin_core.errors import FilmkinError


class ImportAnswer(NamedTuple):
    options: str  # to add to the command; they end in a space if the user must finish them
    hint: str = ""


class ImportQuestion(FilmkinError):
    """A file can be read in several ways. The message names the options that settle it."""

    def __init__(self, message: str, *answers: ImportAnswer) -> None:
        super().__init__(message)
        self.answers = answers


class NotFilms(ImportQuestion):
    """A file's rows do not look like films."""


class NotAHistory(FilmkinError):
    """A data set was given as one person's history."""
