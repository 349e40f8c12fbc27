"""The Celery app: `celery -A tilehall.celery worker`, and `beat` for the sweep."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tilehall.settings")

app = Celery("tilehall")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["jobs"])
app.set_default()
