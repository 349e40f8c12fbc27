import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import clubs.links


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0015_former_links"),
        ("tournaments", "0015_first_counters"),
    ]

    operations = [
        migrations.CreateModel(
            name="EntryGroup",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("email", models.EmailField(blank=True, max_length=254)),
                ("link_counter", models.PositiveIntegerField(default=clubs.links.first_counter)),
            ],
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("amount", models.DecimalField(decimal_places=2, max_digits=11)),
                ("is_refund", models.BooleanField(default=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["at", "is_refund", "id"],
            },
        ),
        migrations.AddField(
            model_name="signup",
            name="follows_member",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="signup",
            name="gave_rating",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="signup",
            name="is_members_own",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="signup",
            name="folded_into",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="folded", to="tournaments.signup"
            ),
        ),
        migrations.AddField(
            model_name="signup",
            name="leads_on",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="signup",
            name="told",
            field=models.CharField(
                blank=True,
                choices=[
                    ("placed", "has a place"),
                    ("waiting", "on the waiting list"),
                    ("accepted", "accepted"),
                    ("removed", "withdrawn"),
                    ("withdrawn", "withdrawn"),
                    ("folded", "joined to an earlier entry"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="accepts",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "None: I accept each entry"),
                    ("members", "Members, when the name and the address are both theirs"),
                    ("all", "Those members, and newcomers whose name is like nobody's"),
                ],
                default="",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="most_waiting",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="signup",
            name="state",
            field=models.CharField(
                choices=[
                    ("placed", "has a place"),
                    ("waiting", "on the waiting list"),
                    ("accepted", "accepted"),
                    ("removed", "withdrawn"),
                    ("withdrawn", "withdrawn"),
                    ("folded", "joined to an earlier entry"),
                ],
                default="placed",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="entrygroup",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="entry_groups", to="tournaments.tournament"
            ),
        ),
        migrations.AddField(
            model_name="signup",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="sign_ups",
                to="tournaments.entrygroup",
            ),
        ),
        migrations.AddField(
            model_name="payment",
            name="player",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="payments", to="clubs.player"
            ),
        ),
        migrations.AddField(
            model_name="payment",
            name="sign_up",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="payments",
                to="tournaments.signup",
            ),
        ),
        migrations.AddField(
            model_name="payment",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="payments", to="tournaments.tournament"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(condition=models.Q(("amount__gte", 0)), name="a_payment_is_not_negative"),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(
                condition=models.Q(("player", None), ("sign_up", None), _connector="OR"), name="a_payment_has_one_payer"
            ),
        ),
    ]
