"""Puts into words why a film is listed, and how its stars were predicted."""
