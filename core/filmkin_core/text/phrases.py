"""Small phrases that several replies use."""

from datetime import date, timedelta


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def starred(rating: float | None) -> str:
    return "no stars" if rating is None else f"★ {round(rating, 1):g}"


def readers(published: bool) -> str:
    """Who can read a review."""
    return "Everyone who uses this library can read it." if published else "Only you can read it."


def film_label(title: str, year: int | None) -> str:
    return f"{title} ({year})" if year else title


def listing(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def today() -> str:
    return date.today().isoformat()


def date_of(day: int | None) -> str | None:
    return None if day is None else (date(1970, 1, 1) + timedelta(day)).isoformat()
