from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0008_affiliations"),
    ]

    operations = [
        migrations.AddField(
            model_name="adjustment",
            name="exact",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="poolclub",
            name="forecast",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="poolclub",
            name="history_waits",
            field=models.BooleanField(default=False),
        ),
    ]
