from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from games.hosts import HOSTS, SETTINGS
        from jobs import kinds
        from tournaments import holdings, panels, sentences  # noqa: F401
        from tournaments.queries.game_setting import setting_of_game
        from tournaments.services import (
            chances,
            drafts,
            pair_rules,  # noqa: F401
            results,
        )
        from tournaments.services.imports import flow, storing, undoing

        kinds.register(chances.FORECAST, chances.run_forecast)
        kinds.register(drafts.PAIR, drafts.run_pairing, urgent=True)
        kinds.register(flow.READ, flow.read_import)
        kinds.register(flow.STORE, storing.store_import)
        kinds.register(flow.HAND_OVER, storing.hand_over)
        kinds.register(flow.SWEEP, undoing.sweep_import)
        HOSTS[results.HOST] = results.host_game
        SETTINGS[results.HOST] = setting_of_game
