"""A paper sheet remembers which of its blanks were worked out, and not marked."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_recounts"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="guessed_blanks",
            field=models.JSONField(default=list),
        ),
    ]
