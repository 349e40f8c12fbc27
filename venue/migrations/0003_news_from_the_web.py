from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("venue", "0002_what_is_meant"),
    ]

    operations = [
        migrations.AddField(
            model_name="loan",
            name="answers",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="loan",
            name="dealt_with",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="loan",
            name="home_names",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="loan",
            name="needs_a_look",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="loan",
            name="news",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="loan",
            name="replaced",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="loan",
            name="was_handed_back",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="loan",
            name="own_payments",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="loan",
            name="rival",
            field=models.BinaryField(null=True),
        ),
        migrations.AddField(
            model_name="loan",
            name="trouble_code",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AddField(
            model_name="loan",
            name="walk_ins",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="loan",
            name="state",
            field=models.CharField(
                choices=[
                    ("offered", "Offered"),
                    ("out", "Out"),
                    ("returning", "Returning"),
                    ("returned", "Returned"),
                    ("recalled", "Recalled"),
                    ("taken", "Taken"),
                ],
                default="offered",
                max_length=10,
            ),
        ),
    ]
