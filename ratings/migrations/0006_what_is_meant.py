from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0005_follow_wins"),
    ]

    operations = [
        migrations.AddField(
            model_name="period",
            name="hold_reason",
            field=models.TextField(blank=True, default=""),
        ),
    ]
