from django.urls import path

from review.termbase import curation_views, views

app_name = "termbase"

TERMBASE = "projects/<int:project_id>/termbase/"
ENTRY = f"{TERMBASE}entries/<slug:identifier>/"

urlpatterns = [
    path(TERMBASE, views.index, name="index"),
    path(f"{TERMBASE}new/", views.create, name="create"),
    path(f"{TERMBASE}status/", views.set_status, name="set_status"),
    path(f"{TERMBASE}complete/", views.complete, name="complete"),
    path(f"{TERMBASE}sharing/", curation_views.share, name="share"),
    path(ENTRY, views.entry, name="entry"),
    path(f"{ENTRY}edit/", views.edit, name="edit"),
    path(f"{ENTRY}merge/", curation_views.merge, name="merge"),
    path(f"{ENTRY}split/", curation_views.split, name="split"),
    path(f"{ENTRY}restore/", curation_views.restore, name="restore"),
    path(f"{ENTRY}delete/", curation_views.delete, name="delete"),
    path(f"{TERMBASE}suggestions/", views.suggestions, name="suggestions"),
]
