"""The Celery app: `celery -A tilehall.celery worker`, and `beat` for the sweep."""

import os

from celery import Celery
from celery.signals import worker_init
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tilehall.settings")

app = Celery("tilehall")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["jobs"])
app.set_default()


@worker_init.connect
def connect_without_a_pool(**details: object) -> None:
    """Celery closes the pool around each task, which would cut off a job that goes on in a thread, such as mail."""
    settings.DATABASES["default"].get("OPTIONS", {}).pop("pool", None)
