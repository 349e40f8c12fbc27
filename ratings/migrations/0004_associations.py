from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def mark_shared_pools(apps: Any, schema_editor: Any) -> None:
    """A pool that another club uses, or is invited to, makes its own club an association."""
    guests = apps.get_model("ratings", "PoolClub").objects.exclude(club=models.F("pool__club"))
    apps.get_model("ratings", "Pool").objects.filter(pk__in=guests.values("pool")).update(is_shared=True)
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0005_at_the_venue"),
        ("ratings", "0003_listed_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="period",
            name="approved_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="period",
            name="hold",
            field=models.CharField(
                blank=True, choices=[("waiting", "Waiting"), ("sent_back", "Sent Back")], default="", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="pool",
            name="is_shared",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="pool",
            name="needs_approval",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="PublishedList",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("dated", models.DateField()),
                ("published_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="published_lists", to="ratings.pool"
                    ),
                ),
            ],
            options={
                "ordering": ["-dated", "pool_id"],
            },
        ),
        migrations.CreateModel(
            name="PublishedRating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rank", models.PositiveIntegerField()),
                ("rating", models.IntegerField()),
                ("change", models.IntegerField(null=True)),
                ("games", models.PositiveIntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="published_ratings", to="clubs.player"
                    ),
                ),
                (
                    "published_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="ratings", to="ratings.publishedlist"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddConstraint(
            model_name="publishedlist",
            constraint=models.UniqueConstraint(fields=("pool", "dated"), name="one_published_list_a_day"),
        ),
        migrations.RunPython(mark_shared_pools, migrations.RunPython.noop),
    ]
