"""Joining what was read to what the library already has."""
