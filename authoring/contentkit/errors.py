"""The failure that is not a fault in the content."""


class CannotRunError(Exception):
    """A command cannot do its work. The message names the cause, and what to do if it can."""
