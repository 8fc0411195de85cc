"""Orders a list of films for one user. `ranker.Ranker` does it, by the signals of `signals.py` and fitted weights."""
