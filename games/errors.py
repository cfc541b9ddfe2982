"""The one exception that means "the user can fix this"."""


class UserError(ValueError):
    """A mistake in a setting, a move or a file. Its message is shown without a traceback."""
