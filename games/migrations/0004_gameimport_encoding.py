from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_keep_losses_on_time"),
    ]

    operations = [
        migrations.AddField(
            model_name="gameimport",
            name="encoding",
            field=models.CharField(blank=True, max_length=10),
        ),
    ]
