"""Commands that bring data in and take it out. The readers load only when one is used."""

import os
import re

from filmkin_core.chat.commands.options import split_options
from filmkin_core.chat.context import Context
from filmkin_core.chat.paths import path_in, paths_in
from filmkin_core.errors import FilmkinError
from filmkin_core.jobs import Job
from filmkin_core.replies import Offer, Reply
from filmkin_core.text.phrases import format_list, quoted

_IMPORT_VALUES = ("scale", "dates", "profile", "column", "value")
_IMPORT_FLAGS = ("watchlist", "publish", "force", "data-set", "dry-run", "yes")


def import_files(context: Context, text: str) -> Reply:
    """A data set, or a sheet in no service's layout, is only shown until the message ends in "yes"."""
    if not os.path.exists(os.path.expanduser(text)):
        text = re.sub(r"(?i)(?<=\S)\s+yes$", " --yes", text)
    text, options = split_options(text, _IMPORT_VALUES, _IMPORT_FLAGS)
    if not text:
        message = "Give the path of your export from Letterboxd, IMDb, Trakt or the like, or of a spreadsheet or list."
        return Reply(message, offers=(Offer("/import ", "then type the path, or drag the file here"),))
    given, paths = {option.name: option.value for option in options}, paths_in(text)
    scale, dates = given.get("scale"), given.get("dates")
    if dates not in (None, "dmy", "mdy") or not re.fullmatch(r"[1-9]\d{0,3}", scale or "5", re.ASCII):
        raise FilmkinError("--scale takes the highest rating, such as 10, and --dates takes dmy or mdy.")
    arguments = {
        "paths": [str(path.absolute()) for path in paths],
        "person": None if "data-set" in given else context.person,
        "confirming": True,
        "scale": scale and float(scale),
        "dates": dates,
        "profile": given.get("profile"),
        "columns": [option.value for option in options if option.name == "column"],
        "values": [option.value for option in options if option.name == "value"],
        "dry_run": "dry-run" in given,
        **{flag: flag in given for flag in ("watchlist", "publish", "force", "yes")},
    }
    kept = [option.written for option in options if option.name not in ("data-set", "dry-run", "yes")]
    message = " ".join(["/import", *(quoted(str(path)) for path in paths), *kept])
    return Reply(f"Reading {format_list([path.name for path in paths])}.", job=Job("import", arguments, message))


def build(context: Context, text: str) -> Reply:
    return Reply("Rebuilding the clusters and the recommender.", job=Job("build"))


def export(context: Context, text: str) -> Reply:
    from filmkin_core.sources import exporting

    text, typed = split_options(text, ["format"], ["force"])
    options = {option.name: option.value for option in typed}
    if not text:
        raise FilmkinError(
            "Name the file, as in /export ~/films.json; add --format csv or --format letterboxd for those."
        )
    path = path_in(text)
    written = exporting.export(context.db, context.shelf.person, path, options.get("format"), "force" in options)
    return Reply(f"Wrote {format_list([str(path) for path in written])}.")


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
