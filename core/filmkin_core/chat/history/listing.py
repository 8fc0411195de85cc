"""A long list that is shown a page at a time, and that a follow-up narrows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from filmkin_core.chat.history.conditions import Criteria
from filmkin_core.records import Entry
from filmkin_core.replies import FilmLine, ListRow, viewing_summary


@dataclass(frozen=True)
class Listing:
    title: str
    rows: np.ndarray  # of the catalogue, in order, before any narrowing
    caption: Callable[[int, FilmLine], str] | None = None  # of the line at a place; without it, the film's reason
    viewings: Sequence[Entry] | np.ndarray = ()  # alongside `rows`, if each stands for one
    is_diary: bool = False  # then `rows` run alongside the table of viewings
    renewed: Callable[[], "Listing"] | None = None  # the same list from the records as they are now
    key: str | None = None  # of the user's named list, if it is one
    list_row: Callable[[int, FilmLine], ListRow] | None = None  # and what its keys then act on
    criteria: Criteria = field(default_factory=Criteria)
    kept: np.ndarray | None = None  # the places that the criteria leave, in their order

    @property
    def places(self) -> np.ndarray:
        return np.arange(len(self.rows)) if self.kept is None else self.kept

    @property
    def films(self) -> np.ndarray:
        """The rows that are left, on every page."""
        return self.rows[self.places]

    def line(self, place: int, line: FilmLine) -> FilmLine:
        """A film's line, as this list shows it."""
        if len(self.viewings):
            line = replace(line, viewing=self.viewings[place])
        if self.list_row:
            line = replace(line, list_row=self.list_row(place, line))
        if self.caption:
            line = replace(line, why=self.caption(place, line))
        if (words := self.criteria.condition("words")) and words.quoter:
            reviews = [line.viewing] if line.viewing else line.record.reviews
            if passage := next(filter(None, (words.quoter.in_story(each.text) for each in reviews)), None):
                why = viewing_summary(line.viewing, line.record.seen, quoting=False) if line.viewing else line.why
                line = replace(line, quote=f"“{passage.text}”", why=why)
        return line
