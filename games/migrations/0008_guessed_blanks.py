"""A paper sheet remembers which of its blanks were worked out, and whether a word list checked its spelling."""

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
        migrations.AddField(
            model_name="game",
            name="is_spelling_checked",
            field=models.BooleanField(default=False),
        ),
    ]
