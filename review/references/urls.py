from django.urls import path

from review.references import views

app_name = "references"
urlpatterns = [
    path("references/", views.index, name="index"),
    path("references/<int:reference_id>/share/", views.share, name="share"),
    path("references/<int:reference_id>/retry/", views.retry, name="retry"),
    path("references/<int:reference_id>/delete/", views.delete, name="delete"),
    path("projects/<int:project_id>/reference/", views.choose, name="choose"),
]
