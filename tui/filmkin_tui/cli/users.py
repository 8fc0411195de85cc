"""filmkin user."""

import sys

import click

from filmkin_tui.cli.setting import Setting, password, recovery_lines


@click.group()
def user() -> None:
    """Add or remove an account, or change or reset its password."""


@user.command()
@click.argument("name")
@click.pass_obj
def add(setting: Setting, name: str) -> None:
    """Register an account. The password comes from FILMKIN_PASSWORD or a prompt."""
    accounts = setting.engine.accounts
    added = accounts.register(name, password("FILMKIN_PASSWORD", "Password", twice=True))
    setting.print(f"Added {added.name}.", *recovery_lines(added, accounts.new_recovery_code(added)))


@user.command()
@click.argument("name")
@click.pass_obj
def passwd(setting: Setting, name: str) -> None:
    """Change a password, from FILMKIN_PASSWORD to FILMKIN_NEW_PASSWORD, or by prompts."""
    owner = setting.proven(name)
    setting.engine.accounts.change_password(owner, password("FILMKIN_NEW_PASSWORD", "New password", twice=True))
    setting.print(f"Changed the password of {owner.name}.")
    setting.give_first_code(owner)


@user.command()
@click.argument("name")
@click.pass_obj
def reset(setting: Setting, name: str) -> None:
    """Replace a forgotten password, with FILMKIN_RECOVERY_CODE and FILMKIN_NEW_PASSWORD, or by prompts."""
    accounts = setting.engine.accounts
    owner, code = accounts.reset_password(
        accounts.named(name).name,
        password("FILMKIN_RECOVERY_CODE", "Recovery code"),
        password("FILMKIN_NEW_PASSWORD", "New password", twice=True),
    )
    setting.print(f"Reset the password of {owner.name}. The old code is used up.", *recovery_lines(owner, code))


@user.command("recovery-code")
@click.argument("name")
@click.pass_obj
def recovery_code(setting: Setting, name: str) -> None:
    """Replace the recovery code. It needs the account's password."""
    owner = setting.proven(name)
    setting.print(*recovery_lines(owner, setting.engine.accounts.new_recovery_code(owner)))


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
