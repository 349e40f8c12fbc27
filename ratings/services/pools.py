"""Setting pools up, and sharing them between clubs."""

import re

from django.db import transaction
from django.urls.converters import UUIDConverter
from django.utils.translation import gettext as _

from clubs import audit, names
from clubs.access import require_director
from clubs.models import Club, Membership, Player, User
from clubs.models.clubs import Affiliation
from jobs.models import Job
from ratings.events import RATED_EVENTS, changing_main_pool
from ratings.models import Pool, PoolClub
from ratings.services.carrying import carry_ratings_home
from ratings.services.moving import bring_present_ratings, held_in, move_periods
from ratings.services.staleness import check_pool, locked, main_pool, queue_replay
from ratings.systems.catalogue import DEFAULT, SYSTEMS
from web.refusals import BadInput, Conflict


def check_system(system: str) -> None:
    if system not in SYSTEMS:
        detail = _("There is no rating system called %(name)s. Choose from: %(known)s.")
        raise BadInput("unknown_system", detail % {"name": system, "known": ", ".join(SYSTEMS)}, field="system")


def log(actor: User, club: Club, action: str, pool: Pool, /, **about: object) -> None:
    audit.record(actor, club, action, subject=pool.subject, about={"pool": str(pool), **about})


@transaction.atomic
def create_pool(*, actor: User, club: Club, name: str, system: str = DEFAULT, club_rules: bool = False) -> Pool:
    require_director(actor, club)
    check_system(system)
    main_pool(club)
    pool = Pool.objects.create(club=club, name=names.tidy(name), system=system, rated_by=system, club_rules=club_rules)
    PoolClub.objects.create(pool=pool, club=club)
    log(actor, club, "pool.created", pool)
    return pool


@transaction.atomic
def change_pool(*, actor: User, pool: Pool, name: str, system: str, club_rules: bool = False) -> Job | None:
    """Another system replays the pool from its start."""
    require_director(actor, pool.club)
    check_system(system)
    pool = locked(pool.pk)
    before = (pool.name, pool.system, pool.club_rules)
    pool.name, pool.system, pool.club_rules = names.tidy(name) if name.strip() else "", system, club_rules
    if before == (pool.name, system, club_rules):
        return None
    pool.save(update_fields=["name", "system", "club_rules"])
    log(actor, pool.club, "pool.changed", pool, system=SYSTEMS[system].title, was=before)
    return queue_replay(pool) if before[1:] != (system, club_rules) else None


@transaction.atomic
def invite_club(*, actor: User, pool: Pool, slug: str) -> None:
    """Nothing is shared until that club's director accepts. A private club is found by its id, which only it knows."""
    require_director(actor, pool.club)
    named = (
        Club.objects.filter(pk=slug)
        if re.fullmatch(UUIDConverter.regex, slug)
        else Club.objects.visible_to(actor).filter(slug=slug)
    )
    other = named.first()
    if other is None:
        raise BadInput(
            "unknown_club",
            _("No public club has that address. A private club has a code for you on its Association page."),
            field="slug",
        )
    if PoolClub.objects.get_or_create(pool=pool, club=other, defaults={"is_accepted": False})[1]:
        pool.is_shared = True
        pool.save(update_fields=["is_shared"])
        log(actor, pool.club, "pool.offered", pool, club=other.name if other.is_public else _("Private club"))


@transaction.atomic
def use_pool(*, actor: User, club: Club, pool: Pool, as_main: bool = False) -> None:
    """Accept an invitation, or make a pool the one that the club's events go to.

    In another club's pool, its members then start from their present ratings.
    """
    require_director(actor, club)
    former = main_pool(club)
    if not club.pool_uses.filter(pool=pool).update(is_accepted=True):
        check_pool(club, pool)
    if pool.club_id != club.pk:
        Affiliation.objects.get_or_create(association_id=pool.club_id, club=club)
    if as_main and pool != former:
        with changing_main_pool(club):
            if pool.club_id != club.pk:
                bring_present_ratings(actor, club, former, pool)
            club.pool_uses.update(is_main=False, waiting_history=None)
            club.pool_uses.filter(pool=pool).update(is_main=True, forecast=None)
    log(actor, club, "pool.made_main" if as_main else "pool.joined", pool)


@transaction.atomic
def leave_pool(*, actor: User, club: Club, pool: Pool) -> None:
    """Decline an invitation, or stop sharing. Events that were rated there stay; the others go to the main pool."""
    require_director(actor, club)
    if pool.club_id == club.pk or club.pool_uses.filter(pool=pool, is_main=True).exists():
        raise Conflict("pool_needed", _("A club cannot leave its own pool or its main one."))
    if stop_sharing(club, pool):
        log(actor, club, "pool.left", pool)


@transaction.atomic
def remove_club(*, actor: User, pool: Pool, club: Club) -> None:
    """Withdraw an invitation, or put a club out. If this was its main pool, its own first one becomes that."""
    require_director(actor, pool.club)
    if pool.club_id == club.pk:
        raise Conflict("pool_needed", _("A club cannot leave its own pool or its main one."))
    if stop_sharing(club, pool):
        log(actor, pool.club, "pool.club_removed", pool, club=club.name if club.is_public else _("Private club"))
        audit.record(None, club, "pool.left", subject=pool.subject, about={"pool": str(pool)})


def stop_sharing(club: Club, pool: Pool) -> bool:
    """The club keeps its members' ratings, and the events that waited. Return whether it was in, or invited."""
    if (use := club.pool_uses.filter(pool=pool).select_for_update().first()) is None:
        return False
    with changing_main_pool(club):
        use.delete()
        for kind in RATED_EVENTS.values():
            kind.leave_pool(club, pool)
        if use.is_main:
            own = use.waiting_history or club.own_pools.order_by("pk").first() or main_pool(club)
            club.pool_uses.filter(pool=own).update(is_main=True)
            carry_ratings_home(club, pool, own)
        if use.is_accepted and (held := held_in(pool, club)):
            move_periods(held, main_pool(club), club)
    has_had_others = pool.uses.exclude(club=pool.club).exists() or pool.periods.exclude(club=pool.club).exists()
    if not has_had_others and not pool.published_lists.exists():
        Pool.objects.filter(pk=pool.pk).update(is_shared=False)
    return True


@transaction.atomic
def enrol_from_pool(*, actor: User, club: Club, pool: Pool, player: Player) -> None:
    """Make a member of someone whom a sharing club has rated, so that they keep one rating."""
    require_director(actor, club)
    check_pool(club, pool)
    # A member's full name is shown to directors, so it must be one that this director could see anyway.
    if not pool.ratings.filter(Player.objects.named_openly(actor).holds_its_player(), player=player).exists():
        raise BadInput("unknown_player", _("That player has no rating in this pool."), field="player")
    if Membership.objects.get_or_create(club=club, player=player, defaults={"joined_on": club.today()})[1]:
        audit.record(actor, club, "players.added", after=[player.pk])
