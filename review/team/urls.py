from django.urls import path

from review.team import views

app_name = "team"
urlpatterns = [
    path("projects/<int:project_id>/team/", views.index, name="index"),
    path("projects/<int:project_id>/team/rule/", views.rule, name="rule"),
]
