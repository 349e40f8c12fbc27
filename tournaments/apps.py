from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from clubs.privacy.player_data import register_player_data
        from tournaments import wiring
        from tournaments.player_data import PLAYER_DATA

        register_player_data(PLAYER_DATA)
        wiring.register_log()
        wiring.register_door()
        wiring.register_jobs()
        wiring.register_games_and_ratings()
        wiring.register_panels()
