from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0018_no_fee_paid"),
    ]

    operations = [
        migrations.AddField(model_name="signup", name="is_added_at_venue", field=models.BooleanField(default=False)),
        migrations.AddField(
            model_name="signup",
            name="is_leaving",
            field=models.BooleanField(default=False),
        ),
    ]
