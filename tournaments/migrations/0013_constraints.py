from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0012_repair_old_rows")]

    operations = [
        migrations.RemoveField(
            model_name="tournament",
            name="is_league",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="is_rehearsal",
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.CheckConstraint(
                condition=models.Q(("first", models.F("second")), _negated=True), name="nobody_plays_themselves"
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(fields=("round", "first"), name="first_once_in_a_round"),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(fields=("round", "second"), name="second_once_in_a_round"),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                condition=models.Q(("table", 0), _negated=True), fields=("round", "table"), name="one_game_at_a_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="signup",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("category", ""),
                        ("entrant__isnull", False),
                        ("fee_due", None),
                        ("fee_paid", None),
                        ("state", "accepted"),
                        ("team", ""),
                    ),
                    models.Q(models.Q(("state", "accepted"), _negated=True), ("entrant", None)),
                    _connector="OR",
                ),
                name="an_accepted_entry_is_held_by_its_entrant",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind__in", ["tournament", "league", "rehearsal"])), name="event_is_of_a_known_kind"
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("kind__in", ["tournament", "league"]),
                    models.Q(("is_public", False), ("is_rated", False)),
                    _connector="OR",
                ),
                name="only_a_real_event_is_public_or_rated",
            ),
        ),
        migrations.AddConstraint(
            model_name="unplayed",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("half_wins", 1), ("kind", "drawn")),
                    models.Q(("half_wins", 0), ("kind", "void"), ("spread", 0)),
                    models.Q(("half_wins__lte", 2), ("kind__in", ["bye", "forfeit_win", "forfeit_loss"])),
                    _connector="OR",
                ),
                name="outcome_counts_as_its_kind",
            ),
        ),
    ]
