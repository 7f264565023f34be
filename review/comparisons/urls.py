from django.urls import path

from review.comparisons import views

app_name = "comparisons"
HOME = "projects/<int:project_id>/classifiers/"

urlpatterns = [
    path(HOME, views.index, name="index"),
    path(f"{HOME}compare/", views.start, name="start"),
    path(f"{HOME}promote/", views.promote, name="promote"),
    path(f"{HOME}roll-back/", views.roll_back, name="roll_back"),
    path(f"{HOME}check/", views.check_again, name="check_again"),
]
