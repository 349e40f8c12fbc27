"""A paper sheet remembers what was guessed, which squares were typed, and whether a word list checked its spelling."""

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
            name="guessed_plays",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="game",
            name="written_squares",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="game",
            name="is_spelling_checked",
            field=models.BooleanField(default=False),
        ),
    ]
