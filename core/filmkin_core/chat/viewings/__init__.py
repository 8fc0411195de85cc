"""Logging and correcting viewings: reading what is said of one, and what it does to the film's record."""
