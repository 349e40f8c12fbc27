from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import sentences  # noqa: F401
        from clubs.services import merging  # noqa: F401
