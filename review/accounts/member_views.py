"""A project's members and invitations."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from review.access import Request, get_project, visible_projects
from review.accounts.forms import RoleForm, find_account
from review.models.accounts import Invitation
from review.models.projects import Membership, Project, Role


def posted_role(request: Request) -> int:
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    return form.cleaned_data["role"]


def members(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    context = {
        "project": project,
        "memberships": project.memberships.select_related("user").order_by(Lower("user__username")),
        "invitations": Invitation.objects.open().filter(project=project),
        "roles": Role.choices,
        "usual_role": Role.REVIEWER,
    }
    return render(request, "accounts/members.html", context)


@require_POST
def add_member(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    username = request.POST.get("username", "").strip()
    account = find_account(username)
    if account is None or not account.is_active:
        refusal = _("No account is called “%(name)s”. Send an invitation link.")
        messages.error(request, refusal % {"name": username[:150]})
    else:
        _membership, added = project.memberships.get_or_create(user=account, defaults={"role": posted_role(request)})
        if not added:
            messages.info(request, _("%(name)s is a member already.") % {"name": account})
    return redirect("accounts:members", project.pk)


@require_POST
def change_member(request: Request, project_id: int, membership_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    membership = get_object_or_404(project.memberships, pk=membership_id)
    role = None if "remove" in request.POST else posted_role(request)
    if not set_role(project, membership, role):
        messages.error(request, _("A project needs an owner. Make someone else an owner first."))
    if visible_projects(request.user).filter(pk=project.pk, role=Role.OWNER).exists():  # type: ignore[misc]
        return redirect("accounts:members", project.pk)
    return redirect("projects:home")


@transaction.atomic
def set_role(project: Project, membership: Membership, role: int | None) -> bool:
    """Change the member's role, or remove them for None, unless that would take the last owner away."""
    owners = list(project.memberships.select_for_update().filter(role=Role.OWNER).order_by("pk"))
    if owners == [membership] and role != Role.OWNER:
        return False
    if role is None:
        membership.delete()
    else:
        project.memberships.filter(pk=membership.pk).update(role=role)
    return True


@require_POST
def invite_member(request: Request, project_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    Invitation.objects.create(project=project, role=posted_role(request), sender=request.user)
    return redirect("accounts:members", project.pk)


@require_POST
def revoke_member_invitation(request: Request, project_id: int, invitation_id: int) -> HttpResponse:
    project = get_project(request.user, project_id, Role.OWNER)
    project.invitations.filter(pk=invitation_id).delete()
    return redirect("accounts:members", project.pk)
