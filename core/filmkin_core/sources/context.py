"""What every reader of one import shares."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from filmkin_core.progress import Progress, silent
from filmkin_core.sources.report import ReportBuilder


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    """What the user says of the files. Each is an option of `filmkin import`."""

    scale: float | None = None  # what bare ratings are out of
    dates: Literal["dmy", "mdy"] | None = None
    profile: str | None = None  # whose rows to read, where a file has several people's
    columns: Sequence[str] = ()  # each as FIELD=HEADING
    values: Sequence[str] = ()  # each as TEXT=MEANING
    watchlist: bool = False  # rows that show no sign of a viewing are films to see
    yes: bool = False  # accepts the reading that is proposed
    force: bool = False  # the rows are one person's films, whatever they look like; and deleted lists come back
    publish: bool = False
    dry_run: bool = False


@dataclass(frozen=True, kw_only=True)
class ImportContext(ImportOptions):
    """The user's options, what a reader may know of the library, and where the import reports."""

    has_account: bool = False  # whether the user said whose history this is
    confirming: bool = False  # without `yes`, a data set or a sheet of the user's own gets only a dry run
    library_imdb_ids: Callable[[], Collection[str]] = set
    unvoted_films: Callable[[], Collection[tuple[str, str]]] = set  # with no IMDb id: the title, case-folded, and year
    personal_imdb_ids: Callable[[], Collection[str]] = set  # private: the report must not depend on them
    library_titles: Callable[[], Mapping[str, Sequence[int | None]]] = dict  # the years of the films with a title key
    progress: Progress = silent
    report: ReportBuilder = field(default_factory=ReportBuilder)
    used: set[str] = field(default_factory=set)  # those of `columns` and `values` that some table has

    @property
    def previews(self) -> bool:
        """Whether a data set or a sheet of the user's own is only shown."""
        return self.dry_run or (self.confirming and not self.yes)
