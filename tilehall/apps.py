from django.apps import AppConfig
from django.conf import settings

from tilehall.catalogues import compile_changed


class TilehallConfig(AppConfig):
    name = "tilehall"

    def ready(self) -> None:
        from clubs.panels import DIRECTOR_HOME

        # Tasks use whichever Celery app is current, so ours must exist before one is queued.
        from tilehall import celery  # noqa: F401
        from tilehall.next_steps import next_steps

        compile_changed(settings.LOCALE_PATHS[0])
        DIRECTOR_HOME.add(0, next_steps)
