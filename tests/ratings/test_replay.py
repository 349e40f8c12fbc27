import pytest

from clubs.audit.undo import undo_entry
from clubs.models import AuditEntry
from jobs.models import Job
from jobs.polling import run_queued
from ratings.models import Rating, RatingChange
from ratings.queries import estimates
from ratings.queries.current import period_changes
from ratings.queries.estimates import preview_correction
from ratings.queries.ledger import steps_of
from ratings.services import replay, rows
from ratings.services.periods import rate_periods, withdraw_period
from ratings.services.players import rerate_players
from ratings.services.pools import change_pool
from ratings.services.seeds import adjust_rating, seed_newcomers
from ratings.systems.catalogue import SYSTEMS


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_replay_from_a_correction_equals_one_from_the_start(season, director, system):
    change_pool(actor=director, pool=season.pool, name="", system=system)
    run_queued()
    before, earlier = season.shown(), set(RatingChange.objects.filter(played_on__lt=season.day(3)))
    season.correct(3)
    run_queued()
    after = season.shown()
    assert after != before
    assert set(RatingChange.objects.filter(played_on__lt=season.day(3))) == earlier
    assert season.from_the_start() == after


def test_an_older_event_rerates_what_follows_and_can_be_taken_out_again(season, club):
    before = season.shown()
    rate_periods(club=club, events=[season.week(0)])
    run_queued()
    with_it = season.shown()
    assert with_it[0] != before[0]
    assert season.from_the_start() == with_it
    withdraw_period(club=club, subject="week:0")
    assert season.shown() == with_it
    run_queued()
    assert season.shown() == before


@pytest.mark.parametrize("periods_in_a_read", [1, 4, 100])
def test_every_game_is_read_once_in_order_of_play_whatever_the_batch(season, club, director, periods_in_a_read):
    rate_periods(club=club, events=[season.week(0)])  # The earliest games have the highest ids.
    facts = {"player": season.players[0], "rating": 1800, "dated": season.day(9), "reason": "Moved here"}
    adjust_rating(actor=director, club=club, pool=season.pool, **facts)
    steps = steps_of(season.pool.periods.all(), periods_in_a_read)
    read = [[game.id for games in step.divisions for game in games] for step in steps]
    assert read == [*([game.pk for game in season.games[week]] for week in range(6)), []]


def test_a_replay_that_dies_leaves_the_old_ratings_and_finishes_later(season, monkeypatch):
    before, insert, writes = season.shown(), rows.insert, []

    def dying(*arguments):
        insert(*arguments)
        writes.append(season.shown())
        if len(writes) == 2:
            raise KeyboardInterrupt

    season.correct(1)
    with monkeypatch.context() as patched:
        patched.setattr(rows, "insert", dying)
        with pytest.raises(KeyboardInterrupt):
            run_queued()
    assert writes == [before, before]
    assert Rating.of_any_replay.count() > Rating.objects.count()
    Job.objects.filter(state="running").update(state="queued")
    run_queued()
    after = season.shown()
    assert (Rating.of_any_replay.count(), RatingChange.of_any_replay.count()) == tuple(map(len, after))
    assert before != after == season.from_the_start()


def test_a_correction_during_a_replay_is_not_lost(season, monkeypatch):
    write, pending = replay.write_replay, [1]

    def interrupted(*arguments):
        write(*arguments)
        if pending:
            season.correct(pending.pop())

    monkeypatch.setattr(replay, "write_replay", interrupted)
    season.correct(4)
    run_queued()
    assert season.shown() == season.from_the_start()


def test_the_preview_says_what_a_correction_then_does(season):
    before = season.ratings()
    preview = {player.name: (now, after) for player, now, after in preview_correction(*season.turned(2))}
    assert season.ratings() == before
    season.correct(2)
    run_queued()
    assert len(preview) > 2
    assert preview == {name: (before[name], now) for name, now in season.ratings().items() if now != before[name]}


def test_a_bounded_preview_still_moves_both_players(season, monkeypatch):
    monkeypatch.setattr(estimates, "PREVIEW_GAMES", 1)
    game = season.games[2][0]
    moves = {player: after - now for player, now, after in preview_correction(*season.turned(2))}
    loser, winner = (seat.player for seat in game.seats.order_by("place"))
    assert moves[loser] < 0 < moves[winner]


def test_merged_players_are_rated_as_one(season):
    keep, drop = season.players[7], season.players[0]
    alone = Rating.objects.get(player=keep).games
    rerate_players(keep, drop)
    drop.seeds.update(player=keep)
    drop.seats.update(player=keep)
    drop.delete()
    run_queued()
    assert Rating.objects.get(player=keep).games > alone
    assert RatingChange.objects.filter(player=keep).first().before == 1600


def test_an_adjustment_is_dated_logged_and_can_be_undone(season, director, club):
    before, player = season.shown(), season.players[0]
    facts = {"player": player, "rating": 2100, "dated": season.day(2), "reason": "Back from abroad"}
    adjust_rating(actor=director, club=club, pool=season.pool, **facts)
    run_queued()
    assert RatingChange.objects.filter(player=player, played_on__gt=season.day(2)).first().before == 2100
    undo_entry(actor=director, entry=AuditEntry.objects.get(action="rating.adjusted", reason="Back from abroad"))
    run_queued()
    assert season.shown() == before


def test_a_seed_does_not_move_someone_who_has_played(season, director, club):
    before = season.shown()
    seed_newcomers(actor=director, club=club, ratings={season.players[7].pk: 2200})
    assert season.from_the_start() == before
    assert period_changes("week:1")
