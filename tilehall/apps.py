import django_stubs_ext
from django.apps import AppConfig
from django.conf import settings

from tilehall.catalogues import compile_changed

# Here, in the first app, and not in the settings: it loads much of Django, and the launcher reads the settings too.
django_stubs_ext.monkeypatch()


class TilehallConfig(AppConfig):
    name = "tilehall"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in

        from clubs.panels import DIRECTOR_HOME
        from jobs import kinds
        from tilehall import data_check
        from tilehall.next_steps import next_steps
        from web.addresses import note_owners_address

        if settings.REDIS_URL:
            # Tasks use whichever Celery app is current, so ours must exist before one is sent.
            from tilehall import celery  # noqa: F401

        compile_changed(settings.LOCALE_PATHS[0])
        kinds.register(data_check.CHECK, data_check.run_check)
        DIRECTOR_HOME.add(0, next_steps)
        user_logged_in.connect(note_owners_address)
