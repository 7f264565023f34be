"""An OmegaT glossary: source, target and comment between tabs, with no header and no quoting."""

from collections.abc import Sequence

from extraction.messages import translatable
from review.exchange.entry import DEPRECATED, Entry, clean_line
from review.exchange.formats.delivery import Delivery


def write(entries: Sequence[Entry], delivery: Delivery) -> bytes:
    """A line for each pair of terms. A deprecated term is still looked up, but never offered."""
    lines = []
    for entry in delivery.with_source(entries):
        targets = [term.text for term in entry.usable_terms_in(delivery.target)]
        # OmegaT skips a line that has one field.
        comment = _comment(entry, delivery) or ("" if targets else "No equivalent")
        for source in entry.terms_in(delivery.source):
            if source.text.startswith("#"):
                delivery.leave_out(translatable("Terms that start with #, which OmegaT takes for comments: %(count)s."))
            else:
                lines += [f"{source.text}\t{target}\t{comment}".rstrip("\t") + "\n" for target in targets or [""]]
    return "".join(lines).encode()


def _comment(entry: Entry, delivery: Delivery) -> str:
    definition = entry.definition_in(delivery.source) or entry.definition_in(delivery.target)
    avoided = ", ".join(term.text for term in entry.terms_in(delivery.target) if term.usage == DEPRECATED)
    parts = [definition.text if definition else "", avoided and f"Avoid: {avoided}", entry.note]
    return clean_line(" ".join(filter(None, parts)))
