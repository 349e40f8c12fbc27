from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "nights"

    def ready(self) -> None:
        from django.utils.translation import gettext_lazy

        from clubs import audit
        from clubs.audit import undo
        from clubs.invariants import register_invariants
        from clubs.panels import CLUB_PAGE, DIRECTOR_HOME, MEMBER_PAGE, OWN_PAGE
        from clubs.privacy.player_data import register_player_data
        from clubs.register import SIGHTINGS
        from games.hosts import HOSTS, Host
        from nights import panels
        from nights.invariants import INVARIANTS
        from nights.messages import MESSAGES
        from nights.player_data import PLAYER_DATA
        from nights.queries.player_nights import closed_nights
        from nights.queries.tonight import setting_of_game
        from nights.services import identity, tables
        from nights.services.nights import leave_pool, rate_night_of
        from ratings.events import RATED_EVENTS, RatedEvents

        audit.register(MESSAGES)
        undo.register(identity.REASSIGNED, identity.undo_reassigning)
        register_player_data(PLAYER_DATA)

        register_invariants(INVARIANTS)
        HOSTS[tables.HOST] = Host(tables.hosting, setting_of_game)
        RATED_EVENTS[tables.HOST] = RatedEvents(
            of_player=closed_nights, leave_pool=leave_pool, rate_again=rate_night_of, name=gettext_lazy("Club night")
        )

        DIRECTOR_HOME.add(5, panels.directed_nights)
        CLUB_PAGE.add(1, panels.last_night_and_season)
        MEMBER_PAGE.add(10, panels.fees_panel)
        OWN_PAGE.add(5, panels.own_night)
        SIGHTINGS.append(panels.last_nights)
