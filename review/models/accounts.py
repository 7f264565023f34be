import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from review.models.projects import Project, Role

INVITATION_LIFETIME = timedelta(days=7)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def expiry() -> datetime:
    return timezone.now() + INVITATION_LIFETIME


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        """An invitation lapses with time, and when its sender may no longer invite."""
        by_owner = models.Q(project__memberships__user=models.F("sender"), project__memberships__role=Role.OWNER)
        may_invite = models.Q(sender__is_superuser=True) | models.Q(pk__in=Invitation.objects.filter(by_owner))
        return self.filter(may_invite, sender__is_active=True, expires__gt=timezone.now()).order_by("pk")


class Invitation(models.Model):
    """A link that works once. It gives an account, and a role in the project if it names one."""

    token = models.CharField(max_length=64, unique=True, default=new_token)
    project = models.ForeignKey(Project, models.CASCADE, null=True, blank=True, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role.choices, default=Role.REVIEWER)
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires = models.DateTimeField(default=expiry)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("accounts:invitation", args=[self.token])
