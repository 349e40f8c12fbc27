import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0011_what_is_meant"),
        ("games", "0009_what_is_meant"),
        ("ratings", "0006_what_is_meant"),
        ("tournaments", "0009_a_lag_for_the_day"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="stands_in_for",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="stand_ins",
                to="tournaments.entrant",
            ),
        ),
        migrations.AddField(model_name="unplayed", name="is_for_leaving", field=models.BooleanField(default=False)),
        migrations.AddField(
            model_name="entrant",
            name="is_struck_out",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="forecast",
            name="digest",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="import",
            name="stored_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="signup",
            name="entrant",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="sign_ups",
                to="tournaments.entrant",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="added_players",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="extra_places",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="first_finished_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="kind",
            field=models.CharField(
                choices=[("tournament", "Tournament"), ("league", "League"), ("rehearsal", "Rehearsal")],
                default="tournament",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="sent_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="sent_rounds",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="tournament",
            name="sent_to",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AlterField(
            model_name="signup",
            name="state",
            field=models.CharField(
                choices=[
                    ("placed", "has a place"),
                    ("waiting", "on the waiting list"),
                    ("accepted", "accepted"),
                    ("removed", "withdrawn"),
                    ("withdrawn", "withdrawn"),
                ],
                default="placed",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="unplayed",
            name="kind",
            field=models.CharField(
                choices=[
                    ("bye", "bye"),
                    ("forfeit_win", "won by forfeit"),
                    ("forfeit_loss", "lost by forfeit"),
                    ("drawn", "not played, counts as a tie"),
                    ("void", "not played, does not count"),
                ],
                max_length=12,
            ),
        ),
    ]
