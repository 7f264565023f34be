"""The termbase: concept, language, term. `review.termbase.store` turns these rows into plain entries and back."""

from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from review.exchange import entry


def _translated(labels: dict[str, str]) -> list[tuple[str, str]]:
    return [(value, _(label)) for value, label in labels.items()]  # type: ignore[misc]


class Termbase(models.Model):
    """Its name is often its first project's, so no page shows it: others who share it may not know that project."""

    name = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.name


class Concept(models.Model):
    class Origin(models.TextChoices):
        REVIEW = "review", _("Accepted in review")
        IMPORT = "import", pgettext_lazy("entry", "Imported")
        HAND = "hand", _("Entered by hand")

    termbase = models.ForeignKey(Termbase, models.CASCADE, related_name="concepts", db_index=False)
    identifier = models.CharField(max_length=80, help_text="Never changes; names the entry in URLs and exports.")
    status = models.CharField(max_length=10, choices=_translated(entry.STATUSES), default=entry.DRAFT)
    by_model = models.BooleanField(default=False, help_text="Accepted by the model, and by no person since.")
    subject_field = models.TextField(blank=True)
    note = models.TextField(blank=True)
    origin = models.CharField(max_length=6, choices=Origin)
    version = models.PositiveIntegerField(default=1, help_text="Rises with each change, so a stale edit is noticed.")
    author = models.CharField(max_length=150, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    term_import = models.ForeignKey("review.TermImport", models.SET_NULL, null=True, related_name="concepts")
    fingerprint = models.CharField(max_length=32, blank=True, help_text="Of the entry as it was imported.")
    cited = models.ManyToManyField("review.Document", blank=True, related_name="citing_concepts")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["termbase", "identifier"], name="one_concept_an_identifier")]

    def __str__(self) -> str:
        return self.identifier


class ConceptDefinition(models.Model):
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="definitions")
    language = models.CharField(max_length=35)
    text = models.TextField()
    source = models.TextField(blank=True)
    folded = models.TextField(help_text="For search.")

    def __str__(self) -> str:
        return self.text


class ConceptTerm(models.Model):
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="terms")
    language = models.CharField(max_length=35)
    text = models.CharField(max_length=entry.LONGEST_TERM)
    folded = models.TextField(help_text="For search and sorting.")
    usage = models.CharField(max_length=10, choices=_translated(entry.USAGES))
    kind = models.CharField(max_length=12, choices=_translated(entry.KINDS), blank=True)
    part_of_speech = models.CharField(max_length=9, choices=_translated(entry.PARTS_OF_SPEECH), blank=True)
    gender = models.CharField(max_length=9, choices=_translated(entry.GENDERS), blank=True)
    context = models.TextField(blank=True)
    context_source = models.TextField(blank=True)
    note = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["folded"])]

    def __str__(self) -> str:
        return self.text


class Acceptance(models.Model):
    """An accepted term of a project stands behind an entry. Either may have several of the other."""

    term = models.ForeignKey("review.Term", models.CASCADE, related_name="acceptances")
    concept = models.ForeignKey(Concept, models.CASCADE, related_name="acceptances")
    text = models.CharField(max_length=entry.LONGEST_TERM, help_text="The term's text when it was last synced.")

    def __str__(self) -> str:
        return self.text


class Revision(models.Model):
    """A change to an entry, with what the entry held before it. An entry that nobody has touched has none."""

    class Action(models.TextChoices):
        EDIT = "edit", _("Edited")
        IMPORT = "import", _("Completed by an import")
        MERGE = "merge", _("Merged with another entry")
        SPLIT = "split", pgettext_lazy("entry", "Split")
        RESTORE = "restore", _("Restored to an earlier version")
        REVIEW = "review", _("Changed by a review decision")
        UNDONE = "undone", _("Edited, and undone later")
        UNDO = "undo", _("Undone")

    WITHOUT_EFFECT = (Action.UNDONE, Action.UNDO)

    concept = models.ForeignKey(Concept, models.CASCADE, related_name="revisions")
    action = models.CharField(max_length=7, choices=Action)
    before = models.JSONField()
    other = models.CharField(max_length=80, blank=True, help_text="The identifier merged in, or split off.")
    batch = models.UUIDField(null=True, db_index=True, help_text="The step at the desk that made it, if any.")
    author = models.CharField(max_length=150, blank=True)
    time = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.author}: {self.action}"

    @classmethod
    def edits(cls) -> models.QuerySet["Revision"]:
        """Those that hold somebody's work on an entry."""
        return cls.objects.exclude(action__in=[cls.Action.REVIEW, *cls.WITHOUT_EFFECT])


class TermImport(models.Model):
    """A term list, from its upload through its preview to its result."""

    project = models.ForeignKey("review.Project", models.CASCADE, related_name="term_imports")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    name = models.TextField()
    as_terms = models.BooleanField(default=True, help_text="False for a list of non-terms.")
    layout = models.JSONField(null=True, help_text="How to read the file, where the user has corrected the preview.")
    batch = models.UUIDField(default=uuid4, help_text="Of its decisions.")
    listed = models.JSONField(default=list, help_text="Its terms in the project's language.")
    result = models.JSONField(null=True)
    job = models.ForeignKey("review.Job", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> Path:
        """The file as sent, kept until it has been imported."""
        return self.project.folder / "imports" / str(self.batch)
