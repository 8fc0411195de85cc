"""The SQLite driver, which is imported from here alone.

pysqlite3 brings its own SQLite. Python's is often older than 3.51.3, and can then lose commits when several processes
write and checkpoint at once (the WAL-reset bug). sqlite-utils chooses its driver in the same way. That matters, because
two SQLite libraries in one process release each other's locks on a file.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING or not find_spec("pysqlite3"):  # it has no types, and no wheel for some processors
    import sqlite3
else:
    import pysqlite3 as sqlite3

__all__ = ["sqlite3"]
