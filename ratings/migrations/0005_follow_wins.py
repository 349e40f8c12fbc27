"""Ratings under Tilehall's own system now follow wins, so each pool that it rated is rated again from its start."""

from datetime import date

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations


def rate_again(apps: Apps, schema_editor: object) -> None:
    pools, jobs = apps.get_model("ratings", "Pool").objects, apps.get_model("jobs", "Job").objects
    pools.update(comparison=None)
    for pool in pools.filter(system="tilehall", periods__isnull=False).distinct():
        pools.filter(pk=pool.pk).update(stale_from=date.min, revision=pool.revision + 1)
        jobs.create(
            kind="ratings.replay",
            payload={"pool": pool.pk},
            club_id=pool.club_id,
            subject=f"pool:{pool.pk}",
            language=settings.LANGUAGE_CODE,
        )


class Migration(migrations.Migration):
    dependencies = [("ratings", "0004_associations"), ("jobs", "0002_due_at")]

    operations = [
        migrations.RunPython(rate_again, migrations.RunPython.noop),
    ]
