"""The one error for bad input."""


class InputError(ValueError):
    """Input that cannot be used. The text names the cause and what to do about it."""
