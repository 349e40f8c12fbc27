"""A new link's counter starts anywhere. The database knows no defaults, so no table is rebuilt."""

from django.db import migrations, models

import clubs.links


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0014_whole_previews"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="entrant",
                    name="link_counter",
                    field=models.PositiveIntegerField(default=clubs.links.first_counter),
                ),
                migrations.AlterField(
                    model_name="signup",
                    name="link_counter",
                    field=models.PositiveIntegerField(default=clubs.links.first_counter),
                ),
            ]
        )
    ]
