import datetime
import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        ("games", "0001_initial"),
        ("ratings", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Division",
            fields=[
                ("follows_proposal", models.BooleanField(default=False)),
                (
                    "bye_to",
                    models.CharField(
                        choices=[
                            ("lowest", "The lowest with fewest byes"),
                            ("highest", "The highest with fewest byes"),
                            ("last", "Always the last"),
                        ],
                        default="lowest",
                        max_length=10,
                        verbose_name="The bye goes to",
                    ),
                ),
                (
                    "gibson_rule",
                    models.CharField(
                        choices=[
                            ("1000", "Wins, or 1,000 spread a round"),
                            ("500", "Wins, or over 500 spread a round"),
                            ("older", "Wins, or 500, 700, 900 spread"),
                            ("wins", "Wins only"),
                            ("off", "Never"),
                        ],
                        default="1000",
                        max_length=10,
                        verbose_name="A prize is certain (Gibson) on",
                    ),
                ),
                (
                    "repeats_since",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="Count repeats from round",
                    ),
                ),
                (
                    "no_rematch",
                    models.BooleanField(default=False, verbose_name="Never the same opponent twice running"),
                ),
                ("teams_apart", models.BooleanField(default=False, verbose_name="Keep team-mates apart")),
                (
                    "chances_for",
                    models.CharField(
                        choices=[("off", "Nobody"), ("private", "Directors only"), ("public", "Everyone")],
                        default="off",
                        max_length=10,
                        verbose_name="Chances of a prize are shown to",
                    ),
                ),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=200)),
                ("position", models.PositiveSmallIntegerField()),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seed_rating", models.SmallIntegerField(null=True)),
                ("number", models.PositiveSmallIntegerField(null=True)),
                ("is_withdrawn", models.BooleanField(default=False)),
                (
                    "missed_as",
                    models.CharField(
                        choices=[("did_not_play", "did not play"), ("forfeit", "forfeit"), ("bye", "bye")],
                        default="did_not_play",
                        max_length=12,
                    ),
                ),
                ("is_checked_in", models.BooleanField(default=False)),
                ("fee_paid", models.DecimalField(decimal_places=2, max_digits=11, null=True)),
                ("link_counter", models.PositiveIntegerField(default=0)),
                ("team", models.CharField(blank=True, max_length=200)),
                ("fixed_table", models.PositiveSmallIntegerField(null=True)),
                ("ties_for_pairing", models.PositiveSmallIntegerField(default=0)),
                (
                    "division",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entrants", to="tournaments.division"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="entries", to="clubs.player"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Forecast",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("after_round", models.PositiveSmallIntegerField()),
                ("runs", models.PositiveIntegerField()),
                ("places", models.JSONField()),
                ("counts", models.JSONField()),
                (
                    "division",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="forecast", to="tournaments.division"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("reading", "Reading"),
                            ("preview", "Preview"),
                            ("storing", "Storing"),
                            ("done", "Done"),
                            ("undone", "Undone"),
                        ],
                        default="reading",
                        max_length=10,
                    ),
                ),
                ("archive", models.BinaryField()),
                ("answers", models.JSONField(default=dict)),
                ("preview", models.JSONField(default=dict)),
                ("choices", models.JSONField(default=dict)),
                ("added_players", models.JSONField(default=list)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="imports", to="clubs.club"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="PairRule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(choices=[("forbidden", "Keep apart"), ("forced", "Must meet")], max_length=10),
                ),
                ("round", models.PositiveSmallIntegerField(null=True)),
                (
                    "division",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pair_rules",
                        to="tournaments.division",
                    ),
                ),
                (
                    "one",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.entrant"
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
            ],
            options={
                "ordering": ["round", "id"],
            },
        ),
        migrations.CreateModel(
            name="Penalty",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("round", models.PositiveSmallIntegerField()),
                ("spread", models.SmallIntegerField()),
                ("reason", models.TextField()),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="penalties", to="tournaments.entrant"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Prize",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("place", "Place"),
                            ("class", "Class prize"),
                            ("newcomer", "Best newcomer"),
                            ("team", "Team"),
                            ("high_win", "High win"),
                            ("high_loss", "High loss"),
                            ("low_win", "Low win"),
                            ("high_combined", "High combined score"),
                            ("widest", "Widest margin"),
                            ("closest", "Closest game"),
                            ("average", "Best average"),
                            ("rounds", "Best record over chosen rounds"),
                            ("upset", "Biggest upset"),
                            ("above_seed", "Most places above seed"),
                            ("above_expected", "Most wins above expectation"),
                            ("rating_gain", "Largest rating gain"),
                            ("tough_luck", "Tough luck"),
                            ("lucky_stiff", "Lucky stiff"),
                            ("high_word", "High word"),
                            ("theme_word", "Theme word"),
                        ],
                        max_length=20,
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(default=1)),
                ("title", models.CharField(blank=True, max_length=200)),
                ("value", models.DecimalField(decimal_places=2, default=0, max_digits=11)),
                ("low", models.PositiveSmallIntegerField(null=True)),
                ("high", models.PositiveSmallIntegerField(null=True)),
                ("note", models.CharField(blank=True, max_length=200)),
                (
                    "awarded_to",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "division",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="prizes", to="tournaments.division"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round_robin", "Round robin"),
                            ("koth", "King of the hill"),
                            ("contender", "Contenders"),
                            ("fontes", "Opening groups (Fontes)"),
                            ("quads", "Quads"),
                            ("factor", "Factor"),
                            ("random", "Random"),
                            ("team_round_robin", "Team round robin"),
                            ("elimination", "Elimination"),
                            ("manual", "Manual"),
                        ],
                        max_length=30,
                        verbose_name="Method",
                    ),
                ),
                (
                    "lag",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="With 1, pairing does not wait for the round before.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="Lag",
                    ),
                ),
                (
                    "repeat_limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="0 forbids repeats. Leave it empty for no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(99),
                        ],
                        verbose_name="Earlier meetings allowed",
                    ),
                ),
                (
                    "factor",
                    models.PositiveSmallIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="Factor",
                    ),
                ),
                (
                    "grouping",
                    models.CharField(
                        choices=[
                            ("snake", "Balanced (snake)"),
                            ("dealt", "Dealt in turn"),
                            ("random", "By lot from each quarter"),
                            ("ranked", "Neighbours in the list"),
                        ],
                        default="snake",
                        max_length=10,
                        verbose_name="Groups",
                    ),
                ),
                (
                    "match_games",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(25),
                        ],
                        verbose_name="Games in a match",
                    ),
                ),
                (
                    "match_tie",
                    models.CharField(
                        choices=[("spread", "Spread"), ("extra", "An extra game"), ("seed", "The better seed")],
                        default="spread",
                        max_length=10,
                        verbose_name="A level match goes by",
                    ),
                ),
                (
                    "control_loss",
                    models.BooleanField(
                        default=False, verbose_name="Give the leader to a chaser who needs that game (control loss)"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("planned", "not paired"),
                            ("draft", "draft"),
                            ("published", "published"),
                            ("playing", "playing"),
                            ("closed", "closed"),
                        ],
                        default="planned",
                        max_length=10,
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                ("paired_from", models.JSONField(null=True)),
                ("published_at", models.DateTimeField(null=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("paired_on_old_result", models.BooleanField(default=False)),
                (
                    "division",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="tournaments.division"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("table", models.PositiveSmallIntegerField()),
                ("why", models.JSONField(default=list)),
                ("is_forfeited", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.entrant"
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="pairing", to="games.game"
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.entrant"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pairings", to="tournaments.round"
                    ),
                ),
            ],
            options={
                "ordering": ["table"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=200)),
                ("starts_on", models.DateField()),
                ("is_public", models.BooleanField(default=True)),
                ("takes_sign_ups", models.BooleanField(default=False)),
                ("is_rated", models.BooleanField(default=True)),
                ("round_minutes", models.PositiveSmallIntegerField(default=50)),
                ("bye_spread", models.PositiveSmallIntegerField(default=50)),
                ("forfeit_spread", models.PositiveSmallIntegerField(default=50)),
                ("tables_out_of_use", models.JSONField(default=list)),
                ("spread_caps", models.JSONField(default=list)),
                ("accepts_one_claim", models.BooleanField(default=False)),
                ("one_prize_each", models.BooleanField(default=False)),
                ("entry_fee", models.DecimalField(decimal_places=2, default=0, max_digits=11)),
                ("slot_minutes", models.PositiveSmallIntegerField(default=65)),
                ("timetable", models.JSONField(default=dict)),
                ("announcement", models.TextField(blank=True)),
                ("is_rehearsal", models.BooleanField(default=False)),
                ("printed_address", models.CharField(blank=True, max_length=300)),
                ("link_counter", models.PositiveIntegerField(default=0)),
                ("seed", models.PositiveIntegerField()),
                ("version", models.PositiveIntegerField(default=0)),
                ("recent_tables", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tournaments", to="clubs.club"
                    ),
                ),
                (
                    "pool",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="ratings.pool"
                    ),
                ),
                (
                    "rules",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="games.frozenrules"
                    ),
                ),
                (
                    "seed_list",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="ratings.nationallist",
                    ),
                ),
            ],
            options={
                "ordering": ["-starts_on", "-created_at"],
            },
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("phone", models.CharField(blank=True, max_length=40)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ups",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="RoundClock",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("duration", models.DurationField()),
                ("started_at", models.DateTimeField()),
                ("paused_at", models.DateTimeField(null=True)),
                ("paused_for", models.DurationField(default=datetime.timedelta)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="clocks", to="tournaments.tournament"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ImportedEvent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("fingerprint", models.CharField(db_index=True, max_length=64)),
                ("settings", models.JSONField(default=dict)),
                ("extras", models.JSONField(default=dict)),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="tournaments.import"
                    ),
                ),
                (
                    "tournament",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="source", to="tournaments.tournament"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="division",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="divisions", to="tournaments.tournament"
            ),
        ),
        migrations.CreateModel(
            name="Unplayed",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("bye", "bye"),
                            ("forfeit_win", "won by forfeit"),
                            ("forfeit_loss", "lost by forfeit"),
                        ],
                        max_length=12,
                    ),
                ),
                ("half_wins", models.PositiveSmallIntegerField()),
                ("spread", models.SmallIntegerField()),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="unplayed", to="tournaments.entrant"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="unplayed", to="tournaments.round"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("division", "player"), name="one_entry_in_a_division"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("division", "number"), name="one_round_for_a_number"),
        ),
        migrations.AddConstraint(
            model_name="roundclock",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_clock_for_a_round"),
        ),
        migrations.AddConstraint(
            model_name="unplayed",
            constraint=models.UniqueConstraint(fields=("round", "entrant"), name="one_outcome_in_a_round"),
        ),
    ]
