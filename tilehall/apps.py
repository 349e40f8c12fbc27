from django.apps import AppConfig


class TilehallConfig(AppConfig):
    name = "tilehall"

    def ready(self) -> None:
        # Tasks use whichever Celery app is current, so ours must exist before one is queued.
        from tilehall import celery  # noqa: F401
