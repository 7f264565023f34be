from uuid import uuid4

import pytest

from review.decisions.recording import Subject, decide
from review.decisions.state import review_state
from review.live import load_live
from review.models.decisions import TermForm
from review.models.projects import Membership, Role
from tests.support_projects import make_user, reloaded


class Review:
    """Decides on a project's candidates by their text, and reads how they stand in its live run."""

    def __init__(self, project, owner):
        self.project, self.owner = project, owner

    @property
    def live(self):
        return load_live(reloaded(self.project, self.owner))

    @property
    def state(self):
        return review_state(self.project, self.live)

    def row(self, text):
        return int(self.live.run.rows_of_forms([text])[0])

    def subject(self, text):
        row = self.row(text)
        return Subject(text, self.live.run.table["forms"][row].to_list() if row >= 0 else ())

    def decide(self, text, verdict, user=None, **details):
        batch = uuid4()
        decide(self.project, user or self.owner, [self.subject(text)], verdict, batch=batch, **details)
        return batch

    def term(self, form):
        return TermForm.objects.get(project=self.project, folded=form).term

    def status(self, text):
        assert self.row(text) >= 0
        return self.state.status_of(self.row(text))

    def labels(self):
        labels = self.state.labels
        return dict(zip(self.live.run.table["term"].gather(labels.rows), labels.is_term.tolist(), strict=True))

    def member(self, name, role=Role.REVIEWER):
        user = make_user(name)
        Membership.objects.create(project=self.project, user=user, role=role)
        return user


@pytest.fixture
def review(project, owner):
    return Review(project, owner)
