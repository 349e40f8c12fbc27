"""Events get their kind, unplayed games their true outcomes, and accepted sign-ups their entrants.

What was known only from the log is stored too. The rows that the log keeps for undoing are changed to match.
"""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations

HELD_BY_THE_ENTRANT = {"team": "", "category": "", "fee_due": None, "fee_paid": None}


def rows(apps: Apps, label: str) -> Any:
    return apps.get_model(label if "." in label else f"tournaments.{label}").objects


def kinds(apps: Apps, schema_editor: object) -> None:
    events = rows(apps, "Tournament")
    events.filter(is_league=True).update(kind="league")
    events.filter(is_rehearsal=True).update(kind="rehearsal", is_public=False, is_rated=False)
    practice = rows(apps, "Pairing").filter(round__division__tournament__is_rehearsal=True).values("game")
    rows(apps, "games.Game").filter(pk__in=practice).update(is_practice=True)


def drawn_games(apps: Apps, schema_editor: object) -> None:
    """A tie without a game was a bye with half a win. In a league, a new spread for byes was wrongly given to it."""
    ties = rows(apps, "Unplayed").filter(half_wins=1)
    in_leagues = ties.filter(round__division__tournament__is_league=True)
    rewritten = set(map(str, in_leagues.values_list("pk", flat=True)))
    in_leagues.update(spread=0)
    ties.update(kind="drawn")
    for entry in rows(apps, "clubs.AuditEntry").filter(before__has_key="unplayed", is_undone=False):
        for side in (entry.before["unplayed"], entry.after["unplayed"]):
            for pk, row in list(side.items()):
                if row and row.get("half_wins") == 1:
                    row["kind"] = "drawn"
                elif row and pk in rewritten and entry.action == "repair.settings":
                    del side[pk]
        entry.save(update_fields=["before", "after"])


def void_games(apps: Apps, schema_editor: object) -> None:
    """A game that did not count was a forfeit with no outcome for either player."""
    unplayed, made = rows(apps, "Unplayed"), dict[str, dict[str, Any]]()
    for pairing in rows(apps, "Pairing").filter(is_forfeited=True):
        for entrant in (pairing.first_id, pairing.second_id):
            void = {"kind": "void", "half_wins": 0, "spread": 0}
            row, is_new = unplayed.get_or_create(round_id=pairing.round_id, entrant_id=entrant, defaults=void)
            if is_new:
                made.setdefault(str(pairing.pk), {})[str(row.pk)] = unplayed.values().get(pk=row.pk)
    for entry in rows(apps, "clubs.AuditEntry").filter(action="league.unplayed", is_undone=False):
        for pairing in entry.after.get("pairing", ()):
            for pk, row in made.get(pairing, {}).items():
                entry.before.setdefault("unplayed", {})[pk] = None
                entry.after.setdefault("unplayed", {})[pk] = row
        entry.save(update_fields=["before", "after"])


def fixtures(apps: Apps, schema_editor: object) -> None:
    """A leaver's forfeits stay, and are marked as theirs. A fixture's log entries lose their round and table."""
    of_leavers = {"round__division__tournament__is_league": True, "entrant__is_withdrawn": True}
    rows(apps, "Unplayed").filter(kind="forfeit_loss", **of_leavers).update(is_for_leaving=True)
    for league in rows(apps, "Tournament").filter(is_league=True):
        for entry in rows(apps, "clubs.AuditEntry").filter(subject=f"tournament:{league.pk}", about__has_key="game"):
            entry.about = {name: fact for name, fact in entry.about.items() if name not in ("round", "table")}
            entry.save(update_fields=["about"])


def sign_ups(apps: Apps, schema_editor: object) -> None:
    for sign_up in rows(apps, "SignUp").filter(state="accepted"):
        theirs = rows(apps, "Entrant").filter(division__tournament=sign_up.tournament_id, player=sign_up.player_id)
        entrant = theirs.first() if sign_up.player_id else None
        values = {"entrant": entrant, **HELD_BY_THE_ENTRANT} if entrant else {"state": "removed"}
        rows(apps, "SignUp").filter(pk=sign_up.pk).update(**values)
    for event in rows(apps, "Tournament").exclude(places=None):
        playing = rows(apps, "Entrant").filter(division__tournament=event, is_withdrawn=False)
        event.extra_places = max(playing.count() + event.sign_ups.filter(state="placed").count() - event.places, 0)
        event.save(update_fields=["extra_places"])


def from_the_log(apps: Apps, schema_editor: object) -> None:
    log, events = rows(apps, "clubs.AuditEntry").order_by("pk"), rows(apps, "Tournament")

    def event_of(entry: Any) -> Any:
        return events.filter(pk=entry.subject.removeprefix("tournament:"))

    for entry in log.filter(action="tournament.finished"):
        event_of(entry).filter(first_finished_at=None).update(first_finished_at=entry.at)
    for entry in log.filter(action="tournament.sent_for_rating"):
        event_of(entry).update(sent_at=entry.at, sent_to=entry.about["federation"], sent_rounds=entry.after or {})
    for entry in log.filter(action="entrants.added", about__has_key="made"):
        for event in event_of(entry):
            event.added_players += entry.about["made"]
            event.save(update_fields=["added_players"])
    for entry in log.filter(action="import.stored"):
        rows(apps, "Import").filter(pk=entry.about["import"]).update(stored_at=entry.at)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0010_what_is_meant"),
        ("games", "0010_out_of_the_log"),
        ("ratings", "0007_out_of_the_log"),
    ]

    operations = [
        migrations.RunPython(kinds, migrations.RunPython.noop),
        migrations.RunPython(drawn_games, migrations.RunPython.noop),
        migrations.RunPython(void_games, migrations.RunPython.noop),
        migrations.RunPython(fixtures, migrations.RunPython.noop),
        migrations.RunPython(sign_ups, migrations.RunPython.noop),
        migrations.RunPython(from_the_log, migrations.RunPython.noop),
    ]
