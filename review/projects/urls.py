from django.urls import path

from review.projects import documents, views

app_name = "projects"
urlpatterns = [
    path("", views.home, name="home"),
    path("projects/new/", views.create, name="create"),
    path("projects/demo/", views.demo, name="demo"),
    path("projects/<int:project_id>/", views.index, name="index"),
    path("projects/<int:project_id>/retrain/", views.retrain, name="retrain"),
    path("projects/<int:project_id>/settings/", views.settings, name="settings"),
    path("projects/<int:project_id>/delete/", views.delete, name="delete"),
    path("projects/<int:project_id>/documents/", documents.index, name="documents"),
    path("projects/<int:project_id>/documents/upload/", documents.upload, name="documents_upload"),
    path("projects/<int:project_id>/documents/remove/", documents.remove, name="documents_remove"),
    path("projects/<int:project_id>/documents/include/", documents.include, name="documents_include"),
    path(
        "projects/<int:project_id>/documents/<int:document_id>/citation/", documents.citation, name="document_citation"
    ),
]
