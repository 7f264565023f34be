from pathlib import Path

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import models
from django.utils.translation import gettext_lazy as _


class ReferenceCorpus(models.Model):
    """General language to compare a project's corpus with. Its counts are in the storage folder."""

    class Kind(models.TextChoices):
        CORPUS = "corpus", _("Corpus")
        LIST = "list", _("Frequency list")

    name = models.CharField(max_length=200)
    language = models.CharField(max_length=20)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.CORPUS)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    shared = models.BooleanField(default=False)
    ready = models.BooleanField(default=False)
    words = models.BigIntegerField(default=0)
    subcorpora = models.JSONField(default=list)
    skipped = models.JSONField(default=list)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "id"]
        verbose_name_plural = "reference corpora"

    def __str__(self) -> str:
        return self.name

    @property
    def folder(self) -> Path:
        return Path(default_storage.path(f"references/{self.pk}"))
