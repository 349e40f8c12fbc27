from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import panels, sentences  # noqa: F401
        from games.services import results  # noqa: F401
