"""An account's lists. Their films are part of its records, and both are changed through its `Shelf`."""
