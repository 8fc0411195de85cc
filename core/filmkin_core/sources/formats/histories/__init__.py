"""Readers of one person's history, a file for each service."""
