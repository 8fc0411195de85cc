"""Understands messages and finds the films that answer them. `search.fit` builds the index."""

from filmkin_core.search.engine import Search
from filmkin_core.search.quotes import quote
from filmkin_core.search.request import Answer, Asker, Found

__all__ = ["Answer", "Asker", "Found", "Search", "quote"]
