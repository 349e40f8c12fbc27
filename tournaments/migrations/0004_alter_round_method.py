from django.db import migrations, models

import tournaments.models.plans


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_rules_follow_players"),
    ]

    operations = [
        migrations.AlterField(
            model_name="round",
            name="method",
            field=models.CharField(
                choices=tournaments.models.plans.method_choices, max_length=30, verbose_name="Method"
            ),
        ),
    ]
