"""The commands that analyse moves."""

from nashlab.commands import Commands


def add_commands(commands: Commands) -> None:
    """Declare `analyze`, `power` and `reproduce`."""
