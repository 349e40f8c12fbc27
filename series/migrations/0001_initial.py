import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0005_at_the_venue"),
        ("tournaments", "0008_leagues"),
    ]

    operations = [
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="league",
                        serialize=False,
                        to="tournaments.tournament",
                    ),
                ),
                ("by_teams", models.BooleanField(default=False)),
                ("meetings", models.PositiveSmallIntegerField(default=1)),
                ("promoted", models.PositiveSmallIntegerField(default=1)),
                (
                    "unplayed",
                    models.CharField(
                        choices=[
                            ("both_lose", "Both players lose it"),
                            ("drawn", "It is a tie"),
                            ("void", "It does not count"),
                        ],
                        default="both_lose",
                        max_length=10,
                    ),
                ),
                ("fixtures_published", models.BooleanField(default=False)),
                (
                    "previous",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="following",
                        to="series.league",
                    ),
                ),
            ],
            options={
                "ordering": ["-tournament__starts_on"],
            },
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=200)),
                ("points", models.JSONField()),
                ("best", models.PositiveSmallIntegerField(null=True)),
                ("qualifiers", models.PositiveSmallIntegerField(default=0)),
                ("fewest_events", models.PositiveSmallIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="series", to="clubs.club"
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="SeriesEvent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("weight", models.DecimalField(decimal_places=2, default=1, max_digits=5)),
                ("division_weights", models.JSONField(default=dict)),
                (
                    "series",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="series.series"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="in_series",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["tournament__starts_on", "id"],
                "constraints": [models.UniqueConstraint(fields=("series", "tournament"), name="once_in_a_series")],
            },
        ),
    ]
