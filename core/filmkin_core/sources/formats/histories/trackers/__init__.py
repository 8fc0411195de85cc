"""Trackers of what one has watched and plans to watch, other than Trakt."""
