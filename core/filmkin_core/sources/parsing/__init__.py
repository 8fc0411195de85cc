"""From bytes to rows, and from cells to values."""
