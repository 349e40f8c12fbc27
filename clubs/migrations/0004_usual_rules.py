from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0003_member_details_and_mail"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="usual_rules",
            field=models.CharField(default="classic", max_length=200),
        ),
    ]
