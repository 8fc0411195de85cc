"""What an import did."""

from collections import Counter
from dataclasses import dataclass, field

from filmkin_core.sources.questions import ImportAnswer, ImportQuestion
from filmkin_core.text.attribution import attributions
from filmkin_core.text.phrases import count, starred

LISTED = 1000  # rows left out that a report names; the rest are only counted
_SHOWN = 10


@dataclass(frozen=True)
class LeftOut:
    file: str
    line: int  # in a JSON file, the item's number
    reason: str


@dataclass(frozen=True)
class Counts:
    added: int = 0
    updated: int = 0
    unchanged: int = 0

    def __str__(self) -> str:
        return ", ".join(f"{number:,} {name}" for name, number in vars(self).items() if number or name == "added")


@dataclass(frozen=True)
class ColumnReading:
    number: int
    heading: str
    field: str | None  # as --column names it; None if the column is not read
    guessed: bool
    examples: str

    def cells(self) -> tuple[str, ...]:
        meaning = f"{self.field}?" if self.guessed else self.field or "not read"
        return str(self.number), self.heading, f"→ {meaning}", self.examples


@dataclass(frozen=True)
class SheetReading:
    """How a table in no service's layout is read."""

    file: str
    columns: tuple[ColumnReading, ...]
    may_be_catalogue: bool
    alternatives: tuple[ImportAnswer, ...]


@dataclass(frozen=True)
class FilmReading:
    """What a history says of one film."""

    film: str
    new: bool  # to the shared library
    status: str
    rating: float | None
    date: str | None
    review: str  # how it starts

    def cells(self) -> tuple[str, ...]:
        said = [self.status, starred(self.rating) if self.rating else "", self.date, self.review and f"“{self.review}”"]
        return f"{self.film}, new" if self.new else self.film, " · ".join(filter(None, said))


@dataclass(frozen=True)
class ImportReport:
    formats: tuple[str, ...]
    films: Counts  # of the library, from data sets
    reviews: Counts  # other people's reviews and ratings
    history: Counts  # films of the person's own history
    seen: int
    rated: int
    reviewed: int
    private_reviews: int  # of the history, those that no other account can read
    watchlist: int
    lists: int
    changed_lists: int  # of those, the ones that are new or newly described
    people: int  # followed or muted, and found in this library
    changed_people: int  # of those, the ones that are new to the account
    unknown_films: int  # of the history, those that no data set describes
    doubtful: tuple[str, ...]
    tv_left_out: int
    rows_left_out: int
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]
    dry_run: bool  # so that the counts say what would happen
    of_data_set: bool
    sheets: tuple[SheetReading, ...]
    first_films: tuple[FilmReading, ...]  # of a dry run
    question: str | None  # that would stop the import, in a dry run
    answers: tuple[ImportAnswer, ...]

    @property
    def empty(self) -> bool:
        """Whether nothing came in, not even what was there already."""
        return self.films == self.reviews == self.history == Counts() and not self.lists and not self.people

    @property
    def changed(self) -> bool:
        parts = self.films, self.reviews, self.history
        return bool(self.changed_lists or self.changed_people) or any(
            counts.added or counts.updated for counts in parts
        )

    def summary(self, in_chat: bool = False) -> list[str]:
        if self.question:
            return [self.question]
        lines = [f"Read {' and '.join(self.formats)}. {self._outcome()}".rstrip()]
        if in_chat and self.dry_run and not self.empty and not self.of_data_set:
            lines.append("If it is right, send the command again with yes at the end.")  # its offer may be off screen
        parts = {"Films": self.films, "Reviews and ratings": self.reviews, "Your films": self.history}
        lines += [f"{name}: {counts}." for name, counts in parts.items() if counts != Counts()]
        if total := sum(vars(self.history).values()):
            lines.append(
                f"Of those, {self.seen:,} seen, {self.rated:,} rated, {self.reviewed:,} reviewed"
                f" and {self.watchlist:,} on the watchlist."
            )
        if self.lists:
            lines.append(f"Lists: {self.lists:,}, which only you can see. /lists shows them.")
        if self.people:
            lines.append(f"People followed or muted: {self.people:,}. /follow lists them.")
        if self.private_reviews and not self.dry_run:
            lines.append(
                f"Imported text is private: only you can read {count(self.private_reviews, 'review')} from this import."
                " /publish import lets the other accounts read it."
            )
        if self.unknown_films:
            lines.append(
                f"The library knows nothing about {self.unknown_films:,} of your {count(total, 'film')}"
                f" ({max(0.01, self.unknown_films / total):.0%}), kept as new. /fetch full would fill in most."
            )
        if self.doubtful:
            lines.append(f"Doubtful matches: {len(self.doubtful):,}. /matches lists and corrects them.")
            lines += [f"  {doubt}" for doubt in self.doubtful[:_SHOWN]]
        if self.tv_left_out:
            lines.append(f"Left out as TV or otherwise not a film: {count(self.tv_left_out, 'title')}.")
        if self.rows_left_out:
            lines.append(f"Left out {count(self.rows_left_out, 'row')}:")
            lines += [f"  {row.file} line {row.line}: {row.reason}" for row in self.left_out[:_SHOWN]]
            if self.rows_left_out > _SHOWN:
                lines.append(f"  and {self.rows_left_out - _SHOWN:,} more")
        return [*lines, *self.notes, *self.credits()]

    def credits(self) -> list[str]:
        """Of the public data sets that came in."""
        credited = attributions(" ".join(self.formats)) if self.of_data_set and not self.dry_run else []
        return [each.credit for each in credited]

    def tables(self) -> list[tuple[str, list[tuple[str, ...]]]]:
        """What a dry run shows under its summary, each with a title."""
        tables = [(f"Columns of {each.file}", [column.cells() for column in each.columns]) for each in self.sheets]
        tables.append(("For example", [film.cells() for film in self.first_films]))
        return [(title, rows) for title, rows in tables if rows and self.dry_run]

    def next_steps(self) -> list[ImportAnswer]:
        """What the chat offers after a dry run."""
        if not self.dry_run:
            return []
        correct = [ImportAnswer("--column ", "then FIELD=HEADING, to correct a column")] if self.sheets else []
        if self.question:
            return [*self.answers, *correct]
        if self.of_data_set:
            return [ImportAnswer("--data-set yes", "change the library for everyone")]
        steps = [] if self.empty else [ImportAnswer("yes", "import it as your history")]
        if any(sheet.may_be_catalogue for sheet in self.sheets):
            steps.append(ImportAnswer("--data-set", "it is a catalogue for everyone"))
        return [*steps, *dict.fromkeys(each for sheet in self.sheets for each in sheet.alternatives), *correct]

    def _outcome(self) -> str:
        if self.dry_run:
            return "Nothing is imported yet; this is what would happen."
        if self.empty:
            return "Nothing came in."
        return "" if self.changed else "Nothing has changed."


@dataclass
class ReportBuilder:
    """Collects what an import has to report, as it goes."""

    counts: Counter[str] = field(default_factory=Counter)
    formats: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    of_data_set: bool = False
    sheets: list[SheetReading] = field(default_factory=list)
    first_films: list[FilmReading] = field(default_factory=list)

    def leave_out(self, file: str, line: int, reason: object) -> None:
        self.counts["rows_left_out"] += 1
        if len(self.left_out) < LISTED:
            self.left_out.append(LeftOut(file, line, str(reason)))

    def build(self, dry_run: bool = False, question: ImportQuestion | None = None) -> ImportReport:
        films, reviews, history = (
            Counts(*(int(self.counts[f"{part} {outcome}"]) for outcome in vars(Counts())))
            for part in ("films", "reviews", "history")
        )
        totals = (
            "seen",
            "rated",
            "reviewed",
            "private_reviews",
            "watchlist",
            "lists",
            "changed_lists",
            "people",
            "changed_people",
            "unknown_films",
            "tv_left_out",
            "rows_left_out",
        )
        return ImportReport(
            formats=tuple(dict.fromkeys(self.formats)),
            films=films,
            reviews=reviews,
            history=history,
            doubtful=tuple(self.doubtful),
            left_out=tuple(sorted(self.left_out, key=lambda row: (row.file, row.line))),
            notes=tuple(dict.fromkeys(self.notes)),
            dry_run=dry_run,
            of_data_set=self.of_data_set,
            sheets=tuple(self.sheets),
            first_films=tuple(self.first_films),
            question=str(question) if question else None,
            answers=question.answers if question else (),
            **{name: self.counts[name] for name in totals},
        )
