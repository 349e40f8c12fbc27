from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from clubs import audit
        from clubs.audit import undo
        from clubs.invariants import register_invariants
        from clubs.panels import CLUB_PAGE, DIRECTOR_HOME, OWN_PAGE, PLAYER_PAGE
        from clubs.privacy.player_data import register_player_data
        from clubs.register import SIGHTINGS
        from games import panels
        from games.hosts import RESULT_LISTENERS
        from games.invariants import INVARIANTS
        from games.messages import MESSAGES
        from games.player_data import PLAYER_DATA
        from games.queries.seats import last_games
        from games.services import (
            attaching,
            deleting,
            highlights,
            imports,
            moves,
            paper,
            recounts,
            results,
            reviews,
            words,
        )
        from games.views.own_games import own_games
        from jobs import kinds

        audit.register(MESSAGES)
        register_player_data(PLAYER_DATA)
        register_invariants(INVARIANTS)

        undo.register("result.recorded", results.restore_result)
        undo.register("games.imported", deleting.undo_import, imports.what_undo_deletes)
        undo.register(attaching.ATTACHED, attaching.detach_game)
        undo.register(paper.RETYPED, paper.restore_paper)
        undo.register(moves.RECOUNTED, moves.undo_recount)
        kinds.register(imports.READ, imports.read_files)
        kinds.register(imports.STORE, imports.store_files)
        kinds.register(reviews.REVIEW, reviews.run_review)
        RESULT_LISTENERS.append(highlights.follow_result)
        RESULT_LISTENERS.append(recounts.follow_result)
        RESULT_LISTENERS.append(paper.follow_correction)
        RESULT_LISTENERS.append(reviews.queue_review)
        kinds.register(words.FETCH, words.run_fetch)

        DIRECTOR_HOME.add(4, panels.open_recounts)
        DIRECTOR_HOME.add(30, panels.games_to_direct)
        CLUB_PAGE.add(40, panels.club_highlights)
        PLAYER_PAGE.add(40, panels.player_highlights)
        OWN_PAGE.add(40, own_games)
        SIGHTINGS.append(last_games)
