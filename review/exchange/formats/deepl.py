"""A DeepL glossary: one target for each source term, between tabs, with no header or byte order mark."""

from collections.abc import Sequence

from extraction.messages import InputError, Message, translatable
from review.exchange.entry import APPROVED, Entry
from review.exchange.formats.delivery import Delivery

_PHRASE_BYTES = 1024
_GLOSSARY_BYTES = 10_000_000


def write(entries: Sequence[Entry], delivery: Delivery) -> bytes:
    """Where two entries translate one term, an approved one goes first, then the older."""
    if not delivery.target:
        raise InputError(Message("Choose the target language."))
    pairs: dict[str, str] = {}
    for entry in sorted(delivery.with_source(entries), key=lambda entry: entry.status != APPROVED):
        targets = entry.usable_terms_in(delivery.target)
        if not targets:
            delivery.leave_out(translatable("Entries with no usable equivalent in the target language: %(count)s."))
            continue
        target = targets[0].text
        for source in entry.terms_in(delivery.source):
            if max(len(source.text.encode()), len(target.encode())) > _PHRASE_BYTES:
                delivery.leave_out(translatable("Pairs longer than DeepL allows: %(count)s."))
            elif pairs.setdefault(source.text, target) != target:
                delivery.leave_out(translatable("Second translations of one source term: %(count)s."))
    data = "".join(f"{source}\t{target}\n" for source, target in pairs.items()).encode()
    if len(data) > _GLOSSARY_BYTES:
        raise InputError(Message("The glossary is larger than DeepL's 10 MB. Limit it to a status or a document."))
    return data
