"""Undoing a repair: putting back the rows that it changed, unless something later depends on them."""

from typing import Any

from django.db import IntegrityError
from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.doors import WouldBreak
from clubs.models import AuditEntry, Player, User
from games.models import Game, Seat
from ratings.models import Pool
from tournaments.changes.door import changing
from tournaments.changes.refusals import division_gone, event_gone, played_since
from tournaments.changes.repairing import (
    PLACING,
    VOLATILE,
    Rows,
    as_stored,
    fields_changed,
    raise_revisions,
    tracked,
    tracked_rows,
)
from tournaments.changes.sign_ups import release_sign_ups
from tournaments.models import Entrant, Pairing, Round, Tournament, Trait
from web.refusals import Conflict

POINTING_AT_ENTRANTS = ("entrant_id", "first_id", "second_id", "awarded_to_id", "one_id", "other_id")


def may_follow_the_finish(changed: Rows) -> bool:
    """Prizes are read out after the finish, so they can be changed then."""
    settings = fields_changed(changed, "tournament")
    return changed.keys() <= {"prize", "tournament"} and settings <= Tournament.OPEN_AFTER_THE_FINISH


def undo_repair(actor: User, entry: AuditEntry) -> None:
    """Whatever the event's kind allowed, it allows to be undone. The door refuses rows that no longer fit together."""
    old, new = entry.before or {}, entry.after or {}
    try:
        with changing(actor, event_of(entry), needs=None, even_finished=may_follow_the_finish(old)) as tournament:
            present = tracked_rows(tournament)
            require_unchanged(present, new)
            require_divisions_remain(tournament, old)
            follow_players(tournament, old, new)
            require_nothing_depends(tournament, entry, old, new)
            restore(tournament, old, new)
            raise_revisions(present, tracked_rows(tournament), old)
    except (IntegrityError, WouldBreak):
        raise changed_since() from None


def event_of(entry: AuditEntry) -> Tournament:
    if (tournament := entry.club.tournaments.filter(pk=entry.subject.partition(":")[2]).first()) is None:
        raise event_gone()
    return tournament


def changed_since() -> Conflict:
    return Conflict(
        "changed_since", _("The same players or games have been changed since. Undo the later change first.")
    )


def require_unchanged(present: Rows, left: Rows) -> None:
    for kind, rows in left.items():
        for pk, row in rows.items():
            now = as_stored(present[kind].get(pk))
            if bool(now) != bool(row) or any(now[name] != (row or {})[name] for name in (row or {}).keys() - VOLATILE):
                raise changed_since()


def require_divisions_remain(tournament: Tournament, old: Rows) -> None:
    needed = {row["division_id"] for rows in old.values() for row in rows.values() if row and "division_id" in row}
    if tournament.divisions.filter(pk__in=needed).count() < len(needed):
        raise division_gone()


def follow_players(tournament: Tournament, old: Rows, new: Rows) -> None:
    """An entry that comes back goes to whoever its player has been merged into since."""
    returning = [row for pk, row in old.get("entrant", {}).items() if row and new["entrant"][pk] is None]
    entered = set(Entrant.objects.filter(division__tournament=tournament).values_list("player", flat=True))
    members = set(Player.objects.members_of(tournament.club).values_list("pk", flat=True)) if returning else set()
    for row in returning:
        found = Player.objects.filter(pk=row["player_id"]).first()
        player = found.as_merged() if found else None
        if player is None or player.pk not in members:
            raise Conflict("player_erased", _("One of these players has been erased since. Enter the others again."))
        if player.pk in entered:
            raise Conflict("entered_twice", _("%(name)s is entered already.") % {"name": player.name})
        entered.add(player.pk)
        row["player_id"] = player.pk


def require_nothing_depends(tournament: Tournament, entry: AuditEntry, old: Rows, new: Rows) -> None:
    entrants = old.get("entrant", {})
    field_changed = any(row is None or {"is_withdrawn", "division_id"} & row.keys() for row in entrants.values())
    if field_changed or old.keys() & set(PLACING):
        since = Round.objects.filter(division__tournament=tournament, published_at__gt=entry.at)
        if later := since.values_list("number", flat=True).first():
            if Trait.FIXTURES in tournament.traits:
                raise Conflict("published_since", _("The fixtures have been published since."))
            raise Conflict("published_since", _("Round %(round)d has been published since.") % {"round": later})
    unmade = [pk for pk, row in old.get("pairing", {}).items() if row is None]
    if played := Pairing.objects.filter(pk__in=unmade, game__seats__place__isnull=False).first():
        raise played_since(played)
    games = [row.get("game_id") for row in old.get("pairing", {}).values() if row and row.get("is_forfeited")]
    unentered = [pk for pk, row in entrants.items() if row is None]
    live = tracked(tournament)
    dependants = (
        Seat.objects.filter(game__in=games, place__isnull=False),
        live["pairing"].filter(Q(first__in=unentered) | Q(second__in=unentered)).exclude(pk__in=new.get("pairing", ())),
        live["unplayed"].filter(entrant__in=unentered).exclude(pk__in=new.get("unplayed", ())),
        live["entrant"].filter(stands_in_for__in=unentered),
        live["penalty"].filter(entrant__in=unentered),
        live["pair_rule"].filter(Q(one__in=unentered) | Q(other__in=unentered)),
    )
    if any(dependant.exists() for dependant in dependants):
        raise changed_since()
    for kind, rows in old.items():
        for pk, row in rows.items():
            if row and new[kind][pk] is None and not can_return(tournament, entry, row):
                raise changed_since()


def can_return(tournament: Tournament, entry: AuditEntry, row: dict[str, Any]) -> bool:
    """Whether what a deleted row pointed at is still there."""
    entrants = Entrant.objects.filter(division__tournament=tournament)
    if "round_id" in row and not Round.objects.filter(pk=row["round_id"], state__in=Round.PUBLIC_STATES).exists():
        return False
    needed = {row[name] for name in POINTING_AT_ENTRANTS if row.get(name)}
    needed -= set(map(int, (entry.before or {}).get("entrant", ())))
    return entrants.filter(pk__in=needed).count() == len(needed)


def restore(tournament: Tournament, old: Rows, new: Rows) -> None:
    live = tracked(tournament)
    for kind in reversed(live):
        unmade = live[kind].filter(pk__in=[pk for pk, row in old.get(kind, {}).items() if row is None])
        if kind == "entrant":
            release_sign_ups(unmade)
        unmade.delete()
    for row in old.get("tournament", {}).values():
        if row and row.get("pool_id"):  # The club may have left it since.
            row["pool_id"] = (
                Pool.objects.of_club(tournament.club).filter(pk=row["pool_id"]).values_list("pk", flat=True).first()
            )
    for kind, rows in live.items():
        for pk, row in old.get(kind, {}).items():
            if row and new[kind][pk]:
                rows.filter(pk=pk).update(**row)
            elif row:
                rows.create(**row)
    for pk, row in old.get("start", {}).items():
        Game.objects.filter(pk=pk).update(first_seat=1 if row else 0)
