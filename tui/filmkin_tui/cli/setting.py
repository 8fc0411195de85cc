"""What the commands share: the database, the user, and the way to the terminal."""

import os
import sys
import time
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from filmkin_core.errors import FilmkinError
from filmkin_core.text.words import printable

if TYPE_CHECKING:
    from filmkin_core.engine import Engine
    from filmkin_core.store.accounts import User

user_option = click.option("--user", "name", metavar="NAME", help="Act as this account.")
method_option = click.option(
    "--method",
    type=click.Choice(["default", "paper", "ratings"]),
    default="default",
    help="Filmkin's own, the paper's, or the paper's rival by ratings.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class ProgressBar:
    """A bar on a terminal, and elsewhere a line for each step. Quick work shows nothing."""

    _DELAY = 0.5  # seconds
    _WIDTH = 24

    def __init__(self) -> None:
        self._since: float | None = None
        self._shown = ""

    def __call__(self, step: str, done: float) -> None:
        self._since = self._since or time.monotonic()
        text = printable(step)
        if sys.stderr.isatty():
            text = f"\r{('#' * round(done * self._WIDTH)).ljust(self._WIDTH, '.')} {done:4.0%} {text[:48]:48}"
        if text != self._shown and time.monotonic() - self._since > self._DELAY:
            click.echo(text, err=True, nl=not sys.stderr.isatty())
            self._shown = text

    def clear(self) -> None:
        if self._shown.startswith("\r"):
            click.echo(f"\r{' ' * len(self._shown)}\r", err=True, nl=False)
        self._since, self._shown = None, ""


class Setting:
    def __init__(self) -> None:
        self.chosen_path: Path | None = None
        self.starter = os.environ.get("FILMKIN_STARTER") != "0"
        self.progress = ProgressBar()

    @cached_property
    def path(self) -> Path:
        if self.chosen_path:
            return Path(os.path.expanduser(self.chosen_path))
        from platformdirs import user_data_path

        return user_data_path("filmkin", appauthor=False) / "filmkin.db"

    @cached_property
    def engine(self) -> "Engine":
        from filmkin_core.engine import Engine

        return Engine(self.path, self.starter, self.progress)

    def signed_in(self, name: str) -> "User":
        """By the remembered sign-in, or else by password."""
        user = self.engine.accounts.named(name)
        if user != self.engine.accounts.remembered():
            user = self.proven(name)
        self.give_first_code(user)
        return user

    def give_first_code(self, user: "User") -> None:
        """On stderr, as stdout may be JSON."""
        if code := self.engine.accounts.first_recovery_code(user):
            complain(self, "\n".join(recovery_lines(user, code)))

    def proven(self, name: str) -> "User":
        accounts = self.engine.accounts
        return accounts.sign_in(accounts.named(name).name, password("FILMKIN_PASSWORD", "Password"))

    def print(self, *lines: str) -> None:
        self.progress.clear()
        for line in lines:
            print(printable(line), flush=True)


def recovery_lines(user: "User", code: str) -> list[str]:
    return [
        f"Recovery code: {code}",
        f"Keep it safe; it is shown only once. If {user.name}'s password is forgotten, filmkin user reset takes it.",
        "To replace it, run filmkin user recovery-code.",
    ]


def password(variable: str, prompt: str, twice: bool = False) -> str:
    if variable in os.environ:
        return os.environ[variable]
    if not sys.stdin.isatty():
        raise FilmkinError(f"There is no terminal to ask for the {prompt.lower()} in; set {variable}.")
    return click.prompt(prompt, hide_input=True, confirmation_prompt=twice, err=True)


def complain(setting: Setting, message: str) -> None:
    setting.progress.clear()
    click.echo(printable(message), err=True)
