"""Which import added a game was known only from the log, and is now stored."""

from django.apps.registry import Apps
from django.db import migrations


def from_the_log(apps: Apps, schema_editor: object) -> None:
    games, batches = apps.get_model("games", "Game").objects, apps.get_model("games", "GameImport").objects
    started = apps.get_model("clubs", "AuditEntry").objects.filter(action="game.started", is_from_afar=False)
    known = set(batches.values_list("pk", flat=True))
    for about in started.values_list("about", flat=True):
        if about.get("import") in known:
            games.filter(pk=about["game"]).update(source=about["import"])


class Migration(migrations.Migration):
    dependencies = [("games", "0009_what_is_meant"), ("clubs", "0012_out_of_the_log")]

    operations = [
        migrations.RunPython(from_the_log, migrations.RunPython.noop),
    ]
