"""A project to try things on: scikit-learn's reference documentation, which is installed with Termsite."""

import io
from pathlib import Path
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Replace
from django.utils.translation import gettext

from review.decisions.recording import Subject, decide
from review.models.decisions import Origin, Verdict
from review.models.projects import Project
from review.pipeline.uploads import add_documents
from review.projects.demo.manual import AUTHOR, chapters
from review.projects.lifecycle import create_project

STARTER_LISTS = {Verdict.ACCEPT: "terms.txt", Verdict.REJECT: "non-terms.txt"}


def create_demo(user: User) -> Project:
    files = [(f"{title}.txt", io.BytesIO(text.encode())) for title, text in chapters()]
    with transaction.atomic():
        project = create_project(user, gettext("Demo: machine learning"), "en")
        for verdict, file_name in STARTER_LISTS.items():
            lines = Path(__file__).with_name(file_name).read_text(encoding="utf-8").splitlines()
            subjects = [Subject(line) for line in lines if not line.startswith("#")]
            note = gettext("From the demo's model-labelled starter list.")
            decide(project, None, subjects, verdict, batch=uuid4(), origin=Origin.IMPORT, note=note)
        add_documents(project, files)
        project.documents.update(author=AUTHOR, title=Replace("name", Value(".txt")))
    return project
