from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0017_fill_payments")]

    operations = [
        migrations.RemoveConstraint(
            model_name="signup",
            name="an_accepted_entry_is_held_by_its_entrant",
        ),
        migrations.RemoveField(
            model_name="entrant",
            name="fee_paid",
        ),
        migrations.RemoveField(
            model_name="signup",
            name="fee_paid",
        ),
        migrations.AddConstraint(
            model_name="signup",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("category", ""),
                        ("entrant__isnull", False),
                        ("fee_due", None),
                        ("state", "accepted"),
                        ("team", ""),
                    ),
                    models.Q(models.Q(("state", "accepted"), _negated=True), ("entrant", None)),
                    _connector="OR",
                ),
                name="an_accepted_entry_is_held_by_its_entrant",
            ),
        ),
    ]
