"""Rows that the new constraints would refuse are put right, and the event's log says what was done.

No score is deleted. What cannot be put right without a director's word stays, and `checkdata` reports it.
"""

from datetime import date
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.models import Count, F, Max


def report(apps: Apps, event: Any, action: str, **about: Any) -> None:
    log = apps.get_model("clubs", "AuditEntry").objects
    log.create(club_id=event.club_id, subject=f"tournament:{event.pk}", action=action, about=about)


def scores_of(pairing: Any) -> list[int]:
    seats = pairing.game.seats.exclude(score=None).order_by("position") if pairing.game else []
    return [seat.score for seat in seats]


def rounds_with_doubles(pairings: Any, *columns: str) -> set[int]:
    counts = (pairings.order_by().values("round", column).annotate(rows=Count("pk")) for column in columns)
    return {row["round"] for counted in counts for row in counted.filter(rows__gt=1)}


def seated_twice(apps: Apps, schema_editor: object) -> None:
    """Of two games for one player, one with a result stays, and then the earlier. The other's scores go in the log."""
    pairings = apps.get_model("tournaments", "Pairing").objects
    alone = pairings.filter(first=F("second")).values_list("round", flat=True)
    for round_ in rounds_with_doubles(pairings, "first", "second") | set(alone):
        seated: set[int] = set()
        for pairing in sorted(pairings.filter(round=round_), key=lambda game: (not scores_of(game), game.pk)):
            sides = {pairing.first_id, pairing.second_id}
            if len(sides) == 2 and seated.isdisjoint(sides):
                seated |= sides
                continue
            scores = "–".join(map(str, scores_of(pairing))) or "–"
            where = {"round": pairing.round.number, "table": pairing.table}
            report(apps, pairing.round.division.tournament, "upgrade.game_set_aside", scores=scores, **where)
            pairing.delete()


def shared_tables(apps: Apps, schema_editor: object) -> None:
    pairings = apps.get_model("tournaments", "Pairing").objects
    for round_ in rounds_with_doubles(pairings.exclude(table=0), "table"):
        taken = set()
        for pairing in pairings.filter(round=round_).order_by("pk"):
            if pairing.table in taken:
                event, number = pairing.round.division.tournament, pairing.round.number
                same_round = pairings.filter(round__division__tournament=event, round__number=number)
                new = same_round.aggregate(last=Max("table"))["last"] + 1
                report(apps, event, "upgrade.table_moved", round=number, table=pairing.table, new=new)
                pairings.filter(pk=pairing.pk).update(table=new)
            taken.add(pairing.table)


def odd_outcomes(apps: Apps, schema_editor: object) -> None:
    apps.get_model("tournaments", "Unplayed").objects.filter(half_wins__gt=2).update(half_wins=2)


def merged_entrants(apps: Apps, schema_editor: object) -> None:
    """An entry that was made during a merge points at the duplicate. It goes to the kept player, with its games."""
    entrants, pools = apps.get_model("tournaments", "Entrant").objects, set()
    for entrant in entrants.exclude(player__merged_into=None):
        event, kept = entrant.division.tournament, entrant.player
        while kept.merged_into:
            kept = kept.merged_into
        if entrants.filter(division__tournament=event, player=kept).exists():
            continue
        seats = apps.get_model("games", "Seat").objects.filter(game__pairing__round__division__tournament=event)
        pools |= set(seats.filter(player=entrant.player).values_list("game__period_game__period__pool", flat=True))
        seats.filter(player=entrant.player).update(player=kept)
        event.sign_ups.filter(player=entrant.player).update(player=kept)
        entrants.filter(pk=entrant.pk).update(player=kept)
        report(apps, event, "upgrade.entry_passed_on")
    for pool in apps.get_model("ratings", "Pool").objects.filter(pk__in=pools - {None}):
        pool.stale_from, pool.revision = date.min, pool.revision + 1
        pool.save(update_fields=["stale_from", "revision"])
        apps.get_model("jobs", "Job").objects.create(
            kind="ratings.replay",
            payload={"pool": pool.pk},
            club_id=pool.club_id,
            subject=f"pool:{pool.pk}",
            language=settings.LANGUAGE_CODE,
        )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0011_fill_what_is_meant"), ("jobs", "0002_due_at")]

    operations = [
        migrations.RunPython(seated_twice, migrations.RunPython.noop),
        migrations.RunPython(shared_tables, migrations.RunPython.noop),
        migrations.RunPython(odd_outcomes, migrations.RunPython.noop),
        migrations.RunPython(merged_entrants, migrations.RunPython.noop),
    ]
