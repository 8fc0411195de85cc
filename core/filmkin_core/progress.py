"""How long work reports to whoever is waiting."""

from collections.abc import Callable

# Takes the current step and the share done, 0 to 1. It may raise Cancelled.
Progress = Callable[[str, float], None]


def silent(step: str, done: float) -> None:
    """Progress that nobody watches."""
