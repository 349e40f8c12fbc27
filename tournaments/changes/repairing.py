"""How every repair is logged and undone: as the rows that it changed, before and after."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from clubs.models import AuditEntry, Player, User
from games.models import Game, Seat
from ratings.models import Pool
from ratings.services.periods import follow_settings
from tournaments.entries.queries.places import has_check_in_begun
from tournaments.entries.services.waiting_list import fill_places
from tournaments.locking import division_gone, lock, lock_as_director, log, require_unfinished, tell_screens
from tournaments.models import Entrant, Pairing, PairRule, Penalty, Prize, Round, Tournament, Unplayed
from tournaments.planning.services.chances import refresh_chances
from tournaments.planning.services.tables import seat_drafts_again
from tournaments.rounds.services.division_rules import pass_on_rules
from tournaments.rounds.services.finishing import period_of, rated_subjects
from tournaments.rounds.services.fixtures import rate_fixtures
from tournaments.rounds.services.results import settle_round
from web.refusals import Conflict

# By kind of row, then id: its fields, or None where the row does not exist.
Rows = dict[str, dict[str, dict[str, Any] | None]]
# These move on by themselves, and are no reason to refuse an undo.
VOLATILE = {"number", "link_counter", "card", "is_checked_in", "fee_paid", "revision", "version", "recent_tables"}
PLACING = ("pairing", "unplayed")
POINTING_AT_ENTRANTS = ("entrant_id", "first_id", "second_id", "awarded_to_id", "one_id", "other_id")


def tracked(tournament: Tournament) -> dict[str, QuerySet[Any]]:
    """In an order in which rows can be made again. Drafts are left out: they notice changes by themselves."""
    published = {"round__division__tournament": tournament, "round__state__in": Round.PUBLIC_STATES}
    return {
        "tournament": Tournament.objects.filter(pk=tournament.pk),
        "entrant": Entrant.objects.filter(division__tournament=tournament),
        "pairing": Pairing.objects.filter(**published),
        "unplayed": Unplayed.objects.filter(**published),
        "penalty": Penalty.objects.filter(entrant__division__tournament=tournament),
        "prize": Prize.objects.filter(division__tournament=tournament),
        "pair_rule": PairRule.objects.filter(division__tournament=tournament),
    }


def snapshot(tournament: Tournament) -> Rows:
    rows: Rows = {
        kind: {str(row["id"]): row for row in found.order_by().values()} for kind, found in tracked(tournament).items()
    }
    reversed_starts = Game.objects.filter(pairing__round__division__tournament=tournament, first_seat=1)
    return {**rows, "start": {str(pk): {"first_seat": 1} for pk in reversed_starts.values_list("pk", flat=True)}}


def as_stored(value: Any) -> Any:
    return json.loads(json.dumps(value, cls=DjangoJSONEncoder))


def differences(rows: Rows, others: Rows) -> Rows:
    """What `rows` has that `others` does not."""
    found: Rows = {}
    for kind in rows:
        for pk in rows[kind].keys() | others[kind].keys():
            own, other = rows[kind].get(pk), others[kind].get(pk)
            if own and other:
                if changed := {
                    name: value for name, value in own.items() if other[name] != value and name not in VOLATILE
                }:
                    found.setdefault(kind, {})[pk] = changed
            else:
                found.setdefault(kind, {})[pk] = own
    return found


@dataclass(slots=True)
class Repair:
    tournament: Tournament  # Locked.
    about: dict[str, Any] = field(default_factory=dict)  # What its sentence in the log needs.


@contextmanager
def repairing(
    actor: User, tournament: Tournament, action: str, reason: str = "", *, even_finished: bool = False
) -> Iterator[Repair]:
    """Check permission and lock, then log whatever the block changes so that it can be undone."""
    with transaction.atomic():
        repair = Repair(lock_as_director(actor, tournament))
        if not even_finished:
            require_unfinished(repair.tournament)
        before = snapshot(tournament)
        yield repair
        after = snapshot(tournament)
        if old := differences(before, after):
            follow_up(tournament, before, after, old)
            log(
                actor,
                tournament,
                action,
                about=repair.about,
                before=old,
                after=differences(after, before),
                reason=reason,
            )


def rounds_touched(before: Rows, after: Rows, changed: Rows) -> QuerySet[Round]:
    rows = (side[kind].get(pk) for side in (before, after) for kind in PLACING for pk in changed.get(kind, ()))
    return Round.objects.filter(pk__in={row["round_id"] for row in rows if row}).defer("paired_from")


def follow_up(tournament: Tournament, before: Rows, after: Rows, changed: Rows) -> None:
    for round_ in rounds_touched(before, after, changed):
        Round.objects.filter(pk=round_.pk).update(revision=F("revision") + 1)
        round_.pairings.filter(pk__in=changed.get("pairing", ())).update(revision=round_.revision + 1)
        settle_round(round_)
    if "entrant" in changed:
        theirs = Entrant.objects.filter(pk=OuterRef("one")).values("division")
        PairRule.objects.filter(division__tournament=tournament).update(division=Subquery(theirs))
    settings = fields_changed(changed, "tournament")
    if settings:
        tournament.refresh_from_db()
        pass_on_settings(tournament, settings)
    if "pairing" in changed or "tables_out_of_use" in settings or "fixed_table" in fields_changed(changed, "entrant"):
        seat_drafts_again(lock(tournament.pk))
    if "places" in settings or ("entrant" in changed and not has_check_in_begun(tournament)):
        fill_places(lock(tournament.pk))
    if tournament.is_league:
        rate_fixtures(lock(tournament.pk))
    if changed.keys() & {"entrant", "prize", "penalty"} or "one_prize_each" in settings:
        for division in tournament.divisions.all():
            refresh_chances(division)


def fields_changed(changed: Rows, kind: str) -> set[str]:
    return {name for row in changed.get(kind, {}).values() for name in row or ()}


def pass_on_settings(tournament: Tournament, settings: set[str]) -> None:
    """To the event's games and its ratings."""
    games = Game.objects.filter(pairing__round__division__tournament=tournament)
    if "is_public" in settings:
        games.update(is_public=tournament.is_public)
    if "starts_on" in settings:
        games.filter(pairing__played_on=None).update(played_on=tournament.starts_on)
    if "rules_id" in settings:
        for division in tournament.divisions.all():
            pass_on_rules(division)
    if settings & {"name", "is_public", "is_rated"}:
        event = period_of(tournament)
        for subject in rated_subjects(tournament):
            follow_settings(
                club=tournament.club, subject=subject, name=event.name, url=event.url, is_rated=tournament.is_rated
            )


def is_about_prizes(changed: Rows) -> bool:
    """Prizes are read out after the finish, so they can be changed then."""
    return changed.keys() <= {"prize", "tournament"} and fields_changed(changed, "tournament") <= {"one_prize_each"}


def undo_repair(actor: User, entry: AuditEntry) -> None:
    tournament = lock(entry.subject.partition(":")[2])
    old, new = entry.before or {}, entry.after or {}
    if not is_about_prizes(old):
        require_unfinished(tournament)
    present = snapshot(tournament)
    require_unchanged(present, new)
    require_divisions_remain(tournament, old)
    follow_players(tournament, old, new)
    require_nothing_depends(tournament, entry, old, new)
    restore(tournament, old, new)
    restored = snapshot(tournament)
    for round_ in rounds_touched(present, restored, old):
        require_placed_once(round_)
    follow_up(tournament, present, restored, old)
    tell_screens(tournament)


def changed_since() -> Conflict:
    return Conflict(
        "changed_since", _("The same players or tables have been changed since. Undo the later change first.")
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
            raise Conflict("published_since", _("Round %(round)d has been published since.") % {"round": later})
    unmade = [pk for pk, row in old.get("pairing", {}).items() if row is None]
    if played := Pairing.objects.filter(pk__in=unmade, game__seats__place__isnull=False).first():
        raise Conflict(
            "played_since", _("Table %(table)d has a result now. Take that back first.") % {"table": played.table}
        )
    games = [row.get("game_id") for row in old.get("pairing", {}).values() if row and row.get("is_forfeited")]
    unentered = [pk for pk, row in entrants.items() if row is None]
    live = tracked(tournament)
    dependants = (
        Seat.objects.filter(game__in=games, place__isnull=False),
        live["pairing"].filter(Q(first__in=unentered) | Q(second__in=unentered)).exclude(pk__in=new.get("pairing", ())),
        live["unplayed"].filter(entrant__in=unentered).exclude(pk__in=new.get("unplayed", ())),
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
        live[kind].filter(pk__in=[pk for pk, row in old.get(kind, {}).items() if row is None]).delete()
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
                if kind == "unplayed" and rows.filter(round=row["round_id"], entrant=row["entrant_id"]).exists():
                    raise changed_since()
                rows.create(**row)
    for pk, row in old.get("start", {}).items():
        Game.objects.filter(pk=pk).update(first_seat=1 if row else 0)


def require_placed_once(round_: Round) -> None:
    games = list(round_.pairings.filter(is_forfeited=False).values_list("first_id", "second_id", "table"))
    placed = [
        *(entrant for *pair, _table in games for entrant in pair),
        *round_.unplayed.values_list("entrant_id", flat=True),
    ]
    for counts in (Counter(placed), Counter(table for *_pair, table in games)):
        if counts.total() > len(counts):
            raise changed_since()
