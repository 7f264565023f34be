"""The files that make up a project's corpus."""

from pathlib import Path

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from extraction.messages import Message
from extraction.reading.document import Document as Text
from review.models.projects import Project, project_folder

LONGEST_CITATION = 500


class Document(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        READ = "read", _("Read")
        SKIPPED = "skipped", _("Skipped")
        FOREIGN = "foreign", _("Another language")

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    name = models.TextField(_("file"))
    source = models.CharField(max_length=64, blank=True, help_text="The file as sent, in the project's folder.")
    state = models.CharField(max_length=8, choices=State.choices, default=State.WAITING)
    reason = models.JSONField(null=True, blank=True, help_text="Why it was not read, as a Message.")
    any_language = models.BooleanField(default=False, help_text="Read it whatever language it seems to be in.")
    digest = models.CharField(max_length=64, blank=True, help_text="Of the text; names the document in a corpus.")
    batch = models.CharField(max_length=64, blank=True, help_text="Its tagged batch, in the project's folder.")
    words = models.PositiveIntegerField(default=0)
    title = models.CharField(_("title"), max_length=LONGEST_CITATION, blank=True)
    author = models.CharField(_("author"), max_length=LONGEST_CITATION, blank=True)
    year = models.PositiveSmallIntegerField(_("year"), null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["project", "digest"]), models.Index(fields=["project", "state"])]

    def __str__(self) -> str:
        return self.title or self.name

    @property
    def source_path(self) -> Path:
        return project_folder(self.project_id) / self.source

    @property
    def reason_text(self) -> str:
        return Message.from_json(self.reason).render(gettext) if self.reason else ""

    def skip(self, reason: Message, state: State = State.SKIPPED) -> None:
        self.state, self.reason, self.digest, self.batch = state, reason.to_json(), "", ""

    def take(self, text: Text, batch: str) -> None:
        """A citation that somebody has typed goes before the file's own."""
        self.state, self.reason, self.digest, self.batch = self.State.READ, None, text.digest, batch
        self.title = self.title or text.title[:LONGEST_CITATION]
        self.author = self.author or text.author[:LONGEST_CITATION]
        self.year = self.year or text.year
