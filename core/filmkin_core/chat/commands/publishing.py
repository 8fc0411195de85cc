"""Commands that decide who can read the user's reviews."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from filmkin_core.chat.commands.reviewing import named_viewing
from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, Record
from filmkin_core.replies import Offer, Reply
from filmkin_core.text.phrases import count, readers


def publish(context: Context, text: str) -> Reply:
    return _set_published(context, text, True)


def unpublish(context: Context, text: str) -> Reply:
    return _set_published(context, text, False)


def _set_published(context: Context, text: str, published: bool) -> Reply:
    """Of one review, or with "import" of all those of the latest import that brought any."""
    if text.casefold() == "import":
        label, reviews = context.shelf.imported_reviews()
        if not reviews:
            raise FilmkinError("None of your imports has brought a review.")
        what = f"{count(sum(map(len, reviews.values())), 'review')} from {label}"
    else:
        row, review = _one_review(context, text)
        reviews, what = {context.id_of(row): [review]}, f"your review of {context.label(row)}"
    done = f"Published {what}" if published else f"Made {what} private"
    if not _change(context, done, reviews, published):
        return Reply(f"Nothing to change for {what}.", notes=(readers(published),))
    return Reply(f"{done}.", notes=(readers(published),), offers=(Offer("/undo"),))


def _one_review(context: Context, text: str) -> tuple[int, Entry]:
    """The one that is named, or else the latest."""
    row, viewing, rest = named_viewing(context, text, having=lambda record: record.reviews)
    if rest:
        raise FilmkinError("Give only the film, as in heat 1995, or heat 1995 @1 for your first viewing of it.")
    reviews = [each for each in context.record(row).reviews if viewing in (None, each)]
    if not reviews:
        raise FilmkinError(f"You have no {'such review' if viewing else 'review'} of {context.label(row)}.")
    return row, reviews[-1]


def _change(context: Context, label: str, reviews: Mapping[int, Collection[Entry]], published: bool) -> bool:
    def edit(film: int, record: Record) -> Record:
        entries = (replace(each, published=published) if each in reviews[film] else each for each in record.entries)
        return replace(record, entries=tuple(entries))

    changed = context.shelf.change(label, reviews, edit)
    context.refresh(changed)
    return bool(changed)
