"""Making one player of two, and undoing that. The duplicate stays as a signpost, in no club."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.audit.undo import undone_already
from clubs.models import AuditEntry, Club, FormerLink, Player, User
from clubs.privacy.player_data import APPS, HOLDINGS, no_clash_in, replacing_players
from clubs.services.players import clubs_beyond, locked_member, require_home, set_privacy
from web.refusals import BadInput, Conflict

MERGED_ACROSS = "players.merged_across"


def merge_players(*, actor: User, club: Club, keep: Player, drop: Player) -> AuditEntry:
    require_director(actor, club)
    if keep == drop:
        raise BadInput("same_player", _("Choose two different members."), field="drop")
    with replacing_players(keep, drop):
        locked = {
            player.pk: locked_member(club, player) for player in sorted((keep, drop), key=lambda player: player.pk)
        }
        keep, drop = locked[keep.pk], locked[drop.pk]
        require_home(actor, keep)
        if clubs_beyond(actor, drop).exists():
            detail = _("%(name)s also belongs to a club that you do not direct.") % {"name": drop.name}
            raise Conflict("shared_player", detail, field="drop")
        moves = make_one(keep, drop)
        about = {"player": keep.pk, "duplicate": drop.pk, "name": keep.full_name, "other": drop.full_name}
        about["privacy_was"] = keep.privacy
        set_privacy(actor, [club], keep, strictest(keep.privacy, drop.privacy))
        return audit.record(actor, club, "players.merged", about=about, before=moves)


def merge_across_clubs(*, actor: User, club: Club, clubs: QuerySet[Club], keep: Player, drop: Player) -> AuditEntry:
    """For an association, whose `clubs` these are. Its log names nobody, as the players may not be its own."""
    require_director(actor, club)
    if keep == drop:
        raise BadInput("same_player", _("Choose two different members."), field="drop")
    with replacing_players(keep, drop):
        locked = Player.objects.select_for_update(no_key=True).order_by("pk").in_bulk([keep.pk, drop.pk])
        keep, drop, within = locked[keep.pk], locked[drop.pk], set(clubs)
        both = {*clubs_of(keep), *clubs_of(drop)}
        for player in (keep, drop):
            own = set(clubs_of(player))
            if not own or not own <= within or player.memberships.filter(is_erased=True).exists():
                detail = _("%(name)s has been merged already, or also belongs to a club outside the association.")
                raise Conflict("shared_player", detail % {"name": player.name})
            if player.privacy != Player.Privacy.FULL and own != both:  # The other club would learn the whole name.
                detail = _(
                    "%(name)s does not show their whole name, so their club must first introduce them to the other."
                )
                raise Conflict("name_kept_back", detail % {"name": player.name})
        moves = make_one(keep, drop)
        about = {"player": keep.pk, "duplicate": drop.pk, "privacy_was": keep.privacy}
        set_privacy(actor, list(both), keep, strictest(keep.privacy, drop.privacy))
        for told in both - {club}:
            names = {"player": keep.pk, "name": keep.full_name, "other": drop.full_name}
            audit.record(None, told, "players.merged_by_association", about=names)
        return audit.record(actor, club, MERGED_ACROSS, about=about, before=moves)


def clubs_of(player: Player) -> list[Club]:
    return list(Club.objects.filter(memberships__player=player, memberships__is_erased=False))


def make_one(keep: Player, drop: Player) -> dict[str, Any]:
    """Return what undoing needs."""
    for member in drop.memberships.filter(is_erased=False):
        link = {"club_id": member.club_id, "player": drop, "link_counter": member.link_counter}
        FormerLink.objects.update_or_create(pk=member.pk, defaults=link)
    moves = {name: move(name, keep, drop) for name, holding in HOLDINGS.items() if not holding.is_derived}
    Player.objects.filter(pk=drop.pk).update(merged_into=keep)
    keep.is_erased_somewhere |= drop.is_erased_somewhere
    keep.save(update_fields=["is_erased_somewhere"])
    for app in APPS:
        app.after_move(keep, drop)
    return moves


def strictest(*choices: str) -> str:
    return max(choices, key=Player.Privacy.values.index)


def move(holding_name: str, keep: Player, drop: Player) -> dict[str, Any]:
    """Return what undoing needs."""
    holding = HOLDINGS[holding_name]
    rows, joined = holding.rows.filter(player=drop), []
    if once := holding.once_per:
        kept = holding.rows.filter(player=keep)
        shared = Q(**{f"{once}__in": kept.values(once)})
        for harmless in no_clash_in(holding_name):
            rows = rows.exclude(pk__in=list(rows.filter(shared, harmless).values_list("pk", flat=True)))
        doubles = rows.filter(shared)
        for double in doubles:
            own = holding.rows.filter(pk=double.pk)
            row, twin, joining = own.values().get(), kept.get(**{f"{once}__in": own.values(once)}), holding.joining
            if holding.clash and not (joining and joining.is_possible(twin, double)):
                raise Conflict("different_people", str(holding.clash))
            with_it = joining.join(twin, double) if joining else None
            unsure = holding.not_filled(double)
            known = [name for name in holding.filled if name not in unsure]
            taken = {name: row[name] for name in known if row[name] and not getattr(twin, name)}
            holding.rows.filter(pk=twin.pk).update(**taken)
            holding.rows.filter(pk=row["id"]).delete()
            # The log's own encoder would round times.
            row = {name: str(value) if isinstance(value, datetime) else value for name, value in row.items()}
            joined.append({"row": row, "twin": twin.pk, "taken": {name: getattr(twin, name) for name in taken}})
            joined[-1] |= {"with_it": with_it} if joining else {}
    moved = list(rows.values_list("pk", flat=True))
    rows.update(player=keep)
    return {"moved": moved, "joined": joined}


def unmerge(actor: User, entry: AuditEntry) -> None:
    keep, drop = (Player.objects.filter(pk=entry.about[name]).first() for name in ("player", "duplicate"))
    if keep is None or drop is None:  # Undoing an import deletes the players that it added.
        raise Conflict("not_undoable", _("This kind of change cannot be undone."))
    with replacing_players(keep, drop):
        keep = Player.objects.select_for_update().get(pk=keep.pk)
        if not Player.objects.filter(pk=drop.pk, merged_into=keep).exists():
            raise undone_already()
        if keep.merged_into_id:
            raise Conflict("merged_again", _("Undo the later merge first."))
        if not AuditEntry.objects.filter(pk=entry.pk, before__isnull=False).exists():  # Erasing clears it.
            raise Conflict("not_undoable", _("This kind of change cannot be undone."))
        for name, moves in entry.before.items():
            holding = HOLDINGS[name]
            holding.rows.filter(pk__in=moves["moved"], player=keep).update(player=drop)
            for joined in moves["joined"]:
                if (twin := holding.rows.filter(pk=joined["twin"])).exists():
                    holding.rows.create(**joined["row"])
                    if holding.joining:
                        holding.joining.part(joined["twin"], joined["row"]["id"], joined["with_it"])
                    for field, blank in joined["taken"].items():
                        twin.filter(**{field: joined["row"][field]}).update(**{field: blank})
        Player.objects.filter(pk=drop.pk).update(merged_into=None, privacy_set_at=timezone.now().timestamp())
        restore_privacy(actor, entry, keep)
        for app in APPS:
            app.return_later(keep, drop, entry.at)
            app.after_move(keep, drop)


def restore_privacy(actor: User, merge: AuditEntry, keep: Player) -> None:
    """Go back to the kept player's own choice, unless a later one or another duplicate's stands."""
    later = AuditEntry.objects.filter(pk__gt=merge.pk, action="player.privacy_chosen", about__player=str(keep.pk))
    if not later.exists():
        duplicates = Player.objects.filter(merged_into=keep).values_list("privacy", flat=True)
        logs = clubs_of(keep) if merge.action == MERGED_ACROSS else [merge.club]
        set_privacy(actor, logs, keep, strictest(merge.about.get("privacy_was", keep.privacy), *duplicates))
