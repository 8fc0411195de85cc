"""Turns a message into a request. `reading.read` is the way in."""
