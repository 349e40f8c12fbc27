"""Two copies of one game can be tied together, so that they stay one when either is changed."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_out_of_the_log"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="same_as",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="games.game"
            ),
        ),
    ]
