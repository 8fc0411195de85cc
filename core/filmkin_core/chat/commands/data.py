"""Commands that bring data in and take it out. The readers load only when one is used."""

import re
import shlex
from pathlib import Path

from filmkin_core.chat.context import Context
from filmkin_core.errors import FilmkinError
from filmkin_core.jobs import Job
from filmkin_core.replies import Offer, Offers, Reply, Table
from filmkin_core.text.phrases import listing

_OPTION = re.compile(
    r"(?:^|\s+)--(scale|dates|format|profile)[ =](\"[^\"]*\"|'[^']*'|\S+)|(?:^|\s+)--(force|publish)\b"
)


def _options(text: str) -> tuple[str, dict[str, str]]:
    return _OPTION.sub("", text).strip(), {
        name or flag: value.strip("\"'") for name, value, flag in _OPTION.findall(text)
    }


def _paths(text: str) -> list[Path]:
    """One path as typed, spaces and all, or several as a shell or a dragged file would write them."""
    try:
        whole = Path(text.strip("\"'")).expanduser()
        parts = [Path(part).expanduser() for part in shlex.split(text)]
        return parts if not whole.exists() and parts and parts[0].exists() else [whole]
    except ValueError:  # a lone quote is part of the name
        return [whole]
    except (OSError, RuntimeError):
        raise FilmkinError(f"{text[:80]!r} is not a path that can be read.") from None


def import_files(context: Context, text: str) -> Reply:
    text, options = _options(text)
    if not text:
        message = "Give the path of your export from Letterboxd, IMDb, Trakt, Netflix or the like, or of a CSV file."
        return Reply(message, offers=(Offer("/import ", "then type the path, or drag the file here"),))
    scale, dates = options.get("scale"), options.get("dates")
    if dates not in (None, "dmy", "mdy") or not re.fullmatch(r"[1-9]\d{0,3}", scale or "5", re.ASCII):
        raise FilmkinError("--scale takes the highest rating, such as 10, and --dates takes dmy or mdy.")
    paths, person = [str(path.absolute()) for path in _paths(text)], context.person
    job = Job(
        "import",
        {
            "paths": paths,
            "person": person,
            "scale": scale and float(scale),
            "dates": dates,
            "profile": options.get("profile"),
            "publish": "publish" in options,
        },
    )
    return Reply(f"Importing {listing([Path(path).name for path in paths])}.", job=job)


def fetch(context: Context, text: str) -> Reply:
    """States the size and terms first, and downloads when the names are followed by "yes"."""
    from filmkin_core.sources.download import DATA_SETS, data_sets

    names = [each.name for each in data_sets([name for name in text.casefold().split() if name != "yes"])]
    if not names:
        offers = tuple(Offer(f"/fetch {name}", f"{each.gives} · {each.size}") for name, each in DATA_SETS.items())
        return Reply("These public data sets can be downloaded.", blocks=(Offers("", offers),))
    if "yes" in text.casefold().split():
        return Reply(f"Fetching {listing(names)}.", job=Job("fetch", {"names": names}))
    terms = tuple((name, f"{DATA_SETS[name].size}; {DATA_SETS[name].terms}") for name in names)
    go = Offer(f"/fetch {' '.join(names)} yes", "download and import")
    return Reply("Before the download, its size and terms:", blocks=(Table("", terms),), offers=(go,))


def build(context: Context, text: str) -> Reply:
    return Reply("Rebuilding the clusters and the recommender.", job=Job("build"))


def export(context: Context, text: str) -> Reply:
    from filmkin_core.sources import exporting

    text, options = _options(text)
    if not text:
        raise FilmkinError(
            "Name the file, as in /export ~/films.json; add --format csv or --format letterboxd for those."
        )
    path = Path(text.strip("\"'"))
    written = exporting.export(context.db, context.shelf.person, path, options.get("format"), "force" in options)
    return Reply(f"Wrote {listing([str(path) for path in written])}.")


def undo_import(context: Context, confirmed: bool) -> Reply:
    """Says which import it would take back, and does so only when that is confirmed."""
    from filmkin_core.sources import undoing
    from filmkin_core.store.imports import latest_import

    if confirmed or not (latest := latest_import(context.db, context.shelf.person)):
        return Reply(undoing.undo_import(context.db, context.shelf.person))
    return Reply(
        f"This would remove the ratings, reviews and lists that your import of {latest[1]} brought.",
        notes=("What you have changed since stays, and so do data sets.",),
        offers=(Offer("/undo import yes", "take it back"),),
    )
