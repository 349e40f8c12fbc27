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
            model_name="pool",
            name="carried",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="adjustment",
            name="previous",
            field=models.TextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="poolclub",
            name="forecast",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="poolclub",
            name="waiting_history",
            field=models.ForeignKey(null=True, on_delete=models.SET_NULL, related_name="+", to="ratings.pool"),
        ),
        migrations.AddField(
            model_name="seed",
            name="carried_from",
            field=models.ForeignKey(null=True, on_delete=models.SET_NULL, related_name="+", to="ratings.pool"),
        ),
    ]
