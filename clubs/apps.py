from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import audit, undo
        from clubs.holdings import PLAYER_DATA, register_player_data
        from clubs.sentences import MESSAGES
        from clubs.services.merging import unmerge

        audit.register(MESSAGES)
        register_player_data(PLAYER_DATA)
        undo.register("players.merged", unmerge)
