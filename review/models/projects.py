"""Projects, and who may do what in them."""

from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from review.corpus_languages import corpus_language_name


def project_folder(project_id: int) -> Path:
    """Holds all the project's files, and goes with it."""
    return Path(default_storage.path(f"projects/{project_id}"))


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = 1, _("Viewer")
    REVIEWER = 2, _("Reviewer")
    CURATOR = 3, _("Curator")
    OWNER = 4, _("Owner")


class Project(models.Model):
    """Workers move `ranking` at any time, so save a project with `update_fields`."""

    name = models.CharField(_("name"), max_length=200)
    language = models.CharField(_("language"), max_length=16)
    detects_language = models.BooleanField(default=False, help_text="The first documents will settle the language.")
    termbase = models.ForeignKey("review.Termbase", models.PROTECT, related_name="projects")
    ranking = models.ForeignKey(
        "review.Ranking", models.SET_NULL, verbose_name=_("ranking"), null=True, blank=True, related_name="+"
    )
    patterns = models.TextField(blank=True, help_text="Empty for the language's own.")
    min_count = models.PositiveIntegerField(null=True, blank=True)
    reference = models.ForeignKey(
        "review.ReferenceCorpus", models.SET_NULL, null=True, blank=True, related_name="projects"
    )
    classifier = models.CharField(max_length=32, blank=True, help_text="Empty for the default ranker.")
    threshold = models.FloatField(null=True, blank=True, help_text="Empty for the ranker's own.")
    overlap_share = models.FloatField(default=0.1)
    created_at = models.DateTimeField(_("date"), auto_now_add=True)

    # The role of the user who asked for the project; see review.access.
    role: Role

    class Meta:
        ordering = ["-created_at"]
        verbose_name = _("project")
        verbose_name_plural = _("projects")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("projects:index", args=[self.pk])

    @property
    def folder(self) -> Path:
        return project_folder(self.pk)

    @property
    def language_name(self) -> str:
        return corpus_language_name(self.language)

    @property
    def can_review(self) -> bool:
        return self.role >= Role.REVIEWER

    @property
    def can_curate(self) -> bool:
        return self.role >= Role.CURATOR

    @property
    def can_manage(self) -> bool:
        return self.role >= Role.OWNER

    def settle_language(self, suggested: str | None) -> None:
        """Take the documents' language, unless terms have been stored in the present one."""
        if suggested:
            unsettled = Project.objects.filter(pk=self.pk, detects_language=True)
            unsettled.update(detects_language=False, language=self.language if self.terms.exists() else suggested)


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(_("role"), choices=Role.choices)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_in_a_project")]

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"
