"""Projects that fill one termbase. Members of each can read and edit all of it, so a common owner must join them."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery

from extraction.messages import InputError, Message
from review.access import visible_projects
from review.decisions.ledger import in_turns, locked
from review.exchange.entry import new_identifier
from review.models.projects import Project, Role
from review.models.termbase import Acceptance, Concept, Revision, Termbase
from review.termbase.editing import concepts_of
from review.termbase.store import insert_concepts, load_entries, lock_termbase

_COPIED = ("origin", "version", "author", "created_at", "changed_at", "term_import_id", "fingerprint")


def is_shared(project: Project) -> bool:
    return Project.objects.filter(termbase=project.termbase_id).exclude(pk=project.pk).exists()


def known_partners(project: Project, user: User) -> QuerySet[Project]:
    """Only those that the user is a member of."""
    return visible_projects(user).filter(termbase=project.termbase_id).exclude(pk=project.pk)


def joinable_projects(project: Project, user: User) -> QuerySet[Project]:
    """The user must own every project that uses a termbase to bring another one in."""
    owned = visible_projects(user).filter(role=Role.OWNER).values("pk")  # type: ignore[misc]
    closed = Project.objects.exclude(pk__in=owned).values("termbase")
    return Project.objects.filter(pk__in=owned).exclude(termbase__in=closed).exclude(termbase=project.termbase_id)


def join_termbase(project: Project, user: User, other: Project) -> None:
    """The project's entries move into the other's termbase as they are: merging them is a curator's choice."""
    with transaction.atomic(), locked(project):
        for termbase_id in sorted([project.termbase_id, other.termbase_id]):
            lock_termbase(termbase_id)
        if is_shared(project) or not joinable_projects(project, user).filter(pk=other.pk).exists():
            raise InputError(Message("This project can't join that termbase."))
        clashing = list(concepts_of(project).filter(identifier__in=concepts_of(other).values("identifier")))
        for concept in clashing:
            concept.identifier = new_identifier()
        Concept.objects.bulk_update(clashing, ["identifier"], batch_size=300)
        concepts_of(project).update(termbase=other.termbase_id)
        former = project.termbase
        _attach(project, other.termbase_id)
        former.delete()


def leave_termbase(project: Project) -> None:
    """The project goes on with a copy, and the others keep theirs: nobody loses an entry."""
    if not is_shared(project):
        raise InputError(Message("The termbase is not shared."))
    shared_id, own = project.termbase_id, Termbase.objects.create(name=project.name)
    copies: dict[int, tuple[int, int]] = {}
    # The bulk is copied in short turns, out of sight. The last pass, under the lock, catches what changed meanwhile.
    for ids in in_turns(list(concepts_of(project).order_by("pk").values_list("pk", flat=True))):
        with transaction.atomic():
            copies |= _copy(Concept.objects.filter(pk__in=ids), own)
    with locked(project):
        lock_termbase(shared_id)
        versions = dict(concepts_of(project).values_list("pk", "version"))
        stale = [pk for pk, (_, version) in copies.items() if versions.get(pk) != version]
        Concept.objects.filter(pk__in=[copies.pop(pk)[0] for pk in stale]).delete()
        _copy(Concept.objects.filter(pk__in=versions.keys() - copies.keys()), own)
        links = Acceptance.objects.filter(term__project=project)
        identifier = Concept.objects.filter(pk=OuterRef(OuterRef("concept"))).values("identifier")
        links.update(concept=Subquery(own.concepts.filter(identifier=Subquery(identifier)).values("pk")))
        _attach(project, own.pk)


def _copy(concepts: QuerySet[Concept], termbase: Termbase) -> dict[int, tuple[int, int]]:
    """The copy's id and version, by the original's id."""
    originals = {pk: row for pk, *row in concepts.values_list("pk", *_COPIED)}
    entries = {pk: entry for pk, entry in load_entries(concepts).items() if pk in originals}
    made = insert_concepts(
        [(Concept(termbase=termbase, **dict(zip(_COPIED, originals[pk], strict=True))), entries[pk]) for pk in entries]
    )
    copies = dict(zip(entries, made, strict=True))
    revisions = list(Revision.objects.filter(concept__in=list(copies)).order_by("pk"))
    for revision in revisions:
        revision.pk, revision.concept = None, copies[revision.concept_id]
    Revision.objects.bulk_create(revisions)
    cited = Concept.cited.through.objects
    pairs = cited.filter(concept__in=list(copies)).values_list("concept", "document")
    cited.bulk_create(cited.model(concept=copies[pk], document_id=document_id) for pk, document_id in pairs)
    return {pk: (copy.pk, copy.version) for pk, copy in copies.items()}


def _attach(project: Project, termbase_id: int) -> None:
    project.termbase_id = termbase_id
    project.save(update_fields=["termbase"])
