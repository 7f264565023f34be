"""Where an adopted sentence comes from. An entry holds its citation as text, so it outlives the document."""

from django.contrib.auth.models import User
from django.db import transaction

from review.decisions.ledger import in_turns
from review.exchange.entry import clean_line
from review.models.documents import Document
from review.models.termbase import Concept, Revision
from review.termbase.store import Change, load_entries, lock_termbase, store_changes

_PAGE = ", p. "


def cite(document: Document, page: int | None = None) -> str:
    """`Author (2020). Title, p. 3`, with whichever parts are known."""
    origin = " ".join(filter(None, [document.author, f"({document.year})" if document.year else ""]))
    work = f"{origin.rstrip('.')}. {document}" if origin else str(document)
    return clean_line(f"{work}{_PAGE}{page}" if page else work)


def update_citations(document: Document, former: str, user: User) -> None:
    """After its title, author or year was corrected. A citation that somebody has reworded is left alone."""
    termbase_id, current = document.project.termbase_id, cite(document)

    def updated(source: str) -> str:
        follows = source == former or source.startswith(former + _PAGE)
        return current + source.removeprefix(former) if follows else source

    for ids in in_turns(list(document.citing_concepts.values_list("pk", flat=True))):
        with transaction.atomic():
            lock_termbase(termbase_id)
            changes = []
            for pk, before in load_entries(Concept.objects.filter(pk__in=ids, termbase=termbase_id)).items():
                after = before.copy()
                for term in after.terms:
                    term.context_source = updated(term.context_source)
                for definition in after.definitions:
                    definition.source = updated(definition.source)
                if after != before:
                    changes.append(Change(pk, before, after))
            store_changes(changes, Revision.Action.EDIT, user)
