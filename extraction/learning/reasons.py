"""Why a candidate stands where it does, in plain words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from extraction.learning.labels import Labels
from extraction.learning.preparation import Prepared
from extraction.messages import Message

if TYPE_CHECKING:
    from extraction.run import Run


def reasons(run: "Run", prepared: Prepared, rows: Sequence[int], labels: Labels) -> list[list[Message]]:
    """For each row, one to three clauses that read as a line when joined by semicolons."""
    return [[Message("occurs %(count)s times", count=run.table["count"][int(row)])] for row in rows]
