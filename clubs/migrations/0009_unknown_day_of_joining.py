from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0008_shared_letters"),
    ]

    operations = [
        migrations.AlterField(
            model_name="membership",
            name="joined_on",
            field=models.DateField(null=True),
        ),
    ]
