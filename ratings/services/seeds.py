"""Ratings that a director gives: seeds before a first game, and adjustments after."""

import uuid
from collections.abc import Iterable, Mapping
from datetime import date
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import is_director, require_director
from clubs.models import AuditEntry, Club, Player, User
from clubs.services.players import add_players, is_home
from games.models import Seat
from jobs.models import Job
from ratings.models import Adjustment, Period, Pool, Rating, RatingChange, Seed
from ratings.queries.associations import players_to_adjust
from ratings.services import rows
from ratings.services.periods import withdraw_period
from ratings.services.staleness import pool_to_change, queue_replay
from ratings.systems.catalogue import seed_state
from web.refusals import BadInput, Conflict

LOWEST_SEED, HIGHEST_SEED = 1, 4000


def check_rating(rating: int) -> None:
    if not LOWEST_SEED <= rating <= HIGHEST_SEED:
        detail = _("%(rating)d cannot be a rating: ratings are from %(lowest)d to %(highest)d.")
        facts = {"rating": rating, "lowest": LOWEST_SEED, "highest": HIGHEST_SEED}
        raise BadInput("rating_out_of_range", detail % facts, field="rating")


def check_members(club: Club, players: Iterable[UUID]) -> None:
    if set(players) - set(club.memberships.values_list("player", flat=True)):
        raise BadInput("unknown_player", _("One of the players is not a member of %(club)s.") % {"club": club.name})


def may_replace_seed(actor: User, pool: Pool, player: Player) -> bool:
    """Any club that shares a pool can make a member of anyone in it, so being a member is not enough."""
    return is_director(actor, pool.club) or is_home(actor, player)


def require_keeper(actor: User, pool: Pool) -> None:
    if not is_director(actor, pool.club):
        raise Conflict("not_the_association", _("Only the association sets ratings by hand in its pool."))


@transaction.atomic
def seed_newcomers(
    *, actor: User, club: Club, ratings: Mapping[UUID, int], pool: Pool | None = None, carried_from: Pool | None = None
) -> None:
    """Give a starting rating to those of the players who have no rating and no games in the pool yet."""
    require_director(actor, club)
    for rating in ratings.values():
        check_rating(rating)
    if not ratings:
        return
    pool, today = pool_to_change(club, pool), club.today()
    unrated = ratings.keys() - set(pool.ratings.filter(player__in=ratings).values_list("player", flat=True))
    awaiting = Seat.objects.filter(player__in=unrated, game__period_game__period__pool=pool)
    new = {player: ratings[player] for player in unrated - set(awaiting.values_list("player", flat=True))}
    if not new:
        return
    Seed.objects.bulk_create(
        Seed(pool=pool, player_id=player, rating=rating, system=pool.system, dated=today, carried_from=carried_from)
        for player, rating in new.items()
    )
    states = {player.hex: seed_state(rating, pool.system, pool.rated_by) for player, rating in new.items()}
    rows.insert(Rating, rows.RATING, [rows.rating_row(pool.replay, pool.pk, *state) for state in states.items()])
    audit.record(actor, club, "ratings.seeded", after={str(player): rating for player, rating in new.items()})


def drop_seed(club: Club, pool: Pool | None, player: Player, rating: int | None) -> None:
    """For a starting rating that was someone else's, unless it has been changed since. The caller checks permission."""
    pool = pool_to_change(club, pool)
    if pool.seeds.filter(player=player, rating=rating or 0).delete()[0]:
        Rating.of_any_replay.filter(pool=pool, player=player).delete()
        queue_replay(pool, club=club)


@transaction.atomic
def replace_seed(*, actor: User, club: Club, player: UUID, rating: int | None, pool: Pool | None = None) -> int | None:
    """Correct a starting rating, unless games or an adjustment have followed it. Return the one that stood before."""
    require_director(actor, club)
    pool = pool_to_change(club, pool)
    seeds = pool.seeds.filter(player=player)
    before = seeds.order_by("pk").values_list("rating", flat=True).last()
    followed = (
        Seat.objects.filter(player=player, game__period_game__period__pool=pool),
        RatingChange.objects.filter(player=player, period__pool=pool),
        Adjustment.objects.filter(player=player, period__pool=pool, period__is_withdrawn=False),
    )
    is_anothers = before is not None and not may_replace_seed(actor, pool, Player.objects.get(pk=player))
    if not is_anothers and not any(later.exists() for later in followed):
        seeds.delete()
        Rating.of_any_replay.filter(pool=pool, player=player).delete()
        seed_newcomers(actor=actor, club=club, ratings={player: rating} if rating else {}, pool=pool)
    return before


@transaction.atomic
def add_seeded_player(
    *, actor: User, club: Club, name: str, rating: int | None = None, pool: Pool | None = None
) -> Player:
    [player] = add_players(actor=actor, club=club, names=[name])
    seed_newcomers(actor=actor, club=club, ratings={player.pk: rating} if rating else {}, pool=pool)
    return player


@transaction.atomic
def adjust_rating(
    *, actor: User, club: Club, pool: Pool, player: Player, rating: int, reason: str, dated: date | None = None
) -> Job:
    """Set a player's rating as of a date, after the events already rated on it. What follows is rated again."""
    require_director(actor, club)
    check_rating(rating)
    if not players_to_adjust(club, pool).filter(pk=player.pk).exists():
        raise BadInput("unknown_player", _("That player is not a member of %(club)s.") % {"club": club})
    if not reason.strip():
        raise BadInput("reason_missing", _("Say why the rating is being changed."), field="reason")
    if (dated := dated or club.today()) > club.today():
        raise BadInput("date_in_future", _("The date cannot be in the future."), field="dated")
    pool = pool_to_change(club, pool)
    require_keeper(actor, pool)
    period = Period.objects.create(pool=pool, club=club, subject=f"adjustment:{uuid.uuid4()}", played_on=dated)
    Adjustment.objects.create(period=period, player=player, rating=rating, system=pool.system)
    about = {"player": player.pk, "name": player.name, "rating": rating, "date": dated.isoformat()}
    for told_club in {club, pool.club}:  # The club that keeps a shared pool sees what others do to it.
        audit.record(actor, told_club, "rating.adjusted", subject=period.subject, about=about, reason=reason.strip())
    return queue_replay(pool, dated, club=club)


def take_adjustment_back(actor: User, entry: AuditEntry) -> None:
    for period in Period.objects.filter(subject=entry.subject):
        require_keeper(actor, period.pool)
    withdraw_period(club=entry.club, subject=entry.subject)
