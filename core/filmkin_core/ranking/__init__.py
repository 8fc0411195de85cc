"""Orders a list of films for one user. `ranker.Ranker` does it, from the signals of `signals.py`."""
