import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="NationalList",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("label", models.CharField(max_length=200)),
                ("dated", models.DateField()),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="national_lists", to="clubs.club"
                    ),
                ),
            ],
            options={
                "ordering": ["label", "-dated"],
            },
        ),
        migrations.CreateModel(
            name="NationalRating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rating", models.SmallIntegerField()),
                (
                    "national_list",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="ratings", to="ratings.nationallist"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="national_ratings", to="clubs.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Period",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subject", models.CharField(db_index=True, max_length=80)),
                ("name", models.CharField(blank=True, max_length=200)),
                ("url", models.CharField(blank=True, max_length=200)),
                ("played_on", models.DateField()),
                ("replay", models.PositiveIntegerField(default=0)),
                ("is_withdrawn", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="clubs.club"),
                ),
            ],
            options={
                "ordering": ["played_on", "id"],
            },
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rating", models.SmallIntegerField()),
                ("system", models.CharField(max_length=20)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rating_adjustments",
                        to="clubs.player",
                    ),
                ),
                (
                    "period",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="adjustment", to="ratings.period"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PeriodGame",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="period_game",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("division", models.PositiveSmallIntegerField()),
                ("round", models.PositiveSmallIntegerField()),
                (
                    "period",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="games", to="ratings.period"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pool",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=200)),
                ("system", models.CharField(default="tilehall", max_length=20)),
                ("club_rules", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("stale_from", models.DateField(null=True)),
                ("replays_started", models.PositiveIntegerField(default=0)),
                ("replay", models.PositiveIntegerField(default=0)),
                ("rated_by", models.CharField(default="tilehall", max_length=20)),
                ("comparison", models.JSONField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="own_pools", to="clubs.club"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="period",
            name="pool",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="periods", to="ratings.pool"
            ),
        ),
        migrations.CreateModel(
            name="PoolClub",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_accepted", models.BooleanField(default=True)),
                ("is_main", models.BooleanField(default=False)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pool_uses", to="clubs.club"
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uses", to="ratings.pool"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("replay", models.PositiveIntegerField()),
                ("deviation", models.SmallIntegerField()),
                ("exact", models.TextField()),
                ("rating", models.IntegerField()),
                ("games", models.PositiveIntegerField(default=0)),
                ("last_change", models.IntegerField(null=True)),
                ("last_played", models.DateField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="clubs.player",
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to="ratings.pool",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("replay", models.PositiveIntegerField()),
                ("deviation", models.SmallIntegerField()),
                ("exact", models.TextField()),
                ("played_on", models.DateField()),
                ("before", models.IntegerField(null=True)),
                ("after", models.IntegerField()),
                ("games", models.PositiveIntegerField()),
                ("level", models.TextField()),
                (
                    "period",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="ratings.period"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rating_changes", to="clubs.player"
                    ),
                ),
            ],
            options={
                "ordering": ["played_on", "period_id"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("message", models.CharField(max_length=500)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rating_reports", to="games.game"
                    ),
                ),
            ],
            options={
                "ordering": ["at"],
            },
        ),
        migrations.CreateModel(
            name="Seed",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rating", models.SmallIntegerField()),
                ("system", models.CharField(max_length=20)),
                ("dated", models.DateField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seeds", to="clubs.player"
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seeds", to="ratings.pool"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="nationallist",
            constraint=models.UniqueConstraint(fields=("club", "label", "dated"), name="one_national_list_a_day"),
        ),
        migrations.AddConstraint(
            model_name="period",
            constraint=models.UniqueConstraint(fields=("pool", "subject"), name="one_period_for_an_event"),
        ),
        migrations.AddConstraint(
            model_name="poolclub",
            constraint=models.UniqueConstraint(fields=("pool", "club"), name="one_use_of_a_pool"),
        ),
        migrations.AddConstraint(
            model_name="poolclub",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_main", True)), fields=("club",), name="one_main_pool"
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                fields=["pool", "replay", "rating", "last_played"], name="ratings_rat_pool_id_ed9701_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(fields=["player", "pool", "replay"], name="ratings_rat_player__080dab_idx"),
        ),
    ]
