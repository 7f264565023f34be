"""Searching and filtering the entries."""

from itertools import dropwhile, islice

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from extraction.candidates.forms import fold_for_search
from review.exchange.entry import DEPRECATED, clean_line, same_language
from review.models.projects import Project
from review.models.termbase import Concept, ConceptDefinition, ConceptTerm
from review.termbase.editing import concepts_of

NEEDS = {
    "definition": _("No definition"),
    "context": _("No context"),
    "equivalent": _("No equivalent"),
    "check": _("Accepted by the model"),
    "merge": _("Shares a term with another entry"),
}
SUGGESTIONS = 8
ORDERS = {"term": _("A to Z"), "changed": _("Last changed first")}


def in_language(language: str) -> Q:
    return Q(language=language) | Q(language__startswith=f"{language}-")


def find_concepts(
    project: Project, search: str = "", status: str = "", need: str = "", language: str = "", order: str = "term"
) -> QuerySet[Concept]:
    """`need` is one of NEEDS. `language` is the one in which an equivalent is needed: without it, any will do."""
    concepts = concepts_of(project)
    terms = ConceptTerm.objects.filter(concept=OuterRef("pk"))
    definitions = ConceptDefinition.objects.filter(concept=OuterRef("pk"))
    own = in_language(project.language)
    leading = []
    if search := clean_line(search):
        found = Q(folded__contains=fold_for_search(search))
        in_terms = Exists(terms.filter(found))
        concepts = concepts.filter(in_terms | Exists(definitions.filter(found)) | Q(identifier=search))
        leading = [Exists(terms.filter(folded=fold_for_search(search))).desc(), in_terms.desc()]
    if status:
        concepts = concepts.filter(status=status)
    match need:
        case "definition":
            concepts = concepts.filter(~Exists(definitions.filter(own)))
        case "context":
            concepts = concepts.filter(~Exists(terms.filter(own).exclude(context="")))
        case "equivalent":
            equivalents = terms.filter(in_language(language) if language else ~own).exclude(usage=DEPRECATED)
            concepts = concepts.filter(~Exists(equivalents))
        case "check":
            concepts = concepts.filter(by_model=True)
        case "merge":
            twins = ConceptTerm.objects.filter(concept__termbase=project.termbase_id).values("folded", "language")
            repeated = twins.annotate(entries=Count("concept", distinct=True)).filter(entries__gt=1).values("folded")
            concepts = concepts.filter(pk__in=ConceptTerm.objects.filter(folded__in=repeated).values("concept"))
    if order == "changed":
        return concepts.order_by("-changed_at", "-pk")
    first = terms.order_by("pk").values("folded")
    return concepts.order_by(*leading, Coalesce(Subquery(first.filter(own)[:1]), Subquery(first[:1])), "pk")


def next_identifier(concepts: QuerySet[Concept], identifier: str) -> str | None:
    following = dropwhile(lambda each: each != identifier, concepts.values_list("identifier", flat=True))
    return next(islice(following, 1, None), None)


def languages_of(project: Project) -> list[str]:
    """The project's own, then the termbase's, the one with most terms first, then its other projects'."""
    terms = ConceptTerm.objects.filter(concept__termbase=project.termbase_id).exclude(language=project.language)
    used = terms.values("language").annotate(terms=Count("pk")).order_by("-terms", "language")
    partners = Project.objects.filter(termbase=project.termbase_id).values_list("language", flat=True)
    return list(dict.fromkeys([project.language, *(each["language"] for each in used), *partners]))


def usual_other_language(own: str, *others: str) -> str:
    """What a new equivalent is taken to be in. Empty where nothing tells, since a guess would be stored unnoticed."""
    return next((tag for tag in others if not same_language(tag, own)), "")


def terms_starting(project: Project, language: str, text: str) -> list[str]:
    terms = ConceptTerm.objects.filter(in_language(language), concept__termbase=project.termbase_id)
    found = terms.filter(folded__startswith=fold_for_search(clean_line(text))).exclude(usage=DEPRECATED)
    return list(found.order_by("text").values_list("text", flat=True).distinct()[:SUGGESTIONS])


def homonyms(project: Project, concept: Concept) -> QuerySet[Concept]:
    """The other entries that have one of this entry's terms."""
    same = Q(pk=None)
    for language, folded in concept.terms.values_list("language", "folded")[:100]:
        same |= Q(language=language, folded=folded)
    return concepts_of(project).filter(pk__in=ConceptTerm.objects.filter(same).values("concept")).exclude(pk=concept.pk)
