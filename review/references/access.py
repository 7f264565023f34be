"""Who may see and use a reference corpus.

No page shows its text. Its counts still tell whether it holds a given phrase, so it is private until it is shared.
"""

from contextlib import suppress
from functools import lru_cache

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet

from extraction.measures.reference import FrequencyList, Reference
from extraction.measures.reference_files import load_reference
from extraction.messages import InputError, Message
from review.models.projects import Project
from review.models.references import ReferenceCorpus

SHOWN_WORDS = 5

_load_reference = lru_cache(maxsize=8)(load_reference)


def managed_references(user: User) -> QuerySet[ReferenceCorpus]:
    references = ReferenceCorpus.objects.all()
    return references if user.is_superuser else references.filter(owner=user)


def visible_references(user: User) -> QuerySet[ReferenceCorpus]:
    return managed_references(user) | ReferenceCorpus.objects.filter(shared=True).exclude(stored_in="")


def usable_references(user: User, project: Project) -> QuerySet[ReferenceCorpus]:
    """Those in the project's language that the user may see, and the one that the project uses."""
    wanted = Q(pk__in=visible_references(user), language=project.language) | Q(pk=project.reference_id)
    return ReferenceCorpus.objects.filter(wanted).exclude(stored_in="")


def open_reference(record: ReferenceCorpus) -> Reference:
    try:
        return _load_reference(record.folder / record.stored_in)
    except FileNotFoundError as error:
        lost = Message(
            "The files of the reference corpus “%(name)s” are missing. Choose another in the project's settings.",
            name=record.name,
        )
        raise InputError(lost) from error


def commonest_words(record: ReferenceCorpus) -> list[tuple[str, float]]:
    """Of a frequency list, for its owner to see that the right columns were read."""
    with suppress(InputError):
        if record.is_list and isinstance(reference := open_reference(record), FrequencyList):
            return reference.entries.top_k(SHOWN_WORDS, by="count").sort("count", descending=True).rows()
    return []


def reference_of(project: Project) -> Reference | None:
    """None for the built-in frequencies."""
    record = ReferenceCorpus.objects.filter(pk=project.reference_id).first() if project.reference_id else None
    return open_reference(record) if record else None
