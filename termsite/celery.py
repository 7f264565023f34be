import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "termsite.settings")

app = Celery("termsite", include=["review.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
