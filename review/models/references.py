from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import models
from django.utils.translation import gettext

from extraction.messages import Message
from review.corpus_languages import corpus_language_name


class ReferenceCorpus(models.Model):
    """General language to compare a project's corpus with: a tagged corpus or a frequency list."""

    name = models.CharField(max_length=200)
    language = models.CharField(max_length=16)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    shared = models.BooleanField(default=False)
    key = models.UUIDField(default=uuid4, editable=False)
    job = models.ForeignKey("review.Job", models.SET_NULL, null=True, blank=True, related_name="+")
    file_names = models.JSONField(default=list, help_text="Of the uploads that are still to be read.")
    stored_in = models.CharField(max_length=40, blank=True, help_text="Within its folder. Empty until it is ready.")
    is_list = models.BooleanField(default=False)
    words = models.BigIntegerField(default=0)
    subcorpora = models.JSONField(default=list, help_text="Pairs of a name and a number of words.")
    skipped = models.JSONField(default=list, help_text="Pairs of a file's name and the reason.")

    class Meta:
        ordering = ["name", "pk"]
        verbose_name_plural = "reference corpora"

    def __str__(self) -> str:
        return self.name

    @property
    def folder(self) -> Path:
        return Path(default_storage.path(f"references/{self.key.hex}"))

    @property
    def sources_folder(self) -> Path:
        return self.folder / "sources"

    @property
    def language_name(self) -> str:
        return corpus_language_name(self.language)

    @property
    def skipped_files(self) -> list[tuple[str, str]]:
        return [(name, Message.from_json(reason).render(gettext)) for name, reason in self.skipped]
