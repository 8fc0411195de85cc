"""Taking a personal import back."""

from filmkin_core.errors import FilmkinError
from filmkin_core.store import imports
from filmkin_core.store.database import Database
from filmkin_core.store.matches.rows import delete_rows, imported_numbers
from filmkin_core.store.matches.steps import make_corrections_final
from filmkin_core.store.shelf import Shelf
from filmkin_core.store.staging import tidy_unless_importing


def undo_import(db: Database, person: int) -> str:
    """Takes back the latest, with its corrections, and keeps what was changed since. Returns a sentence."""
    with db.write():
        if not (latest := imports.latest_import(db, person)):
            raise FilmkinError("There is no import to undo.")
        source, label = latest
        make_corrections_final(db, person, imports.imported_films(db, source))
        numbers = imported_numbers(db, person)
        while Shelf(db, person).undo(source):
            pass
        delete_rows(db, person, numbers - imported_numbers(db, person))
    forget_private_films(db)
    return f"Took back the import of {label}."


def forget_private_films(db: Database) -> None:
    """Removes the films that only an undone import or a deleted account knew of, now or when a running import ends."""
    if imports.has_leftovers(db):
        tidy_unless_importing(db)
