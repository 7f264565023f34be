"""What the termbase's tests do again and again."""

from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile

from review.decisions.recording import Subject, decide
from review.exchange.importing import stage_import, start_import
from review.termbase.editing import concepts_of, editing
from review.termbase.store import load_entries


def judge(project, user, *texts, verdict="accept", **details):
    """Returns the terms and the batch."""
    batch = uuid4()
    return decide(project, user, [Subject(text) for text in texts], verdict, batch=batch, **details), batch


def entries(project):
    return list(load_entries(concepts_of(project)).values())


def texts(project):
    return [[term.text for term in entry.terms] for entry in entries(project)]


def concept(project, text):
    return concepts_of(project).filter(terms__text=text).earliest("pk")


def edit(project, user, text):
    found = concept(project, text)
    return editing(project, user, found, found.version)


def import_list(project, user, run_jobs, content, as_terms=True, name="list.csv"):
    file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
    term_import = stage_import(project, user, file, as_terms)
    start_import(term_import)
    run_jobs()
    project.refresh_from_db(fields=["ranking"])
    term_import.refresh_from_db()
    return term_import
