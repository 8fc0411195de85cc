"""Finds the films that answer a Request, by title, person, filter, words and likeness."""
