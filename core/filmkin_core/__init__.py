"""Everything that Filmkin knows and does, free of any interface."""
