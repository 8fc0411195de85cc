"""Commands that show the lists that the user has named and ordered."""

from collections.abc import Collection

from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.replies import Offer, Offers, Reply
from filmkin_core.store.lists import headings
from filmkin_core.text.phrases import count
from filmkin_core.text.words import fold

_NOTE_SHOWN = 400  # characters


def overview(context: Context, text: str) -> Reply:
    if text:
        return show(context, text)
    context.require_account()
    if not (lists := _lists(context)):
        return Reply("You have no lists. They come in with /import, from Letterboxd, IMDb or Trakt.")
    offers = tuple(Offer(f"/list {name}", count(len(films), "film")) for name, films in lists.items())
    return Reply(f"You have {count(len(lists), 'list')}, which only you can see.", blocks=(Offers("", offers),))


def show(context: Context, text: str) -> Reply:
    context.require_account()
    if not text or not (lists := _lists(context)):
        return overview(context, "")
    name = _named(lists, text)
    rows = context.rows(list(lists[name]))
    notes = [_shortened(lists[name][film]) for film in context.ids(rows)]
    return context.paged(name, rows, notes if any(notes) else ())


def _lists(context: Context) -> dict[str, dict[int, str]]:
    db, person = context.db, context.account.id
    return {
        heading.name: {film: item.note for film, item in headings.items(db, person, key).items()}
        for key, heading in headings.headings(db, person).items()
    }


def _named(names: Collection[str], text: str) -> str:
    """The list with this name, whatever its case and punctuation, or else the only one with this in its name."""
    wanted = fold(text)
    found = (
        [name for name in names if name in (text, text.strip('"“”'))]
        or [name for name in names if wanted and fold(name) == wanted]
        or [name for name in names if wanted and wanted in fold(name)]
    )
    if not found:
        raise FilmkinError(f"You have no list called {text[:80]!r}; /lists shows yours.")
    if len(found) > 1:
        raise FilmkinError(f"{text[:80]!r} fits {len(found):,} of your lists; /lists shows their whole names.")
    return found[0]


def _shortened(note: str) -> str:
    text = " ".join(note.split())
    return text if len(text) <= _NOTE_SHOWN else f"{text[:_NOTE_SHOWN]}…"
