"""The tab bars of a project's pages."""

from typing import Any, NamedTuple

from django import template
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from review.models.projects import Role

register = template.Library()


class Tab(NamedTuple):
    label: str | Promise
    view: str
    current_in: tuple[str, ...]
    role: Role = Role.VIEWER


SETTINGS_TABS = [
    Tab(_("General"), "projects:settings", ("projects:settings", "projects:delete"), Role.OWNER),
    Tab(_("Members"), "accounts:members", ("accounts:",), Role.OWNER),
    Tab(_("Tag patterns"), "patterns:index", ("patterns:",), Role.OWNER),
    Tab(_("Reference corpus"), "references:choose", ("references:choose",), Role.OWNER),
    Tab(_("Archive"), "archive:index", ("archive:",), Role.OWNER),
]
PROJECT_TABS = [
    Tab(_("Overview"), "projects:index", ("projects:index",)),
    Tab(_("Documents"), "projects:documents", ("projects:document",)),
    Tab(_("Candidates"), "candidates:index", ("candidates:",)),
    Tab(_("Review"), "desk:index", ("desk:",)),
    Tab(_("Termbase"), "termbase:index", ("termbase:", "exchange:")),
    Tab(_("Dashboards"), "dashboards:index", ("dashboards:", "comparisons:")),
    Tab(_("Team"), "team:index", ("team:",)),
    Tab(_("Settings"), "projects:settings", sum((tab.current_in for tab in SETTINGS_TABS), ()), Role.OWNER),
]


def tab_bar(context: template.Context, label: str | Promise, tabs: list[Tab]) -> dict[str, Any]:
    project = context["project"]
    view = context["request"].resolver_match.view_name
    return {
        "label": label,
        "tabs": [
            {
                "label": tab.label,
                "url": reverse(tab.view, args=[project.pk]),
                "is_current": view.startswith(tab.current_in),
            }
            for tab in tabs
            if project.role >= tab.role
        ],
    }


@register.inclusion_tag("components/tabs.html", takes_context=True)
def project_tabs(context: template.Context) -> dict[str, Any]:
    return tab_bar(context, _("Project"), PROJECT_TABS)


@register.inclusion_tag("components/tabs.html", takes_context=True)
def settings_tabs(context: template.Context) -> dict[str, Any]:
    return tab_bar(context, _("Settings"), SETTINGS_TABS)
