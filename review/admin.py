"""What a site admin can see and do in Django's admin. Everything here is changed through the app's own pages."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from extraction.messages import InputError
from review.models.projects import Project
from review.models.runs import Ranking
from review.pipeline.requests import request_extraction
from review.projects.lifecycle import retrain

admin.site.site_header = admin.site.site_title = "Termsite"


class ReadOnlyAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Project)
class ProjectAdmin(ReadOnlyAdmin):
    list_display = ["name", "language", "ranking", "created_at"]
    list_select_related = ["ranking"]
    search_fields = ["name"]
    actions = ["retrain_ranking", "extract_again"]

    @admin.action(description=gettext_lazy("Retrain the ranking"))
    def retrain_ranking(self, request: HttpRequest, projects: QuerySet[Project]) -> None:
        for project in projects:
            try:
                retrain(project)
            except InputError as error:
                self.message_user(request, f"{project}: {error.message.render(gettext)}", messages.WARNING)
            else:
                self.message_user(request, gettext("“%(name)s” is being retrained.") % {"name": project})

    @admin.action(description=gettext_lazy("Extract the candidates again"))
    def extract_again(self, request: HttpRequest, projects: QuerySet[Project]) -> None:
        for project in projects:
            request_extraction(project)
            self.message_user(request, gettext("“%(name)s” is being extracted again.") % {"name": project})


@admin.register(Ranking)
class RankingAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "project", "terms", "non_terms", "auc", "accuracy", "created_at"]
    list_select_related = ["run__project"]
    list_filter = ["run__project"]

    @admin.display(description=gettext_lazy("project"), ordering="run__project")
    def project(self, ranking: Ranking) -> Project:
        return ranking.run.project
