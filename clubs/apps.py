from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import audit
        from clubs.audit import undo
        from clubs.audit.messages import MESSAGES
        from clubs.invariants import register_invariants
        from clubs.mail import outbox, sending
        from clubs.panels import CLUB_PAGE, DIRECTOR_HOME, when_and_where
        from clubs.player_invariants import INVARIANTS
        from clubs.privacy.player_data import PLAYER_DATA, register_player_data
        from clubs.privacy.reminder import erased_before
        from clubs.services.merging import MERGED_ACROSS, unmerge
        from jobs import kinds

        audit.register(MESSAGES)
        register_player_data(PLAYER_DATA)
        register_invariants(INVARIANTS)
        undo.register("players.merged", unmerge)
        undo.register(MERGED_ACROSS, unmerge)
        CLUB_PAGE.add(3, when_and_where)
        DIRECTOR_HOME.add(1, erased_before)
        kinds.register(outbox.SEND, sending.run_sending, waits_outside=True)
