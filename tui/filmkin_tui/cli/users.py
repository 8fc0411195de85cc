"""filmkin user."""

import sys

import click

from filmkin_tui.cli.setting import Setting, password


@click.group()
def user() -> None:
    """Add or remove an account, or change its password."""


@user.command()
@click.argument("name")
@click.pass_obj
def add(setting: Setting, name: str) -> None:
    """Register an account. The password comes from FILMKIN_PASSWORD or a prompt."""
    added = setting.engine.accounts.register(name, password("FILMKIN_PASSWORD", "Password", twice=True))
    setting.print(f"Added {added.name}.")


@user.command()
@click.argument("name")
@click.pass_obj
def passwd(setting: Setting, name: str) -> None:
    """Change a password, from FILMKIN_PASSWORD to FILMKIN_NEW_PASSWORD, or by prompts."""
    owner = setting.proven(name)
    setting.engine.accounts.change_password(owner, password("FILMKIN_NEW_PASSWORD", "New password", twice=True))
    setting.print(f"Changed the password of {owner.name}.")


@user.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask again.")
@click.pass_obj
def remove(setting: Setting, name: str, yes: bool) -> None:
    """Delete an account with all its data. It needs the account's password."""
    owner = setting.proven(name)
    if sys.stdin.isatty() and not yes:
        click.confirm(f"Delete {owner.name}'s ratings, reviews and lists for good?", abort=True, err=True)
    setting.engine.remove_account(owner)
    setting.print(f"Removed {owner.name}.")
