from django.apps import AppConfig
from django.conf import settings

from tilehall.catalogues import compile_changed


class TilehallConfig(AppConfig):
    name = "tilehall"

    def ready(self) -> None:
        # Tasks use whichever Celery app is current, so ours must exist before one is queued.
        from tilehall import celery  # noqa: F401

        compile_changed(settings.LOCALE_PATHS[0])
