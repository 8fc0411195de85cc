"""What the conversation answers with. Replies are frozen, and a face only draws them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from filmkin_core.records import Draft, Entry, Record, Stance
from filmkin_core.text.phrases import film_label, starred

if TYPE_CHECKING:
    from filmkin_core.jobs import Job, JobResult

REVIEW_ORDERS = ("closest", "newest", "highest", "lowest")
_REVIEW_SHOWN = 150  # characters, on a row of the diary
# What a guest of /with consents to.
SHOWN_TO_A_HOST = "{their} watchlist, which films {they} have seen or hidden, and roughly what {they} like"


@dataclass(frozen=True)
class ListRow:
    """A film's row in one of the user's own lists."""

    command: str  # that shows the list; a verb after it changes the list
    place: int
    places: int
    note: str


@dataclass(frozen=True)
class FilmLine:
    id: int  # the store's; commands take it as #id
    movie_id: str
    title: str
    year: int | None
    directors: str
    predicted: float
    low: float
    high: float
    record: Record
    why: str = ""
    quote: str = ""  # the words that earned a match, with where they are from
    fallback: bool = False  # the paper's method found no neighbour
    number: int | None = None  # its place in the list that commands refer to
    moved: int | None = 0  # places up in For you since the last change; None for a newcomer
    blurb: str = ""  # about the film itself, where `why` says nothing of it
    viewing: Entry | None = None  # the one that a row of the diary stands for
    list_row: ListRow | None = None
    person: int | None = None  # the store's id of whom its reason rests on, if it rests on people

    @property
    def caption(self) -> str:
        """What a list says under the title. A quote takes the blurb's place."""
        return " ".join(filter(None, [self.why, "" if self.quote else self.blurb]))

    @property
    def label(self) -> str:
        return film_label(self.title, self.year)

    @property
    def viewing_number(self) -> int | None:
        """The N of @N for its viewing, while that exists."""
        entries = self.record.entries
        return entries.index(self.viewing) + 1 if self.viewing in entries else None


def with_records(films: Iterable[FilmLine], records: Mapping[int, Record]) -> tuple[FilmLine, ...]:
    return tuple(_with_record(film, records.get(film.id, Record())) for film in films)


def _with_record(film: FilmLine, record: Record) -> FilmLine:
    """A row of the diary follows its viewing through an edit, and says when that is gone."""
    if film.viewing is None or record.entries == film.record.entries:
        return replace(film, record=record)
    new = [entry for entry in record.entries if entry not in film.record.entries]
    has_moved = film.viewing in film.record.entries and len(record.entries) == len(film.record.entries)
    same_day = [entry for entry in new if entry.date == film.viewing.date]
    versions = [film.viewing] if film.viewing in record.entries else same_day
    viewing = next(iter(versions), new[0] if has_moved and len(new) == 1 else None)
    why = viewing_summary(viewing, record.seen) if viewing else "no longer in your diary"
    return replace(film, record=record, viewing=viewing or film.viewing, why=why, quote="")


def viewing_summary(entry: Entry, seen: bool, quoting: bool = True) -> str:
    """What a row of the diary says."""
    text = " ".join(entry.text[: 3 * _REVIEW_SHOWN].split())
    opening = f"{text[:_REVIEW_SHOWN]}…" if len(text) > _REVIEW_SHOWN else text
    parts = [
        (entry.date or "undated") if seen else "a note, not seen yet",
        starred(entry.rating) if entry.rating else "",
        "rewatch" if entry.rewatch else "",
        "private" if text and not entry.published else "",
        ", ".join(entry.tags),
        ("(spoilers)" if entry.spoiler else f"“{opening}”") if text and quoting else "",
    ]
    return " · ".join(filter(None, parts))


@dataclass(frozen=True)
class ClusterLine:
    name: str
    size: int
    node: int


@dataclass(frozen=True)
class ReviewLine:
    author: str
    rating: float | None
    date: str | None
    text: str
    spoiler: bool = False
    sample: bool = False  # model-written
    own: int | None = None  # its place among the reader's own viewings of the film
    private: bool = False  # the reader's own, which nobody else can read
    revealed: bool = False  # the reader asked to see spoilers
    verdict: str | None = None  # Fresh or Rotten, from a critic who gave no score
    site: str = ""  # where it was first published
    person: int | None = None  # the store's id of its writer, among the reviews of a film
    stance: Stance | None = None  # the reader's, towards that writer
    film: int | None = None  # the store's id, among the reviews of a person; `author` then names the film

    @property
    def folded(self) -> bool:
        return self.spoiler and not self.revealed

    @property
    def notes(self) -> list[str]:
        notes = [
            self.stance,
            self.verdict,
            self.date,
            self.site,
            "model-written sample" if self.sample else None,
            "spoilers" if self.spoiler else None,
        ]
        return [note for note in [*notes, "private" if self.private else None] if note]

    @property
    def byline(self) -> str:
        return " · ".join([self.author, *([starred(self.rating)] if self.rating else []), *self.notes])


@dataclass(frozen=True)
class PersonLine:
    id: int  # the store's; commands take it as @id
    name: str
    about: str = ""
    stance: Stance | None = None
    number: int | None = None  # its place in the list that /kin, /follow and /mute refer to

    @property
    def caption(self) -> str:
        return " · ".join(filter(None, [self.stance, self.about]))


def with_stances(people: Iterable[PersonLine], stances: Mapping[int, Stance]) -> tuple[PersonLine, ...]:
    return tuple(replace(person, stance=stances.get(person.id)) for person in people)


@dataclass(frozen=True)
class Offer:
    """A message that the user might send next. One that ends in a space is for them to finish."""

    message: str
    hint: str = ""
    arguments: str = ""  # what may follow it


@dataclass(frozen=True)
class Table:
    """The last column wraps."""

    title: str
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Bars:
    title: str
    rows: tuple[tuple[str, float, str], ...]  # label, length, note
    upright: bool = False  # columns side by side, as a histogram


@dataclass(frozen=True)
class FilmList:
    title: str
    films: tuple[FilmLine, ...]


@dataclass(frozen=True)
class ReviewList:
    title: str
    reviews: tuple[ReviewLine, ...]


@dataclass(frozen=True)
class ViewingList:
    """The user's viewings of one film, as rows of the diary."""

    title: str
    viewings: tuple[FilmLine, ...]


@dataclass(frozen=True)
class Offers:
    title: str
    offers: tuple[Offer, ...]


@dataclass(frozen=True)
class PersonList:
    title: str
    people: tuple[PersonLine, ...]


Block = Table | Bars | FilmList | ReviewList | ViewingList | PersonList | Offers


@dataclass(frozen=True)
class FilmView:
    film: FilmLine


@dataclass(frozen=True)
class ReviewsView:
    film: FilmLine
    order: str
    about: str
    page: int
    pages: int


@dataclass(frozen=True)
class KinView:
    """A person's page."""

    person: PersonLine
    page: int | None = None  # of their reviews, if those were asked for
    pages: int = 1
    favourites: str = ""  # the heading of the reply's films


@dataclass(frozen=True)
class EditorView:
    label: str
    draft: Draft
    restored: bool  # from an earlier, unsaved draft
    notice: str = ""  # what has happened to the draft or its review elsewhere


@dataclass(frozen=True)
class TreeView:
    """A node of the cluster tree."""

    node: int
    wider: tuple[ClusterLine, ...]  # from the root down to its parent
    next_door: tuple[ClusterLine, ...]  # itself among them
    narrower: tuple[ClusterLine, ...]


@dataclass(frozen=True)
class QuizView:
    film: FilmLine
    facts: str
    rated: int


@dataclass(frozen=True)
class GuestView:
    """Asks for a guest's password."""

    name: str
    then: str  # the message that needs their consent


@dataclass(frozen=True)
class ListChoice:
    name: str
    has_film: bool
    command: str  # that puts the film on the list, or takes it off


@dataclass(frozen=True)
class ListPickerView:
    """Asks which list a film is to go on."""

    film: int  # the store's id
    label: str
    choices: tuple[ListChoice, ...]


# What only the chat window can do.
WindowAction = Literal[
    "clear", "copy", "theme", "cancel", "signout", "passwd", "recovery-code", "delete-account", "quit"
]
View = (
    FilmView | ReviewsView | KinView | EditorView | TreeView | QuizView | GuestView | ListPickerView | Literal["help"]
)


@dataclass(frozen=True)
class Reply:
    message: str
    notes: tuple[str, ...] = ()
    lead: Table | PersonList | None = None  # comes before the films, and its title heads them
    cluster: ClusterLine | None = None
    films: tuple[FilmLine, ...] = ()
    blocks: tuple[Block, ...] = ()
    offers: tuple[Offer, ...] = ()
    error: bool = False
    too_long: bool = False  # the message was refused for its length, and a face with a prompt hands it back
    view: View | None = None  # a face with screens opens one for it; the rest of the reply serves the others
    action: WindowAction | None = None
    job: "Job | None" = None  # long work for the face to run
    forgotten_prompts: tuple[str, ...] = ()  # for the face to drop from the history that it recalls
    revises_list: bool = False  # it shows the list that is on screen, after a change to it
    drawn: bool = False  # its film was drawn at random from a list, where a face may point at it

    @property
    def review_lines(self) -> list[ReviewLine]:
        return [review for block in self.blocks if isinstance(block, ReviewList) for review in block.reviews]

    def with_records(self, records: Mapping[int, Record]) -> "Reply":
        """The same films in the same order, with the user's stars and marks up to date."""
        blocks = tuple(
            replace(block, films=with_records(block.films, records)) if isinstance(block, FilmList) else block
            for block in self.blocks
        )
        return replace(self, films=with_records(self.films, records), blocks=blocks)

    def with_stances(self, stances: Mapping[int, Stance]) -> "Reply":
        """Likewise, with whom the user follows or has muted."""

        def marked(listed: PersonList) -> PersonList:
            return replace(listed, people=with_stances(listed.people, stances))

        blocks = tuple(marked(block) if isinstance(block, PersonList) else block for block in self.blocks)
        return replace(self, lead=marked(self.lead) if isinstance(self.lead, PersonList) else self.lead, blocks=blocks)

    @classmethod
    def of_job(cls, result: "JobResult") -> "Reply":
        message, *notes = result.lines
        return cls(
            message,
            tuple(notes),
            blocks=tuple(Table(title, tuple(map(tuple, rows))) for title, rows in result.tables),
            offers=tuple(Offer(*offer) for offer in result.offers),
            error=result.failed,
        )


@dataclass(frozen=True)
class SidePanel:
    """What stays in sight beside the conversation."""

    library: str
    picks: tuple[FilmLine, ...]
    kin: tuple[PersonLine, ...]
    personal: bool
