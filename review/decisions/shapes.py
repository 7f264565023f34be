"""A term's text and forms as one value, so that a correction can be logged and taken back."""

from collections.abc import Sequence
from typing import TypedDict

from extraction.candidates.forms import fold
from extraction.messages import InputError, Message
from review.decisions.ledger import histories
from review.decisions.standing import in_force
from review.models.decisions import Decision, Term, TermForm


class Shape(TypedDict):
    text: str
    renamed: bool
    grouped: bool
    forms: list[str]


def shape_of(term: Term) -> Shape:
    forms = list(term.forms.order_by("pk").values_list("spelling", flat=True))
    return Shape(text=term.text, renamed=term.renamed, grouped=term.grouped, forms=forms)


def reshape(shapes: Sequence[tuple[Term, Shape]]) -> None:
    """Give each term its shape. Forms may move among these terms. Needs the lock."""
    TermForm.objects.filter(term__in=[term for term, _shape in shapes]).delete()
    for term, shape in shapes:
        term.text, term.renamed, term.grouped = shape["text"], shape["renamed"], shape["grouped"]
        term.save(update_fields=["text", "renamed", "grouped"])
    TermForm.objects.bulk_create(
        TermForm(project_id=term.project_id, term=term, folded=fold(form), spelling=form)
        for term, shape in shapes
        for form in shape["forms"]
    )


def restore_shapes(corrections: Sequence[Decision]) -> bool:
    """Put back what one step's corrections changed, unless that is done already. True if any grouping changed."""
    if not corrections:
        return False
    past = histories(decision.term for decision in corrections)
    shapes: list[tuple[Term, Shape]] = []
    regrouped = False
    for decision in corrections:
        standing = [step for step in in_force(past[decision.term_id]) if step.correction]
        if decision not in standing or not decision.correction:
            continue
        if decision != standing[-1]:
            raise InputError(
                Message("“%(term)s” has been corrected again since, so this can't be undone.", term=decision.term.text)
            )
        before, after = decision.correction["before"], decision.correction["after"]
        gained_since = [form for form in shape_of(decision.term)["forms"] if form not in after["forms"]]
        shapes.append((decision.term, before | {"forms": before["forms"] + gained_since}))
        regrouped |= before["forms"] != after["forms"]
    reshape(shapes)
    return regrouped
