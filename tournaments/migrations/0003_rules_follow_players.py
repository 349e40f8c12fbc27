"""A rule about two players was left in its old division when they were moved to another."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def follow_players(apps: Any, _editor: Any) -> None:
    division = apps.get_model("tournaments", "Entrant").objects.filter(pk=OuterRef("one")).values("division")
    apps.get_model("tournaments", "PairRule").objects.update(division=Subquery(division))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_a_clock_for_each_start")]
    operations = [migrations.RunPython(follow_players, migrations.RunPython.noop)]
