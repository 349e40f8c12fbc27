import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("clubs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FrozenRules",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("data", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                ("score", models.SmallIntegerField(null=True)),
                ("place", models.PositiveSmallIntegerField(null=True)),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("played_on", models.DateField()),
                ("host", models.CharField(blank=True, max_length=20)),
                ("is_public", models.BooleanField(default=True)),
                ("first_seat", models.PositiveSmallIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("is_provisional", models.BooleanField(default=False)),
                (
                    "edition",
                    models.CharField(
                        blank=True, choices=[("junior", "Junior"), ("twists", "Twists & Turns")], max_length=10
                    ),
                ),
                ("words_name", models.CharField(blank=True, max_length=200)),
                ("words_hash", models.CharField(blank=True, max_length=64)),
                ("file_hash", models.CharField(blank=True, db_index=True, max_length=64)),
                ("title", models.TextField(blank=True)),
                ("remark", models.TextField(blank=True)),
                ("sheet_version", models.PositiveIntegerField(default=0)),
                ("link_counter", models.PositiveIntegerField(default=0)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="games", to="clubs.club"
                    ),
                ),
                (
                    "rules",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.frozenrules",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("scores", models.JSONField()),
                ("places", models.JSONField()),
                (
                    "ending",
                    models.CharField(
                        choices=[
                            ("played", "played out"),
                            ("resigned", "resignation"),
                            ("time", "loss on time"),
                            ("provisional", "provisional"),
                            ("void", "result taken back"),
                        ],
                        default="played",
                        max_length=12,
                    ),
                ),
                ("is_open", models.BooleanField(default=True)),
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
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="claims", to="games.game"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="GameImport",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("reading", "Reading"),
                            ("matching", "Matching"),
                            ("storing", "Storing"),
                            ("done", "Done"),
                        ],
                        default="reading",
                        max_length=10,
                    ),
                ),
                ("archive", models.BinaryField()),
                ("tile_set", models.CharField(blank=True, max_length=20)),
                ("files", models.JSONField(default=list)),
                ("players", models.JSONField(default=dict)),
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
                        on_delete=django.db.models.deletion.CASCADE, related_name="game_imports", to="clubs.club"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Highlights",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="highlights",
                        serialize=False,
                        to="games.seat",
                    ),
                ),
                ("bingos", models.PositiveSmallIntegerField(null=True)),
                ("best_word", models.CharField(blank=True, max_length=45)),
                ("best_word_score", models.IntegerField(null=True)),
                ("high_turn", models.IntegerField(null=True)),
                ("is_from_sheet", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="seat",
            name="game",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="games.game"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="seats", to="clubs.player"
            ),
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                ("scores", models.JSONField()),
                ("places", models.JSONField()),
                (
                    "ending",
                    models.CharField(
                        choices=[
                            ("played", "played out"),
                            ("resigned", "resignation"),
                            ("time", "loss on time"),
                            ("provisional", "provisional"),
                            ("void", "result taken back"),
                        ],
                        default="played",
                        max_length=12,
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["revision"],
            },
        ),
        migrations.CreateModel(
            name="RuleSet",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("data", models.JSONField()),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rule_sets", to="clubs.club"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="TranscriptEvent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("move", models.TextField()),
                ("rack", models.TextField(blank=True)),
                ("announced", models.IntegerField(null=True)),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("total", models.IntegerField(null=True)),
                ("note", models.TextField(blank=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="WordList",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("tile_set", models.CharField(max_length=20)),
                ("digest", models.CharField(max_length=64)),
                ("packed", models.BinaryField()),
                ("size", models.PositiveIntegerField()),
                ("is_advisory", models.BooleanField(default=False)),
                ("chosen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="word_lists", to="clubs.club"
                    ),
                ),
            ],
            options={
                "ordering": ["-chosen_at"],
            },
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "position"), name="one_player_in_a_seat"),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("game", "revision"), name="one_result_for_a_revision"),
        ),
        migrations.AddConstraint(
            model_name="ruleset",
            constraint=models.UniqueConstraint(fields=("club", "name"), name="one_rule_set_for_a_name"),
        ),
        migrations.AddConstraint(
            model_name="transcriptevent",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_event_for_a_number"),
        ),
        migrations.AddConstraint(
            model_name="wordlist",
            constraint=models.UniqueConstraint(fields=("club", "tile_set", "digest"), name="one_copy_of_a_word_list"),
        ),
    ]
