"""Turns a message into a Request. `reading.read` is the way in."""
