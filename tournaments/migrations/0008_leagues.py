from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_at_the_venue"),
    ]

    operations = [
        migrations.AddField(
            model_name="pairing",
            name="played_on",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_league",
            field=models.BooleanField(default=False),
        ),
    ]
