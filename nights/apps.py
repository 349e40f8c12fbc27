from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "nights"

    def ready(self) -> None:
        from django.utils.translation import gettext_lazy

        from clubs import audit
        from clubs.panels import CLUB_PAGE, DIRECTOR_HOME, MEMBER_PAGE, OWN_PAGE
        from clubs.privacy.player_data import register_player_data
        from clubs.register import SIGHTINGS
        from games.hosts import HOSTS, SETTINGS
        from nights import panels
        from nights.messages import MESSAGES
        from nights.player_data import PLAYER_DATA
        from nights.queries.player_nights import closed_nights
        from nights.queries.tonight import setting_of_game
        from nights.services import tables
        from nights.services.nights import rate_night_of
        from ratings.events import KIND_NAMES, PLAYER_EVENTS, POOL_LEFT, RATE_AGAIN

        audit.register(MESSAGES)
        register_player_data(PLAYER_DATA)

        HOSTS[tables.HOST] = tables.host_game
        SETTINGS[tables.HOST] = setting_of_game
        RATE_AGAIN[tables.HOST] = rate_night_of
        PLAYER_EVENTS.append(closed_nights)
        POOL_LEFT.append(lambda club, pool: club.nights.filter(pool=pool).update(pool=None))
        KIND_NAMES["night"] = gettext_lazy("Club night")

        DIRECTOR_HOME.add(5, panels.directed_nights)
        CLUB_PAGE.add(15, panels.recent_nights)
        MEMBER_PAGE.add(10, panels.fees_panel)
        OWN_PAGE.add(5, panels.own_night)
        SIGHTINGS.append(panels.last_nights)
