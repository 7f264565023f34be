from django.urls import path

from review.patterns import views

app_name = "patterns"
urlpatterns = [
    path("projects/<int:project_id>/patterns/", views.index, name="index"),
    path("projects/<int:project_id>/patterns/preview/", views.preview, name="preview"),
]
