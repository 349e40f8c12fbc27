import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def give_rounds_their_clocks(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Until now a round used its tournament's clock of the same number."""
    clocks = apps.get_model("tournaments", "RoundClock").objects.filter(
        tournament__divisions=models.OuterRef("division"), number=models.OuterRef("number")
    )
    started = apps.get_model("tournaments", "Round").objects.filter(started_at__isnull=False)
    started.update(clock=models.Subquery(clocks.values("pk")))
    # PostgreSQL cannot index the new column while checks of its keys are waiting.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="roundclock",
            name="one_clock_for_a_round",
        ),
        migrations.AddField(
            model_name="round",
            name="clock",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="rounds",
                to="tournaments.roundclock",
            ),
        ),
        migrations.RunPython(give_rounds_their_clocks, migrations.RunPython.noop),
    ]
