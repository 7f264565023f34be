"""What every writer is asked for, and what it gives."""

from collections import Counter
from dataclasses import dataclass, field

from extraction.messages import Message


@dataclass
class Delivery:
    """`source` is the project's language; only bilingual formats use `target`."""

    title: str
    source: str
    target: str = ""
    _omissions: Counter[str] = field(default_factory=Counter)

    def leave_out(self, what: str, count: int = 1) -> None:
        """`what` is a translatable text with a %(count)s field."""
        self._omissions[what] += count

    @property
    def left_out(self) -> list[Message]:
        return [Message(what, count=count) for what, count in self._omissions.items() if count]
