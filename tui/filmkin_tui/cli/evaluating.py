"""filmkin evaluate."""

import click


@click.command()
def evaluate() -> None:
    raise click.UsageError("Not wired yet.")
