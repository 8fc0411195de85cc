"""Everything that Filmkin knows and does, free of any interface."""

__version__ = "0.2.0"
