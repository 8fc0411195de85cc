"""Asking one's own history, and narrowing any list that is on screen."""
