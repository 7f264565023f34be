"""The curator's queue: terms that one reviewer accepted and another rejected."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from review.decisions.ledger import histories
from review.decisions.standing import Verdicts
from review.models.decisions import Decision, Status, Term
from review.models.projects import Project


class Dispute(NamedTuple):
    term: Term
    form: str
    votes: list[Decision]


def disputed_terms(project: Project) -> QuerySet[Term]:
    return Term.objects.filter(project=project, status=Status.DISPUTED).prefetch_related("forms").order_by("pk")


def with_votes(terms: Sequence[Term]) -> list[Dispute]:
    """`form` finds the term again, which a corrected citation form may not."""
    past = histories(terms)
    return [
        Dispute(term, term.forms.all()[0].spelling, list(Verdicts.of(past[term.pk]).reviewers.values()))
        for term in terms
    ]
