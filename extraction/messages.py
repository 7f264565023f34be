"""Words for users, kept apart from their values so that the app can translate them."""

from collections.abc import Callable
from typing import Any


def translatable(text: str) -> str:
    """Mark a fixed text for the message catalogue."""
    return text


class Message:
    """A template with %(name)s fields, and the values that fill them."""

    def __init__(self, template: str, /, **values: str | int | float) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.template) % self.values

    def to_json(self) -> dict[str, Any]:
        return {"template": self.template, "values": self.values}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Message":
        return cls(stored["template"], **stored["values"])

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Message({self.render()!r})"


class InputError(ValueError):
    """Something that the user supplied can't be used. The message says why, and what to do."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
