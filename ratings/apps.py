from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from games.hosts import RESULT_LISTENERS
        from jobs import kinds
        from ratings import holdings, panels, sentences  # noqa: F401
        from ratings.services import comparison, periods, replay, seeds, staleness  # noqa: F401

        kinds.register(staleness.REPLAY, replay.run_replay)
        kinds.register(comparison.COMPARE, comparison.run_comparison)
        RESULT_LISTENERS.append(periods.rerate_after_correction)
