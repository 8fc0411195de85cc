"""The commands that bring data in, build on it and take it out."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from filmkin_core.errors import FilmkinError
from filmkin_tui.cli import printing
from filmkin_tui.cli.setting import Setting, complain, json_option, user_option

force_option = click.option("--force", is_flag=True, help="Replace the file if it exists.")


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=Path, metavar="PATH...")
@user_option
@click.option("--scale", type=click.FloatRange(1, 1000), help="The highest rating, where a file leaves it in doubt.")
@click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="The order of day and month, likewise.")
@click.option("--profile", metavar="NAME", help="Whose viewings to read, where Netflix's file has several profiles.")
@click.option("--column", "columns", multiple=True, metavar="FIELD=HEADING", help="Which column holds what.")
@click.option("--value", "values", multiple=True, metavar="TEXT=MEANING", help="seen, watchlist, skip or a rating.")
@click.option("--watchlist", is_flag=True, help="Rows without a rating or a date are films to see.")
@click.option("--yes", is_flag=True, help="Accept the reading of the columns that Filmkin proposes.")
@click.option("--force", is_flag=True, help="Import rows that do not look like films, and lists that you deleted.")
@click.option("--dry-run", is_flag=True, help="Show what would come in, and write nothing.")
@click.option("--publish", is_flag=True, help="Let other accounts read the reviews. Without it they are private.")
@json_option
@click.pass_obj
def import_(setting: Setting, paths: tuple[Path, ...], name: str | None, as_json: bool, **options: Any) -> None:
    """Import data sets, or with --user a personal history: files, folders or ZIPs."""
    from filmkin_core.sources.importing import import_paths

    person = None if name is None else setting.signed_in(name).id
    setting.engine.install_starter()
    report = import_paths(setting.engine.db, paths, person, setting.progress, **options)
    if as_json:
        setting.print(json.dumps(asdict(report)))
    else:
        setting.print(*[] if report.question else report.summary(), *_table_lines(report.tables()))
    if report.question or (report.empty and not (report.dry_run and report.of_data_set)):
        raise FilmkinError(report.question or "Nothing came in: the files have no rows that can be imported.")


def _table_lines(tables: list[tuple[str, list[tuple[str, ...]]]]) -> Iterator[str]:
    for title, rows in tables:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        yield f"{title}:"
        yield from (f"  {'  '.join(map(str.ljust, row, widths))}".rstrip() for row in rows)


@click.command()
@click.argument("names", nargs=-1, metavar="NAME...")
@click.pass_obj
def fetch(setting: Setting, names: tuple[str, ...]) -> None:
    """Download a real library (quick or full), refresh it, or fetch single data sets. Without a name, lists them."""
    from filmkin_core.jobs import Job, JobResult
    from filmkin_core.sources.fetching.choosing import chosen
    from filmkin_core.sources.fetching.data_sets import DATA_SETS, download_size

    for each in chosen(setting.engine.db, names) if names else DATA_SETS.values():
        click.echo(f"{each.name}: {each.gives}; {download_size([each])}. Terms: {each.terms}.", err=bool(names))
    if not names:
        return setting.print(*_bundle_lines())

    def announce(news: JobResult) -> None:
        if news.failed:
            complain(setting, "\n".join(news.lines))
        else:
            setting.print(*news.lines)

    result = Job("fetch", {"names": names}).run(setting.engine, announce)
    if result.failed:
        raise FilmkinError(" ".join(result.lines))
    announce(result)


def _bundle_lines() -> Iterator[str]:
    from filmkin_core.sources.fetching.choosing import REFRESH, RESUME
    from filmkin_core.sources.fetching.data_sets import BUNDLES, DATA_SETS, IMDB, download_size

    for name, bundle in BUNDLES.items():
        yield f"{name}: {', '.join(bundle.names)}; {download_size(DATA_SETS[each] for each in bundle.names)}."
    yield f"{REFRESH}: {IMDB} again, as the only one that gets newer."
    yield f"{RESUME}: whatever an earlier fetch left unfinished."


@click.command()
@json_option
@click.pass_obj
def library(setting: Setting, as_json: bool) -> None:
    """Say what the library holds, and how recent it is."""
    from filmkin_core.chat.commands.fetching import library_status

    setting.engine.install_starter()
    status = library_status(setting.engine.db)
    setting.progress.clear()
    if as_json:
        setting.print(json.dumps(printing.as_json(status)))
    else:
        printing.show(status)


@click.command()
@click.pass_obj
def build(setting: Setting) -> None:
    """Cluster the films, fit the recommender, and read new plots with the language model."""
    from filmkin_core.jobs import Job

    setting.print(*Job("build").run(setting.engine).lines)


@click.command()
@click.argument("file", type=Path)
@click.option("--user", "name", metavar="NAME", required=True, help="Whose data.")
@click.option(
    "--format", "form", type=click.Choice(["json", "csv", "letterboxd"]), help="By default, by the file's ending."
)
@force_option
@click.pass_obj
def export(setting: Setting, file: Path, name: str, form: Any, force: bool) -> None:
    """Write a user's own data."""
    from filmkin_core.sources import exporting

    written = exporting.export(setting.engine.db, setting.signed_in(name).id, file, form, force)
    setting.print(*(f"Wrote {path}." for path in written))


@click.command()
@click.argument("file", type=Path)
@force_option
@click.pass_obj
def backup(setting: Setting, file: Path, force: bool) -> None:
    """Copy the database, safely even while it is in use."""
    from filmkin_core.sources import exporting

    if not setting.path.exists():
        raise click.ClickException(f"There is no database at {setting.path} to back up.")
    exporting.backup(setting.engine.db, file, force)
    setting.print(f"Wrote {file}.")


COMMANDS = (import_, fetch, library, build, export, backup)
