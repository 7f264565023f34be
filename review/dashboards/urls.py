from django.urls import path

from review.dashboards import views

app_name = "dashboards"
HOME = "projects/<int:project_id>/dashboards/"

urlpatterns = [
    path(HOME, views.dashboard, {"name": "measures", "template": "dashboards/measures.html"}, "index"),
    path(
        f"{HOME}references/",
        views.dashboard,
        {"name": "references", "template": "dashboards/references.html"},
        "references",
    ),
    path(f"{HOME}models/", views.dashboard, {"name": "models", "template": "dashboards/models.html"}, "models"),
    path(f"{HOME}corpus/", views.dashboard, {"name": "corpus"}, "corpus"),
    path(f"{HOME}progress/", views.dashboard, {"name": "progress"}, "progress"),
    path(f"{HOME}<slug:name>/<slug:key>.csv", views.download, name="download"),
    path(f"{HOME}costs/apply/", views.apply_costs, name="apply_costs"),
    path(f"{HOME}costs/forget/", views.forget_costs, name="forget_costs"),
    path(f"{HOME}sample/", views.sample, name="sample"),
]
