"""The one-time link that `termsite serve` prints for as long as there is no admin."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse

LINK_LIFETIME = timedelta(days=7)
SALT = "first-admin"
SUBJECT = "admin"


def needs_admin() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def first_admin_path() -> str | None:
    if not needs_admin():
        return None
    return reverse("accounts:first_admin", args=[TimestampSigner(salt=SALT, sep=".").sign(SUBJECT)])


def is_valid(token: str) -> bool:
    try:
        TimestampSigner(salt=SALT, sep=".").unsign(token, max_age=LINK_LIFETIME)
    except BadSignature:
        return False
    return needs_admin()
