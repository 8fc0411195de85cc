"""What every reader of one import shares."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from typing import Literal

from filmkin_core.progress import Progress, silent
from filmkin_core.sources.report import ReportBuilder


@dataclass(frozen=True, kw_only=True)
class ImportContext:
    """The user's options, and where the import reports."""

    has_account: bool = False  # whether the user said whose history this is
    scale: float | None = None  # what bare ratings are out of
    dates: Literal["dmy", "mdy"] | None = None
    library_imdb_ids: Callable[[], Container[str]] = set
    personal_imdb_ids: Callable[[], Container[str]] = set  # private: the report must not depend on them
    library_titles: Callable[[], Sequence[str]] = list
    profile: str | None = None  # whose rows to read, where a file has several people's
    progress: Progress = silent
    report: ReportBuilder = field(default_factory=ReportBuilder)
