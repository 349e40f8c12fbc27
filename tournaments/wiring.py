"""What tournaments add to the lower apps' registries. `TournamentsConfig.ready` calls each of these."""

from clubs import audit
from clubs.audit import undo
from clubs.invariants import register_invariants
from clubs.panels import CLUB_PAGE, DIRECTOR_HOME, OWN_PAGE, PLAYER_PAGE
from games.hosts import HOSTS, Host
from jobs import kinds
from ratings.events import RATED_EVENTS, RatedEvents
from tournaments import panels
from tournaments.changes.door import FOLLOWERS, FOLLOWERS_WHILE_AWAY, KIND
from tournaments.changes.invariants import INVARIANTS
from tournaments.changes.undoing import undo_repair
from tournaments.entries.services import accepting, answering, folding, removing, unfolding, waiting_list
from tournaments.entries.views import own_page
from tournaments.files.services import importing, reseeding, storing, undoing
from tournaments.messages import MESSAGES
from tournaments.planning.messages import MESSAGES as PLAN_MESSAGES
from tournaments.planning.services import chances, drafts, pair_rules, plan, tables
from tournaments.previews.undoing import winners_changed
from tournaments.repairs import identity
from tournaments.repairs.messages import MESSAGES as REPAIR_MESSAGES
from tournaments.repairs.seating import undo_fixed_table
from tournaments.rounds import rating_invariants
from tournaments.rounds.queries.game_setting import setting_of_game
from tournaments.rounds.services import fixtures, results, settings_in_step
from tournaments.setup.services.check_in import undo_change_of_entry
from tournaments.standings.player_events import finished_events


def register_log() -> None:
    audit.register(MESSAGES | PLAN_MESSAGES | REPAIR_MESSAGES)
    with_more_to_undo = {
        "repair.removed": removing.undo_removal,
        "repair.entry": undo_change_of_entry,
        "repair.table_fixed": undo_fixed_table,
    }
    for action in REPAIR_MESSAGES:
        undo.register(action, with_more_to_undo.get(action, undo_repair))
    undo.register("plan.proposed", plan.restore_plan)
    undo.register("round.added", plan.take_back_round)
    undo.register("round.dropped", plan.bring_back_round)
    undo.register("round.changed", plan.change_back)
    undo.register("pairing_rules.changed", plan.change_back)
    undo.register("pair.forced", pair_rules.take_back_rule)
    undo.register("pair.forbidden", pair_rules.take_back_rule)
    undo.register("pair.freed", pair_rules.bring_back_rule)
    undo.register("round.paired_by_hand", pair_rules.take_back_pairs)
    undo.register(identity.REASSIGNED, identity.undo_reassigning)
    undo.register(folding.MADE_ONE, unfolding.part_again)
    undo.register("sign_ups.removed", answering.put_sign_ups_back)
    undo.register(undoing.STORED, undoing.undo_import, undoing.what_undo_deletes)
    undo.HIDDEN_EFFECTS[KIND] = winners_changed


def register_jobs() -> None:
    kinds.register(accepting.ACCEPT, accepting.run_accepting)
    kinds.register(chances.FORECAST, chances.run_forecast)
    kinds.register(drafts.PAIR, drafts.run_pairing, urgent=True)
    kinds.register(importing.READ, importing.read_import)
    kinds.register(importing.STORE, storing.store_import)
    kinds.register(importing.HAND_OVER, storing.hand_over)
    kinds.register(importing.SWEEP, undoing.sweep_import)
    kinds.register(reseeding.RESEED, reseeding.reseed_entries)


def register_door() -> None:
    FOLLOWERS.append(settings_in_step.pass_on_settings)
    FOLLOWERS.append(tables.seat_drafts_again)
    FOLLOWERS.append(waiting_list.follow_places)
    FOLLOWERS_WHILE_AWAY.append(waiting_list.follow_places)
    FOLLOWERS.append(accepting.follow_entries)
    FOLLOWERS.append(fixtures.follow_fixtures)
    FOLLOWERS.append(chances.follow_chances)
    register_invariants([*INVARIANTS, *waiting_list.INVARIANTS, *rating_invariants.INVARIANTS])


def register_games_and_ratings() -> None:
    HOSTS[results.HOST] = Host(results.hosting, setting_of_game)
    RATED_EVENTS[results.HOST] = RatedEvents(
        of_player=finished_events,
        leave_pool=settings_in_step.leave_pool,
        rate_again=fixtures.rate_league_of,
        following_ratings=reseeding.following_ratings,
    )


def register_panels() -> None:
    DIRECTOR_HOME.add(10, panels.directed_tournaments)
    CLUB_PAGE.add(5, panels.coming_up)
    CLUB_PAGE.add(10, panels.public_tournaments)
    PLAYER_PAGE.add(10, panels.playing_now)
    OWN_PAGE.add(10, own_page.next_games)
    OWN_PAGE.add(20, own_page.own_entries)
