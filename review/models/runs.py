"""Records of extractions and of the models that ranked them. Their arrays are immutable files."""

from pathlib import Path

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from extraction.messages import Message
from review.models.projects import Project, project_folder


class Run(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="runs", verbose_name=_("project"))
    path = models.CharField(max_length=64, help_text="In the project's folder, until the run is pruned.")
    documents = models.PositiveIntegerField()
    words = models.PositiveBigIntegerField()
    candidates = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @property
    def folder(self) -> Path:
        return project_folder(self.project_id) / self.path


class Ranking(models.Model):
    """One model's scores for one run. The record stays as history when its files are pruned."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="rankings")
    path = models.CharField(max_length=64, help_text="In the run's folder: the scores, and the labels behind them.")
    ranker = models.JSONField(help_text="What ranked, as a Message.")
    classifier = models.CharField(max_length=32, blank=True, help_text="The promoted classifier, if it was one.")
    embedded = models.BooleanField(default=False, help_text="The run's embeddings were ready.")
    threshold = models.FloatField()
    terms = models.PositiveIntegerField(_("Terms"))
    non_terms = models.PositiveIntegerField(_("Non-terms"))
    last_decision = models.PositiveBigIntegerField(default=0, help_text="The newest decision that it knew of.")
    # Cross-validated on the labels above; empty until evaluated, and with too few labels of either class.
    auc = models.FloatField(null=True, blank=True)
    accuracy = models.FloatField(_("Accuracy"), null=True, blank=True)
    precision = models.FloatField(null=True, blank=True)
    recall = models.FloatField(null=True, blank=True)
    created_at = models.DateTimeField(_("date"), default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("ranking")
        verbose_name_plural = _("rankings")

    def __str__(self) -> str:
        return self.ranker_text

    @property
    def labels(self) -> int:
        return self.terms + self.non_terms

    @property
    def ranker_text(self) -> str:
        return Message.from_json(self.ranker).render(gettext)

    @property
    def folder(self) -> Path:
        return self.run.folder / self.path
