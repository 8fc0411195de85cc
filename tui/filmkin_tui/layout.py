"""Lays replies out as rows of text, for both faces. Styles are named by role, and nothing is read as markup."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from filmkin_core.replies import (
    Bars,
    Block,
    ClusterLine,
    FilmLine,
    FilmList,
    FilmView,
    KinView,
    Offer,
    Offers,
    PersonLine,
    PersonList,
    Reply,
    ReviewLine,
    ReviewList,
    SidePanel,
    Table,
    ViewingList,
)
from filmkin_core.text.phrases import count, starred
from filmkin_core.text.words import printable

Target = FilmLine | Offer | ReviewLine | ClusterLine | PersonLine
Piece = str | tuple[str, str]  # text, with its role: title, heading, muted, stars, link, quote, up, down or error

_NARROW_PANEL = 36  # cells
_WIDEST = 110  # longer lines are hard to read
_ROOMY = 60  # below this, a quote stands for the whole reason
WIDEST_PANE = 100  # of a page about a film or a person
_SHORTENED_LINES = 6
_HISTOGRAM_ROWS = 3
_console = Console()


class Row(NamedTuple):
    text: Text
    target: Target | None = None  # what choosing the row acts on


BLANK = Row(Text())


def line(*pieces: Piece) -> Text:
    text = Text()
    for piece in pieces:
        words, role = (piece, None) if isinstance(piece, str) else piece
        text.append(printable(words).replace("\t", " "), role)
    return text


def wrapped(text: Text, width: int, lead: Text | int = 0, target: Target | None = None) -> list[Row]:
    """Wraps to the right of `lead`, which starts the first row, or of that many spaces."""
    lead = Text(" " * lead) if isinstance(lead, int) else lead
    rows = text.wrap(_console, max(width - lead.cell_len, 8))
    for row in rows:
        row.rstrip()
    return [Row((Text(" " * lead.cell_len) if number else lead) + row, target) for number, row in enumerate(rows)]


def spread(left: Text, right: Text, width: int, target: Target | None = None) -> Row:
    """One row with `right` at the edge, and `left` cut to fit."""
    left.truncate(max(width - right.cell_len - 1, 1), overflow="ellipsis", pad=True)
    return Row(left + Text(" ") + right, target)


def reply_rows(reply: Reply, width: int, cluster_opener: str = "") -> list[Row]:
    width = min(width, _WIDEST)
    rows = wrapped(line((reply.message, "error" if reply.error else "")), width) if reply.message else []
    for note in reply.notes:
        rows += wrapped(line((note, "muted")), width)
    if reply.lead:
        rows += [*_body_rows(reply.lead, width), *_heading_rows(reply.lead.title, width)]
    if reply.cluster:
        rows += cluster_rows(reply.cluster, width, cluster_opener)
    if isinstance(reply.view, FilmView):
        rows += film_rows([replace(film, why="", blurb="") for film in reply.films], width)
        rows += [row for film in reply.films for row in prediction_rows(film, width)]
    elif not isinstance(reply.view, KinView):
        rows += film_rows(reply.films, width)
    for block in reply.blocks:
        rows += block_rows(block, width)
    if isinstance(reply.view, KinView):
        rows += [*_heading_rows(reply.view.favourites, width), *film_rows(reply.films, width)]
    return rows + list(_offer_rows(reply.offers, width))


def _heading_rows(title: str, width: int) -> list[Row]:
    return [BLANK, *wrapped(line((title, "heading")), width)] if title else []


def person_rows(people: Sequence[PersonLine], width: int) -> list[Row]:
    names = [f"{person.number} {person.name}" for person in people]
    column = _column(names, width // 2)
    return [
        row
        for name, person in zip(names, people, strict=True)
        for row in wrapped(line((person.caption, "muted")), width, _cell(name, "link", column), person)
    ]


def cluster_rows(cluster: ClusterLine, width: int, opener: str) -> list[Row]:
    """`opener` is the key or command that opens the cluster, if any does."""
    details = " · ".join(filter(None, [count(cluster.size, "film"), opener]))
    return wrapped(
        line((cluster.name, "link"), (f" · {details}", "muted")), width, line(("Cluster: ", "muted")), cluster
    )


def film_rows(films: Sequence[FilmLine], width: int) -> list[Row]:
    rows, width = [], min(width, _WIDEST)
    indent = max((len(f"{film.number} ") for film in films if film.number), default=0)
    for film in films:
        number = f"{film.number} ".rjust(indent) if film.number else ""
        details = " · ".join(str(each) for each in (film.year, film.directors) if each)
        title = line((number, "muted"), (" ".join(film.title.split()), "title"), (f" {details}", "muted"))
        rows.append(spread(title, line(marks(film)) + _stars(film), width, film))
        why = "" if film.quote and width < _ROOMY else film.caption
        for text, role in ((film.quote, "quote"), (why, "muted")):
            rows += wrapped(line((text, role)), width, indent or 2, film) if text else []
    return rows


def marks(film: FilmLine) -> Piece:
    record = film.record
    is_unrated = record.seen and not record.rating
    flags = {"seen": is_unrated, "♥": record.liked, "watchlist": record.watchlist, "hidden": record.hidden}
    return "".join(f"{flag} " for flag, is_set in flags.items() if is_set), "up"


def _stars(film: FilmLine) -> Text:
    """The user's own, or else the prediction."""
    if film.record.rating:
        return line(("you ", "up"), (starred(film.record.rating), "stars"))
    return line((f"★ {film.predicted:.1f}", "stars"), (" avg." if film.fallback else "", "muted"))


def prediction_rows(film: FilmLine, width: int) -> list[Row]:
    """For a film's page: the user's own stars, or else the prediction with its range and its reason."""
    if film.record.rating:
        return wrapped(line(("You gave it ", "up"), (starred(film.record.rating), "stars")), width)
    likely = f" for you, most likely {film.low:.1f} to {film.high:.1f}. "
    return wrapped(line((f"★ {film.predicted:.1f}", "stars"), likely, (film.why, "muted")), width)


def star_glyphs(rating: float | None) -> str:
    halves = round((rating or 0) * 2)
    return "★" * (halves // 2) + "½" * (halves % 2)


def block_rows(block: Block, width: int) -> list[Row]:
    """A blank row, the title and the body. An empty block takes no room."""
    body = _body_rows(block, width)
    return [*(_heading_rows(block.title, width) or [BLANK]), *body] if body else []


def _body_rows(block: Block, width: int) -> list[Row]:
    match block:
        case Table():
            return list(_table_rows(block.rows, width))
        case Bars():
            return list((_histogram_rows if block.upright else _bar_rows)(block.rows, width)) if block.rows else []
        case FilmList():
            return film_rows(block.films, width)
        case ViewingList():
            return [row for film in block.viewings for row in _viewing_rows(film, width)]
        case ReviewList():
            return [row for review in block.reviews for row in review_rows(review, width)]
        case PersonList():
            return person_rows(block.people, width)
        case Offers():
            return list(_offer_rows(block.offers, width))


def _viewing_rows(film: FilmLine, width: int) -> list[Row]:
    return wrapped(line(film.why), width, line((f"@{film.viewing_number} ", "muted")), film)


def review_rows(review: ReviewLine, width: int, shortened: bool = False) -> list[Row]:
    byline = line(
        (review.author, "title"), (f" {star_glyphs(review.rating)} ", "stars"), (" · ".join(review.notes), "muted")
    )
    rows = wrapped(byline, width, 0, review)
    if review.folded:
        return [*rows, Row(line(("  Folded, as it has spoilers", "link")), review), BLANK]
    body = wrapped(line(review.text[: width * (_SHORTENED_LINES + 2)] if shortened else review.text), width, 2, review)
    if shortened and len(body) > _SHORTENED_LINES + 1:
        body[_SHORTENED_LINES:] = [Row(line(("  … read on", "link")), review)]
    return [*rows, *body, BLANK]


def foldable_review_rows(reviews: Iterable[ReviewLine], unfolded: Container[ReviewLine], width: int) -> list[Row]:
    """Each is cut short, and its spoilers are hidden, until it is unfolded."""
    rows = []
    for review in reviews:
        is_open = review in unfolded
        rows += review_rows(replace(review, revealed=is_open), min(width, WIDEST_PANE), shortened=not is_open)
    return rows


def _move(places: int | None) -> Piece:
    if places is None:
        return "new", "up"
    if places > 0:
        return f"▲{places}", "up"
    return f"▼{-places}" if places else "", "down"


def panel_rows(panel: SidePanel, width: int) -> list[Row]:
    rows = [Row(line(("For you" if panel.personal else "Good places to start", "heading")))]
    for film in panel.picks:
        is_crowded = film.record.watchlist and width <= _NARROW_PANEL  # a move too would leave no room for the title
        move = "" if is_crowded else _move(film.moved)
        stars = _stars(film) if film.record.rating else line(move, (f" {film.predicted:.1f}", "stars"))
        right = line(marks(film)) + stars
        title = _told_apart(film, panel.picks, width - right.cell_len - 1)
        rows.append(
            spread(
                line(title, (f" {film.year}" if film.year and width > _NARROW_PANEL else "", "muted")),
                right,
                width,
                film,
            )
        )
    if not panel.picks:
        rows += wrapped(line(("Nothing is left to suggest. /fetch more films.", "muted")), width)
    rows += [BLANK, Row(line(("Your kin", "heading")))]
    for person in panel.kin:
        texts = line(person.name), line((f"  {person.caption}", "muted"))
        rows += [spread(text, Text(), width + 1, person) for text in texts]
    if not panel.kin:
        rows += wrapped(line(("/review a film to find who writes like you.", "muted")), width)
    return rows


def _told_apart(film: FilmLine, films: Iterable[FilmLine], room: int) -> str:
    """A title that would be cut to what another starts with, as in a series, keeps its end instead."""
    title, kept = " ".join(film.title.split()), max(room - 1, 1)
    is_like_another = any(other.title != film.title and other.title.startswith(title[:kept]) for other in films)
    return f"…{title[-kept:].lstrip()}" if is_like_another and len(title) > room else title


def _column(texts: Iterable[str], widest: int) -> int:
    return min(max(map(cell_len, texts), default=0), widest)


def _cell(text: str, role: str, width: int) -> Text:
    cell = line((text, role))
    cell.truncate(width, overflow="ellipsis", pad=True)
    return cell + Text("  ")


def _table_rows(rows: Sequence[Sequence[str]], width: int) -> Iterator[Row]:
    widths = [_column(column, width // 2) for column in zip(*rows, strict=True)][:-1]
    for *cells, last in rows:
        lead = Text().join(_cell(cell, "muted", size) for cell, size in zip(cells, widths, strict=True))
        yield from wrapped(line(last), width, lead) if last else [Row(lead)]


def _offer_rows(offers: Sequence[Offer], width: int) -> Iterator[Row]:
    names = [line((offer.message.strip(), "link"), (f" {offer.arguments}".rstrip(), "muted")) for offer in offers]
    column = _column((name.plain for name, offer in zip(names, offers, strict=True) if offer.hint), width // 2)
    for name, offer in zip(names, offers, strict=True):
        hint = line((offer.hint, "muted"))
        if offer.hint and name.cell_len <= column:
            yield from wrapped(hint, width, Text("  ") + name + Text(" " * (column - name.cell_len + 2)), offer)
        else:
            yield from wrapped(name + Text("  ") + hint, width, 2, offer)


def _bar_rows(bars: Sequence[tuple[str, float, str]], width: int) -> Iterator[Row]:
    labels, lengths, notes = zip(*bars, strict=True)
    label_width = _column(labels, width // 3)
    room = min(max(width - label_width - _column(notes, width) - 3, 1), 30)
    for label, length, note in bars:
        halves = max(round(length / (max(lengths) or 1) * room * 2), 1)
        bar = "━" * (halves // 2) + "╸" * (halves % 2)
        yield Row(_cell(label, "", label_width) + line((bar.ljust(room), "bar"), (f" {note}", "muted")))


def _histogram_rows(bars: Sequence[tuple[str, float, str]], width: int) -> Iterator[Row]:
    size, tallest = min(max(width // len(bars), 2), 6), max(length for _, length, _ in bars)
    heights = [max(round(length / tallest * _HISTOGRAM_ROWS * 8), length > 0) for _, length, _ in bars]
    for level in reversed(range(_HISTOGRAM_ROWS)):
        glyphs = (" ▁▂▃▄▅▆▇█"[min(max(height - level * 8, 0), 8)] for height in heights)
        yield Row(line(("".join(glyph * (size - 1) + " " for glyph in glyphs), "stars")))
    yield Row(line("".join(label[: size - 1].center(size - 1) + " " for label, _, _ in bars)))
    if all(len(note) < size for _, _, note in bars):
        yield Row(line(("".join(note.center(size - 1) + " " for _, _, note in bars), "muted")))
