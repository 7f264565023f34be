"""The pages that are open without a login: all are ways of getting one."""

from typing import Any

from axes.utils import reset as forget_failed_logins
from django.contrib import messages
from django.contrib.auth import login, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from review.accounts import first_admin
from review.accounts.forms import AccountForm, LoginForm
from review.error_pages import spent_link
from review.models.accounts import Invitation
from review.models.projects import Membership

BACKEND = "django.contrib.auth.backends.ModelBackend"


class LoginView(views.LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(needs_admin=first_admin.needs_admin(), **kwargs)


class PasswordResetView(views.PasswordResetConfirmView):
    template_name = "accounts/password_change.html"
    post_reset_login = True
    post_reset_login_backend = BACKEND
    success_url = reverse_lazy("projects:home")

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        return super().render_to_response(context, **kwargs) if self.validlink else spent_link(self.request)

    def form_valid(self, form: Any) -> HttpResponse:
        forget_failed_logins(username=form.user.username)
        messages.success(self.request, _("Your password is changed."))
        return super().form_valid(form)


@login_not_required
def create_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not first_admin.is_valid(token):
        return spent_link(request)
    form = AccountForm(request.POST or None, instance=User(is_staff=True, is_superuser=True))
    if not form.is_valid():
        return render(request, "accounts/first_admin.html", {"form": form})
    login(request, form.save(), BACKEND)
    return redirect("projects:home")


@login_not_required
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.open().filter(token=token).first()
    if invitation is None:
        return spent_link(request)
    member = request.user if request.user.is_authenticated else None
    if member and not invitation.project:
        messages.info(request, _("That link makes a new account, and you have one. Pass it on to whoever it is for."))
        return redirect("projects:home")
    form = None if member else AccountForm(request.POST or None)
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "accounts/invitation.html", {"invitation": invitation, "form": form})

    newcomer = form.save(commit=False) if form else None  # Hashing the password is slow: not inside the transaction.
    with transaction.atomic():
        claimed, _kinds = Invitation.objects.filter(pk=invitation.pk).delete()
        if not claimed:
            return spent_link(request)
        if newcomer:
            newcomer.save()
        if invitation.project:
            membership, _created = Membership.objects.get_or_create(
                project=invitation.project, user=newcomer or member, defaults={"role": invitation.role}
            )
            Membership.objects.filter(pk=membership.pk, role__lt=invitation.role).update(role=invitation.role)
    if newcomer:
        login(request, newcomer, BACKEND)
    return redirect(invitation.project or "projects:home")
