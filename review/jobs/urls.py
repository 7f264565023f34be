from django.urls import path

from review.jobs import views
from review.jobs.health import health

app_name = "jobs"
urlpatterns = [
    path("health", health, name="health"),
    path("projects/<int:project_id>/jobs/", views.status, name="status"),
    path("projects/<int:project_id>/jobs/<int:job_id>/cancel/", views.cancel, name="cancel"),
    path("projects/<int:project_id>/jobs/<int:job_id>/retry/", views.retry, name="retry"),
    path("projects/<int:project_id>/jobs/<int:job_id>/dismiss/", views.dismiss, name="dismiss"),
]
