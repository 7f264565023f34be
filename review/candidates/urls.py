from django.urls import path

from review.candidates import views

app_name = "candidates"
urlpatterns = [
    path("projects/<int:project_id>/candidates/", views.index, name="index"),
    path("projects/<int:project_id>/candidates/ready/", views.ready, name="ready"),
    path("projects/<int:project_id>/candidates/decide/", views.decide, name="decide"),
    path("projects/<int:project_id>/candidates/review/", views.review, name="review"),
    path("projects/<int:project_id>/candidates/undo/", views.undo, name="undo"),
]
