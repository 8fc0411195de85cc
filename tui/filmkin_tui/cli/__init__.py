"""The command line. Each command imports what it needs when it runs, so that all of them start quickly."""

import io
import os
import sys
from pathlib import Path

import click

from filmkin_core import __version__
from filmkin_core.errors import explain
from filmkin_tui.cli import asking, data, evaluating, users
from filmkin_tui.cli.setting import Setting, complain


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--db", type=Path, envvar="FILMKIN_DB", help="The database file. [env: FILMKIN_DB]", metavar="PATH")
@click.version_option(__version__)
@click.pass_context
def filmkin(context: click.Context, db: Path | None) -> None:
    """A film recommender that you talk to. Without a command, opens the chat."""
    setting: Setting = context.obj
    setting.chosen_path = db
    if context.invoked_subcommand:
        return
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError("The chat needs a terminal; without one, use filmkin ask.")
    from filmkin_tui.app import Filmkin

    app = Filmkin(setting.path, setting.starter)
    app.run()
    context.exit(app.return_code or 0)


for command in (asking.ask, asking.clusters, *data.COMMANDS, evaluating.evaluate, users.user):
    filmkin.add_command(command)


def run(arguments: list[str]) -> int:
    """Runs a command line and returns its exit code. Every failure is a sentence on stderr."""
    setting = Setting()
    try:
        return filmkin.main(arguments, "filmkin", standalone_mode=False, obj=setting) or 0
    except click.ClickException as error:
        complain(setting, error.format_message())
        return error.exit_code
    except click.Abort:
        complain(setting, "Stopped.")
        return 130
    except Exception as error:
        complain(setting, explain(error, setting.path))
        return 1


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small, and waking threads costs more
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):  # Windows would give a pipe or a file its legacy code page
            keeps_its_own = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if keeps_its_own else encoding, errors="replace")
    sys.exit(run(sys.argv[1:]))  # given none, click would expand the ? and * of a question on Windows
