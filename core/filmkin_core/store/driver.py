"""The SQLite driver, which the store imports from here alone. It must be the one that sqlite-utils uses."""

import sqlite3

__all__ = ["sqlite3"]
