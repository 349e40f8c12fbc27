from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from clubs import audit
        from clubs.audit import undo
        from clubs.invariants import register_invariants
        from clubs.matching import ASSOCIATES
        from clubs.panels import CLUB_PAGE, DIRECTOR_HOME, OWN_PAGE
        from clubs.privacy.player_data import register_player_data
        from clubs.register import RATINGS
        from games.hosts import RESULT_LISTENERS
        from jobs import kinds
        from ratings import panels
        from ratings.invariants import INVARIANTS
        from ratings.messages import MESSAGES
        from ratings.player_data import PLAYER_DATA
        from ratings.queries.associations import associates
        from ratings.services import carrying, comparison, joining, periods, replay, seeds, staleness, twins

        audit.register(MESSAGES)
        register_player_data(PLAYER_DATA)
        register_invariants(INVARIANTS)

        undo.register("rating.adjusted", seeds.take_adjustment_back)
        kinds.register(staleness.REPLAY, replay.run_replay)
        kinds.register(comparison.COMPARE, comparison.run_comparison)
        kinds.register(joining.FORESEE, joining.run_forecast)
        kinds.register(twins.TWINS, twins.run_twins)
        kinds.register(staleness.CARRY_AFRESH, carrying.carry_afresh)
        ASSOCIATES.append(associates)
        RESULT_LISTENERS.append(twins.follow_correction)
        RESULT_LISTENERS.append(periods.rerate_after_correction)

        CLUB_PAGE.add(20, panels.top_ratings)
        DIRECTOR_HOME.add(6, panels.reported_results)
        OWN_PAGE.add(30, panels.own_rating)
        RATINGS.append(panels.ratings_in)
