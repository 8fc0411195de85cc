"""The SQLite file. No other package speaks SQL."""
