from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from games.hosts import RESULT_LISTENERS
        from jobs import kinds
        from ratings import panels, sentences  # noqa: F401
        from ratings.services import periods, replay

        kinds.register(periods.REPLAY, replay.run_replay)
        RESULT_LISTENERS.append(periods.rerate_after_correction)
