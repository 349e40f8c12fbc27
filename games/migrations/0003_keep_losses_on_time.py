"""A game is lost on time only once overtime exceeds the limit. Those that were lost exactly at it stay lost."""

from typing import Any

from django.db import migrations


def add_a_second(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("games", "TranscriptEvent").objects.using(schema_editor.connection.alias)
    overtimes = events.filter(game__file_hash="", move__iregex=r"^time [0-9] [0-9]+$").select_related("game__rules")
    for event in overtimes:
        _verb, player, seconds = event.move.split()
        # The penalty stops growing at the limit, so the scores stay as they are.
        if 0 < int(seconds) == event.game.rules.data["overtime_limit"] * 60:
            events.filter(pk=event.pk).update(move=f"time {player} {int(seconds) + 1}")


class Migration(migrations.Migration):
    dependencies = [("games", "0002_sheet_slips")]
    operations = [migrations.RunPython(add_a_second, migrations.RunPython.noop)]
