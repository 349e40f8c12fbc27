from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "nights"

    def ready(self) -> None:
        from games.hosts import HOSTS, SETTINGS
        from nights import holdings, panels, sentences  # noqa: F401
        from nights.queries.tonight import setting_of_game
        from nights.services import tables

        HOSTS[tables.HOST] = tables.host_game
        SETTINGS[tables.HOST] = setting_of_game
