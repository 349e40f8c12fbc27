from django.apps import AppConfig


class SeriesConfig(AppConfig):
    name = "series"

    def ready(self) -> None:
        from clubs import audit
        from clubs.audit import undo
        from clubs.invariants import register_invariants
        from clubs.panels import CLUB_PAGE, DIRECTOR_HOME, DUPLICATES_PAGE
        from series import panels
        from series.leagues.invariants import INVARIANTS
        from series.leagues.queries import told_moves
        from series.leagues.services import copy_league
        from series.messages import MESSAGES, UNPLAYED
        from series.tallies.services import REMOVED, bring_event_back
        from tournaments.changes.undoing import undo_repair
        from tournaments.previews.effects import VERDICTS
        from tournaments.setup.services.copying import COPIERS

        audit.register(MESSAGES)
        register_invariants(INVARIANTS)
        COPIERS.append(copy_league)
        VERDICTS.append(told_moves)
        undo.register(UNPLAYED, undo_repair)
        undo.register(REMOVED, bring_event_back)
        CLUB_PAGE.add(15, panels.competitions)
        DIRECTOR_HOME.add(7, panels.to_attend_to)
        DUPLICATES_PAGE.add(10, panels.duplicates_across)
