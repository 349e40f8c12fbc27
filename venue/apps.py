from django.apps import AppConfig


class VenueConfig(AppConfig):
    name = "venue"

    def ready(self) -> None:
        from clubs import audit
        from clubs.panels import DIRECTOR_HOME
        from jobs import kinds
        from venue.messages import MESSAGES
        from venue.panels import loans_to_look_at
        from venue.services import borrowing, exchanging

        audit.register(MESSAGES)
        DIRECTOR_HOME.add(4, loans_to_look_at)
        kinds.register(exchanging.JOIN, borrowing.run_joining, waits_outside=True)
        # In the other lane, the web would wait for a forecast or a replay.
        kinds.register(exchanging.EXCHANGE, exchanging.run_exchange, urgent=True, waits_outside=True)
