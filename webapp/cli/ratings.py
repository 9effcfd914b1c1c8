"""``ratings export`` and ``ratings import``."""

import click


@click.group()
def ratings() -> None:
    """Export and import the raw ratings."""
