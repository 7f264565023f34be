"""Filling an accepted term's entry from the desk. Doing any of these twice is the same as doing it once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.db import transaction

from extraction.candidates.concordance import on_one_line
from extraction.candidates.forms import fold
from extraction.messages import InputError, Message
from extraction.text.corpus import Corpus
from review.decisions.subjects import clean_text
from review.exchange.entry import UNACCEPTED, Definition, Designation, Entry, clean_line, same_language
from review.exchange.language_tags import parse_language
from review.models.decisions import Status, Term
from review.models.documents import Document
from review.models.projects import Project
from review.models.termbase import Concept, Revision
from review.termbase.citations import cite
from review.termbase.display import ShownEntry, show_entries
from review.termbase.editing import EditConflict, concepts_of, editing, merge_entries
from review.termbase.entries import concepts_with_terms, sync_entries
from review.termbase.store import author_of, create_concepts, load_entries, lock_termbase


def adopt_definition(
    project: Project, user: User, term: Term, corpus: Corpus, token: int, version: int | None = None
) -> None:
    """The sentence around the token. To replace somebody else's, `version` must be the entry's as the user saw it."""
    with _entry_of(project, user, term) as (concept, entry):
        text, source = _quote(project, concept, corpus, token)
        former = entry.definition_in(project.language)
        if former is None:
            entry.definitions.append(Definition(project.language, text, source))
        elif former.text != text:
            _check_seen(concept, user, version)
            former.text, former.source = text, source


def adopt_context(
    project: Project, user: User, term: Term, corpus: Corpus, token: int, version: int | None = None
) -> None:
    """As `adopt_definition`. Among synonyms, the context goes to the one that was accepted."""
    with _entry_of(project, user, term) as (concept, entry):
        text, source = _quote(project, concept, corpus, token)
        forms = {fold(spelling) for spelling in _spellings(term)}
        own = (each for each in entry.terms_in(project.language) if fold(each.text) in forms)
        designation = next(own, entry.headword(project.language))
        if designation.context != text:
            if designation.context:
                _check_seen(concept, user, version)
            designation.context, designation.context_source = text, source


@transaction.atomic
def add_equivalent(project: Project, user: User, term: Term, language: str, text: str) -> None:
    """In the project's own language it is a synonym, or an acronym where it is all capitals.

    Where just one entry has that equivalent and lacks the project's language, the two are linked: they become one.
    """
    text, tag = clean_text(clean_line(text)), parse_language(language)
    if not tag:
        raise InputError(Message("“%(language)s” is not a known language or language code.", language=language))
    concept = _concept_of(project, user, term)
    ids = concepts_with_terms(project.termbase_id, tag, [text]).get(fold(text), set())
    holders = {} if concept.pk in ids else load_entries(Concept.objects.filter(pk__in=ids))
    counterparts = [pk for pk, entry in holders.items() if not entry.terms_in(project.language)]
    if len(counterparts) == 1:
        older, newer = Concept.objects.filter(pk__in=[concept.pk, *counterparts]).order_by("pk")
        merge_entries(project, user, older, newer, [older.version, newer.version])
    elif concept.pk not in ids:
        is_acronym = text.isupper() and " " not in text and same_language(tag, project.language)
        with editing(project, user, concept, concept.version) as entry:
            entry.terms.append(Designation(tag, text, kind="acronym" if is_acronym else ""))


def entries_of(project: Project, term: Term) -> list[ShownEntry]:
    """Oldest first: the desk fills the first."""
    return show_entries(project, Concept.objects.filter(acceptances__term=term).order_by("pk").distinct())


@contextmanager
def _entry_of(project: Project, user: User, term: Term) -> Iterator[tuple[Concept, Entry]]:
    with transaction.atomic():
        concept = _concept_of(project, user, term)
        with editing(project, user, concept, concept.version) as entry:
            yield concept, entry


def _concept_of(project: Project, user: User, term: Term) -> Concept:
    """A term that isn't accepted, as during a dispute, gets an entry that waits for it."""
    lock_termbase(project.termbase_id)
    if term.status == Status.ACCEPTED and not term.acceptances.exists():
        sync_entries(project, [term], user)
    ids = set(term.acceptances.values_list("concept", flat=True))
    ids = ids or set().union(*concepts_with_terms(project.termbase_id, project.language, _spellings(term)).values())
    if concept := concepts_of(project).filter(pk__in=ids).order_by("pk").first():
        return concept
    waiting = Entry([Designation(project.language, clean_line(term.text))], status=UNACCEPTED)
    return create_concepts(project.termbase_id, [waiting], Concept.Origin.REVIEW, user)[0]


def _spellings(term: Term) -> list[str]:
    return [term.text, *term.forms.values_list("spelling", flat=True)]


def _check_seen(concept: Concept, user: User, version: int | None) -> None:
    by_others = Revision.edits().filter(concept=concept).exclude(author=author_of(user))
    if version != concept.version and (concept.origin != Concept.Origin.REVIEW or by_others.exists()):
        raise EditConflict(Message("The entry already has one, from somebody else. Look at the entry, then try again."))


def _quote(project: Project, concept: Concept, corpus: Corpus, token: int) -> tuple[str, str]:
    """The sentence and its citation. The concept will follow corrections to the document's title."""
    digest, name = corpus.documents.select("digest", "name").row(int(corpus.document_of(token)))
    if document := project.documents.filter(digest=digest, state=Document.State.READ).first():
        concept.cited.add(document)
    sentence = clean_line(on_one_line(corpus.slice(*corpus.sentence_around(token))))
    return sentence, cite(document or Document(name=name), corpus.page_of(token))
