from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0013_affiliations"),
    ]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="was_erased",
            field=models.BooleanField(default=False),
        ),
    ]
