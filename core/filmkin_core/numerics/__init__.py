"""Array helpers that know nothing of films."""
