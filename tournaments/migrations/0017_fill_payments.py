"""What each entry had paid becomes a line in the accounts, and each keeps the fee that it has now."""

from typing import Any
from uuid import uuid5

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Lower
from django.db.models.lookups import Exact


def rows(apps: Apps, label: str) -> Any:
    return apps.get_model(label if "." in label else f"tournaments.{label}").objects


def payments(apps: Apps, schema_editor: object) -> None:
    """Paying was always paying in full, so what someone paid was their fee, whatever the event's is now.

    An entrant's line gets the same id on both sites of an event that is on loan.
    """
    entrants, sign_ups = (rows(apps, name).exclude(fee_paid=None) for name in ("Entrant", "SignUp"))
    sums = entrants.order_by().values_list("division__tournament", "player").annotate(Sum("fee_paid"))
    lines = [
        {"id": uuid5(event, str(player)), "tournament_id": event, "player_id": player, "amount": paid}
        for event, player, paid in sums
    ] + [
        {"tournament_id": event, "player_id": player, "sign_up_id": None if player else pk, "amount": paid}
        for pk, event, player, paid in sign_ups.values_list("pk", "tournament", "player", "fee_paid")
    ]
    rows(apps, "Payment").bulk_create((rows(apps, "Payment").model(**line) for line in lines), 500)
    for paid in (entrants, sign_ups):
        paid.update(fee_due=F("fee_paid"))


def fees(apps: Apps, schema_editor: object) -> None:
    for event in rows(apps, "Tournament").filter(Q(entry_fee__gt=0) | Q(sign_ups__isnull=False)).distinct():
        event.sign_ups.filter(fee_due=None, entrant=None).update(fee_due=event.entry_fee)
        if event.entry_fee:
            rows(apps, "Entrant").filter(division__tournament=event, fee_due=None).update(fee_due=event.entry_fee)


def letters(apps: Apps, schema_editor: object) -> None:
    """Everyone counts as told how their entry stands, so that the upgrade sends no mail."""
    sign_ups = rows(apps, "SignUp")
    sign_ups.update(told="placed")
    sign_ups.filter(state="waiting").update(told="waiting")
    sign_ups.filter(Q(state__in=["removed", "withdrawn"]) | Q(entrant__is_withdrawn=True)).update(told="withdrawn")
    members = rows(apps, "clubs.Membership").filter(club=OuterRef("tournament__club"), player=OuterRef("player"))
    is_the_members = Q(email="") | Q(Exact(Lower("email"), Subquery(members.values_list(Lower("email")))))
    sign_ups.filter(is_the_members | Q(state__in=["placed", "waiting"]), player__isnull=False).update(
        follows_member=True
    )
    sign_ups.filter(follows_member=True).filter(~Q(email="") | Q(state__in=["placed", "waiting"])).update(
        is_members_own=True
    )


def keep_payment(apps: Apps, entry: Any, row: dict[str, Any]) -> None:
    """Undoing a removal used to bring its payment back from the log. That can still be done until play begins."""
    events = rows(apps, "Tournament").filter(divisions=row["division_id"], finished_at=None)
    event = events.exclude(divisions__rounds__published_at__gt=entry.at).first()
    player = rows(apps, "clubs.Player").filter(pk=row["player_id"], merged_into=None).first()
    if event and player and not event.payments.filter(player=player).exists():
        event.payments.create(player=player, amount=row["fee_paid"])


def logged_rows(apps: Apps, schema_editor: object) -> None:
    """The rows that the log keeps for undoing lose the column too."""
    log = rows(apps, "clubs.AuditEntry").filter(is_undone=False)
    for entry in log.filter(action__startswith="repair.", before__has_key="entrant"):
        for row in filter(None, entry.before["entrant"].values()):
            if row.get("fee_paid") is not None:
                keep_payment(apps, entry, row)
                row["fee_due"] = row["fee_paid"]
        for row in filter(None, [*entry.before["entrant"].values(), *entry.after["entrant"].values()]):
            row.pop("fee_paid", None)
        entry.save(update_fields=["before", "after"])
    for entry in log.filter(action__startswith="players.merged", before__has_key="tournaments"):
        moves = entry.before["tournaments"]
        for joined in moves["joined"]:
            joined["row"].pop("fee_paid", None)
        entry.before["payments"] = {"moved": [], "joined": []}
        for event, player in (
            rows(apps, "Entrant").filter(pk__in=moves["moved"]).values_list("division__tournament", "player")
        ):
            theirs = rows(apps, "Payment").filter(tournament=event, player=player)
            entry.before["payments"]["moved"] += [str(line.pk) for line in theirs]
        entry.save(update_fields=["before"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0016_payments_and_groups")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop) for step in (payments, fees, letters, logged_rows)
    ]
