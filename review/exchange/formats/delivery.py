"""What every writer is asked for, and its account of what it had to leave out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from extraction.messages import Message, translatable
from review.exchange.entry import Entry


@dataclass
class Delivery:
    """`source` is the language that comes first; only bilingual formats use `target`."""

    title: str
    source: str
    target: str = ""
    _omissions: Counter[str] = field(default_factory=Counter)

    def leave_out(self, what: str, count: int = 1) -> None:
        """`what` is a translatable text with a %(count)s field."""
        self._omissions[what] += count

    def with_source(self, entries: Sequence[Entry]) -> list[Entry]:
        usable = [entry for entry in entries if entry.terms_in(self.source)]
        what = translatable("Entries with no term in the source language: %(count)s.")
        self.leave_out(what, len(entries) - len(usable))
        return usable

    @property
    def left_out(self) -> list[Message]:
        return [Message(what, count=count) for what, count in self._omissions.items() if count]
