"""From a candidate's text and forms to the stored terms that they belong to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from extraction.candidates.forms import fold
from extraction.messages import InputError, Message
from review.bulk import insert
from review.models.decisions import LONGEST_TERM, Term, TermForm
from review.models.projects import Project


class Subject(NamedTuple):
    """What a decision is about. Without forms, the text is the only one."""

    text: str
    forms: Sequence[str] = ()

    def spellings(self) -> dict[str, str]:
        """The forms by their folded spelling, the text's own first."""
        own = fold(self.text)
        spellings = {fold(form): form for form in self.forms or [self.text]}
        return ({own: self.text} if own in spellings else {}) | spellings


def clean_text(text: str) -> str:
    """A term on one line, with single spaces."""
    cleaned = " ".join(text.replace("\0", " ").split())
    if not fold(cleaned):
        raise InputError(Message("A term can't be empty."))
    if len(cleaned) > LONGEST_TERM:
        raise InputError(Message("A term can have at most %(limit)s characters.", limit=LONGEST_TERM))
    return cleaned


def clean_subject(subject: Subject) -> Subject:
    """A corpus can hold an endless word, which must still be possible to reject: it is cut, not refused."""
    text, *forms = (clean_text(spelling[:LONGEST_TERM]) for spelling in (subject.text, *subject.forms))
    return Subject(text, forms)


def terms_by_form(project: Project, folded_forms: Iterable[str]) -> dict[str, Term]:
    """The forms of one term share one instance of it."""
    terms: dict[int, Term] = {}
    stored = TermForm.objects.filter(project=project, folded__in=list(folded_forms)).select_related("term")
    return {form.folded: terms.setdefault(form.term_id, form.term) for form in stored}


def resolve(project: Project, subjects: Sequence[Subject]) -> list[list[Term]]:
    """Each subject's terms, the main one first; makes those that are missing, and stores new forms. Needs the lock.

    A subject has several when a run has put together forms that were decided apart.
    """
    spellings = [subject.spellings() for subject in subjects]
    known = terms_by_form(project, {folded for forms in spellings for folded in forms})
    new_terms, new_forms, resolved = [], [], []
    for subject, forms in zip(subjects, spellings, strict=True):
        terms = _owners(forms, known)
        if not terms:
            terms = [Term(project_id=project.pk, text=subject.text)]
            new_terms.append(terms[0])
        if not terms[0].grouped:
            for folded in [folded for folded in forms if folded not in known]:
                known[folded] = terms[0]
                new_forms.append(TermForm(project_id=project.pk, term=terms[0], folded=folded, spelling=forms[folded]))
        resolved.append(terms)
    insert(new_terms)
    insert(new_forms)
    return resolved


def _owners(forms: Iterable[str], known: dict[str, Term]) -> list[Term]:
    """What a person has split stays apart, even while the live run still shows it in one row."""
    owners = list({id(known[folded]): known[folded] for folded in forms if folded in known}.values())
    if owners and owners[0].grouped:
        return owners[:1]
    return [term for term in owners if not term.grouped]
