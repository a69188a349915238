"""Errors that are meant for the user."""


class UserError(Exception):
    """One sentence naming the cause and the remedy. `field` names the setting at fault, if any."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Cancelled(Exception):
    """The user stopped the work."""
