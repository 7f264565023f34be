"""A user's own password, and the site admin's list of accounts."""

from django.contrib import messages
from django.contrib.auth import views
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Count
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from review.access import Request
from review.models.accounts import Invitation

CHANGES = {
    "promote": {"is_superuser": True, "is_staff": True},
    "demote": {"is_superuser": False, "is_staff": False},
    "activate": {"is_active": True},
    "deactivate": {"is_active": False},
}


class PasswordChangeView(SuccessMessageMixin, views.PasswordChangeView):
    template_name = "accounts/password_change.html"
    success_url = reverse_lazy("projects:home")
    success_message = gettext_lazy("Your password is changed.")


def get_admin(request: Request) -> User:
    if not request.user.is_superuser:
        raise PermissionDenied(_("Only a site admin manages the accounts."))
    return request.user


def users(request: Request) -> HttpResponse:
    get_admin(request)
    context = {
        "accounts": User.objects.annotate(project_count=Count("memberships")).order_by("-is_active", Lower("username")),
        "invitations": Invitation.objects.open().filter(project=None),
    }
    return render(request, "accounts/users.html", context)


@require_POST
def change_user(request: Request, user_id: int) -> HttpResponse:
    admin = get_admin(request)
    account = get_object_or_404(User, pk=user_id)
    if request.POST.get("change") not in CHANGES:
        raise BadRequest
    if account == admin:  # So there is always an admin left.
        messages.error(request, _("Another admin has to make that change to your account."))
    else:
        User.objects.filter(pk=account.pk).update(**CHANGES[request.POST["change"]])
    return redirect("accounts:users")


@require_POST
def make_reset_link(request: Request, user_id: int) -> HttpResponse:
    get_admin(request)
    account = get_object_or_404(User, pk=user_id)
    parts = [urlsafe_base64_encode(str(account.pk).encode()), default_token_generator.make_token(account)]
    context = {"account": account, "path": reverse("accounts:password_reset", args=parts)}
    return render(request, "accounts/reset_link.html", context)


@require_POST
def invite_user(request: Request) -> HttpResponse:
    Invitation.objects.create(sender=get_admin(request))
    return redirect("accounts:users")


@require_POST
def revoke_user_invitation(request: Request, invitation_id: int) -> HttpResponse:
    get_admin(request)
    Invitation.objects.filter(pk=invitation_id, project=None).delete()
    return redirect("accounts:users")
