"""Who may pick films with whom. Picking with a guest shows the host which films the guest has seen."""

from filmkin_core.store.database import Database


def allow(db: Database, guest: int, host: int) -> None:
    with db.write() as connection:
        connection.execute("INSERT OR IGNORE INTO consents (guest, host) VALUES (?, ?)", [guest, host])


def disallow(db: Database, guest: int, host: int) -> bool:
    """Returns whether the host was allowed."""
    with db.write() as connection:
        return bool(connection.execute("DELETE FROM consents WHERE guest = ? AND host = ?", [guest, host]).rowcount)


def is_allowed(db: Database, guest: int, host: int) -> bool:
    return bool(db.rows("SELECT 1 FROM consents WHERE guest = ? AND host = ?", [guest, host]))


def allowed_hosts(db: Database, guest: int) -> list[str]:
    """Their names."""
    rows = db.rows("SELECT name FROM consents JOIN people ON id = host WHERE guest = ? ORDER BY name", [guest])
    return [name for (name,) in rows]
