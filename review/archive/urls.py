from django.urls import path

from review.archive import views

app_name = "archive"

urlpatterns = [
    path("projects/restore/", views.restore, name="restore"),
    path("projects/<int:project_id>/archive/", views.index, name="index"),
    path("projects/<int:project_id>/archive/download/", views.download, name="download"),
]
