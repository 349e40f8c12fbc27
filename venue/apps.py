from django.apps import AppConfig


class VenueConfig(AppConfig):
    name = "venue"

    def ready(self) -> None:
        from clubs import audit
        from jobs import kinds
        from venue.messages import MESSAGES
        from venue.services import borrowing, exchanging

        audit.register(MESSAGES)
        kinds.register(borrowing.JOIN, borrowing.run_joining, waits_outside=True)
        # In the other lane, the web would wait for a forecast or a replay.
        kinds.register(exchanging.EXCHANGE, exchanging.run_exchange, urgent=True, waits_outside=True)
