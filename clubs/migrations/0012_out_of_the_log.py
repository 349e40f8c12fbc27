"""Former names, chosen privacy, edits and guest clubs were known only from the log, and are now stored."""

from django.apps.registry import Apps
from django.db import migrations

EDITS = ("member.changed", "member.left", "player.renamed", "player.privacy_chosen")


def from_the_log(apps: Apps, schema_editor: object) -> None:
    players, members = apps.get_model("clubs", "Player").objects, apps.get_model("clubs", "Membership").objects
    log, former_name = apps.get_model("clubs", "AuditEntry").objects, apps.get_model("clubs", "FormerName")
    present = {str(pk): names for pk, *names in players.values_list("pk", "name", "full_name")}
    former = set()
    for club, action, about, before in log.filter(action__in=EDITS).values_list("club", "action", "about", "before"):
        if (player := about.get("player")) not in present:
            continue
        members.filter(club=club, player=player).update(is_edited=True)
        if action == "player.privacy_chosen":
            players.filter(pk=player).update(is_privacy_chosen=True)
        name = {"player.renamed": before, "player.privacy_chosen": about.get("shown")}.get(action)
        if isinstance(name, str) and name not in present[player] and not name.startswith("#"):
            former.add((player, club, name[:200]))
    former_name.objects.bulk_create(former_name(player_id=pk, club_id=club, name=name) for pk, club, name in former)
    players.filter(pk__in=members.filter(is_erased=True).values("player")).update(is_erased_somewhere=True)
    founded = log.filter(action="club.founded").values("club")
    apps.get_model("clubs", "Club").objects.exclude(pk__in=founded).update(is_guest=True)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0011_what_is_meant")]

    operations = [
        migrations.RunPython(from_the_log, migrations.RunPython.noop),
    ]
