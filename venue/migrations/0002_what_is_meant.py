from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("venue", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="loan",
            name="home_privacy",
            field=models.JSONField(default=dict),
        ),
    ]
