"""The one gate to projects, for pages and the API alike."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet, Value
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from review.models.projects import Project, Role

Visitor = AbstractBaseUser | AnonymousUser


class Request(HttpRequest):
    """For annotating views: the middleware lets no visitor through without a login."""

    user: User


def visible_projects(user: Visitor) -> QuerySet[Project]:
    """The user's projects, each with their `role` in it. A site admin is an owner of all."""
    projects = Project.objects.select_related("ranking__run")
    if getattr(user, "is_superuser", False):
        return projects.annotate(role=Value(Role.OWNER.value))  # type: ignore[no-redef]
    if not user.is_authenticated:
        return projects.none()
    return projects.filter(memberships__user=user.pk).annotate(role=F("memberships__role"))  # type: ignore[no-redef]


def get_project(user: Visitor, project_id: int, role: Role = Role.VIEWER) -> Project:
    """A non-member gets the same 404 as for a project that doesn't exist."""
    project = get_object_or_404(visible_projects(user), pk=project_id)
    project.role = Role(project.role)
    if project.role < role:
        raise PermissionDenied(
            _("This needs the role “%(needed)s” in the project, and yours is “%(held)s”.")
            % {"needed": role.label, "held": project.role.label}
        )
    return project
