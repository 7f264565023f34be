"""Personal API tokens. Only their digests are stored."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# Recording every use would make each read a write.
USE_RECORDED_EVERY = timedelta(hours=1)


def digest_of(secret: str) -> str:
    """A secret is random and long, so a fast hash protects it."""
    return hashlib.sha256(secret.encode()).hexdigest()


class ApiToken(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("What it is for"), max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        """Returns the secret, which can't be had again."""
        secret = f"termsite_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, name=name, digest=digest_of(secret))
        return secret

    @classmethod
    def holder_of(cls, secret: str) -> User | None:
        token = cls.objects.select_related("user").filter(digest=digest_of(secret), user__is_active=True).first()
        if token is None:
            return None
        if token.used_at is None or timezone.now() - token.used_at > USE_RECORDED_EVERY:
            cls.objects.filter(pk=token.pk).update(used_at=timezone.now())
        return token.user
