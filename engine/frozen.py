"""The base of every validated, saved description."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from engine.errors import UserError


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def checked(cls, **fields: Any) -> Self:
        """Build from what a user entered, raising `UserError` for the first impossible value."""
        try:
            return cls(**fields)
        except ValidationError as error:
            fault = error.errors()[0]
            field = [part for part in fault["loc"] if isinstance(part, str)][-1:] or ["settings"]
            name, reason = field[0].replace("_", " "), fault["msg"].replace("Input", "it", 1)
            raise UserError(f"Change the value for {name}: {reason}.", field[0]) from None

    def changed(self, **fields: Any) -> Self:
        """A validated copy with some fields replaced."""
        return self.checked(**{**dict(self), **fields})
