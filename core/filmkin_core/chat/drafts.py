"""Keeping a draft in step with what other windows do to it, and to its review."""

from collections.abc import Sequence
from dataclasses import replace

from filmkin_core.errors import FilmkinError
from filmkin_core.records import Draft, Entry
from filmkin_core.store.shelf import Shelf
from filmkin_core.text.phrases import today

_JOINED = "Both versions are joined here; look them over before you save."


class DraftConflict(FilmkinError):
    """Stops a save. `draft` has taken in what happened elsewhere, and so can be saved."""

    def __init__(self, draft: Draft, notice: str) -> None:
        super().__init__(notice)
        self.draft = draft


def keep(shelf: Shelf, draft: Draft) -> tuple[Draft, str]:
    """Stores a draft, as `caught_up` gives it."""
    with shelf.db.write():
        draft, notice = caught_up(shelf, draft)
        if _is_of_another_review(shelf, shelf.draft(draft.film), draft):
            raise FilmkinError("Another window has a draft of another review of this film; save one of the two.")
        shelf.keep_draft(draft)
    return replace(draft, kept=draft.entry), notice


def discard(shelf: Shelf, draft: Draft) -> None:
    """Drops the stored draft, unless it holds what another window has written."""
    with shelf.db.write():
        if (stored := shelf.draft(draft.film)) and stored.entry in (draft.kept, draft.entry):
            shelf.drop_draft(draft.film)


def caught_up(shelf: Shelf, draft: Draft) -> tuple[Draft, str]:
    """The draft joined with all that was changed elsewhere, and sentences that say what was. Most often, nothing."""
    draft, notice = following_its_review(shelf, draft)
    stored = shelf.draft(draft.film)
    if not stored or stored.entry in (draft.kept, draft.entry) or _is_of_another_review(shelf, stored, draft):
        return draft, notice
    theirs, _ = following_its_review(shelf, stored)
    joined = replace(draft, entry=draft.entry.joined(theirs.entry, _starting_point(draft)), kept=stored.entry)
    return joined, f"Another window has changed this draft. {_JOINED}"


def following_its_review(shelf: Shelf, draft: Draft) -> tuple[Draft, str]:
    """Points a draft at what its review has become, so that saving it never makes a second review."""
    entries, old = shelf.record(draft.film).entries, draft.replaces
    unknown = [entry for entry in entries if entry.content not in [each.content for each in draft.known or ()]]
    following = replace(draft, known=entries)
    if old in entries:
        return following, ""
    typed = [] if draft.known is None else shelf.typed_entries(draft.film)
    written_since = [entry for entry in unknown if entry in typed and entry.text]
    current = (old and _later_version(old, entries, unknown)) or next(reversed(written_since), None)
    if current is None:
        notice = "This review has been deleted elsewhere; saving writes it anew." if old else ""
        return replace(following, replaces=None), notice
    following = replace(following, entry=draft.entry.joined(current, _starting_point(draft)), replaces=current)
    if old and old.content == current.content:
        return following, f"This review has been {'published' if current.published else 'made private'} elsewhere."
    return following, f"This review has been saved elsewhere. {_JOINED}"


def _later_version(old: Entry, entries: Sequence[Entry], unknown: Sequence[Entry]) -> Entry | None:
    versions = [
        *(entry for entry in entries if entry.content == old.content),
        *(entry for entry in unknown if entry.text and entry.text == old.text),
        *(entry for entry in reversed(unknown) if (entry.text or not old.text) and entry.date == old.date),
    ]
    return versions[0] if versions else None


def _is_of_another_review(shelf: Shelf, stored: Draft | None, draft: Draft) -> bool:
    """A film has room for one draft."""
    if stored is None or stored.entry == draft.kept:
        return False
    return following_its_review(shelf, stored)[0].replaces != draft.replaces


def _starting_point(draft: Draft) -> Entry:
    return draft.replaces or Entry(today(), published=True)
