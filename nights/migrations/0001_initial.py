import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        ("games", "0001_initial"),
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Night",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("played_on", models.DateField()),
                (
                    "style",
                    models.CharField(
                        choices=[("free", "As people come free"), ("record", "Everyone at once, by tonight's record")],
                        default="free",
                        max_length=10,
                        verbose_name="Pairing",
                    ),
                ),
                (
                    "first_game",
                    models.CharField(
                        choices=[("rating", "By rating"), ("draw", "By draw")],
                        default="rating",
                        max_length=10,
                        verbose_name="First game",
                    ),
                ),
                (
                    "odd_one",
                    models.CharField(
                        choices=[("rota", "Someone sits out, by rota"), ("three", "Three share a board, unrated")],
                        default="rota",
                        max_length=10,
                        verbose_name="With an odd number",
                    ),
                ),
                ("rules", models.CharField(default="classic", max_length=200, verbose_name="Rules")),
                ("is_rated", models.BooleanField(default=True, verbose_name="Counts for ratings")),
                ("rates_newcomers", models.BooleanField(default=True, verbose_name="A newcomer's games are rated too")),
                (
                    "accepts_one_claim",
                    models.BooleanField(default=True, verbose_name="One player's phone is enough for a result"),
                ),
                ("fee", models.DecimalField(decimal_places=2, default=0, max_digits=11, verbose_name="Fee")),
                ("first_visit_free", models.BooleanField(default=True, verbose_name="The first visit is free")),
                ("link_counter", models.PositiveIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="nights", to="clubs.club"
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="ratings.pool",
                    ),
                ),
            ],
            options={
                "ordering": ["-played_on"],
            },
        ),
        migrations.CreateModel(
            name="Attendance",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "waiting"), ("resting", "resting"), ("gone", "gone")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("free_since", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_newcomer", models.BooleanField(default=False)),
                ("is_last_game", models.BooleanField(default=False)),
                ("word_list", models.CharField(blank=True, max_length=40)),
                ("sat_out", models.PositiveSmallIntegerField(default=0)),
                ("fee_paid", models.DecimalField(decimal_places=2, max_digits=11, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="attendance", to="clubs.player"
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attendance", to="nights.night"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="NightGame",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="night_game",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("table", models.PositiveSmallIntegerField(null=True)),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="games", to="nights.night"
                    ),
                ),
            ],
            options={
                "ordering": ["game_id"],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200, verbose_name="Name")),
                ("starts_on", models.DateField(verbose_name="From")),
                ("ends_on", models.DateField(verbose_name="To")),
                (
                    "minimum_games",
                    models.PositiveSmallIntegerField(default=10, verbose_name="Games needed for a place"),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seasons", to="clubs.club"
                    ),
                ),
            ],
            options={
                "ordering": ["-starts_on"],
            },
        ),
        migrations.AddConstraint(
            model_name="night",
            constraint=models.UniqueConstraint(fields=("club", "played_on"), name="one_night_on_a_date"),
        ),
        migrations.AddConstraint(
            model_name="attendance",
            constraint=models.UniqueConstraint(fields=("night", "player"), name="one_attendance_on_a_night"),
        ),
    ]
