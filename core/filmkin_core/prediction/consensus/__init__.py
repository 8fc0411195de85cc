"""The first term of a prediction: each film's shrunken mean rating."""
