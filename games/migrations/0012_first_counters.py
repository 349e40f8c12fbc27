"""A new link's counter starts anywhere. The database knows no defaults, so no table is rebuilt."""

from django.db import migrations, models

import clubs.links


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_same_games"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="game",
                    name="link_counter",
                    field=models.PositiveIntegerField(default=clubs.links.first_counter),
                ),
            ]
        )
    ]
