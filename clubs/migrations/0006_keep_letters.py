from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def fill_in_letters(apps: Any, schema_editor: Any) -> None:
    """Each row is written once, or PostgreSQL would have checks pending when the new indexes are made."""
    letters = apps.get_model("clubs", "Letter").objects.using(schema_editor.connection.alias)
    letters.filter(state="sent").update(closed_at=models.F("created_at"))
    letters.filter(state="failed").update(closed_at=models.F("created_at"), reason="rejected")
    letters.filter(state="waiting", tries__gt=0).update(reason="busy")


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0005_at_the_venue"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="letter",
            name="error",
        ),
        migrations.AddField(
            model_name="letter",
            name="answer",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="letter",
            name="closed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="letter",
            name="is_automatic",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="letter",
            name="reader",
            field=models.CharField(blank=True, db_index=True, max_length=80),
        ),
        migrations.AddField(
            model_name="letter",
            name="reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("not_set_up", "Mail is not set up, or not correctly. The site's owner can put that right."),
                    ("unreachable", "The mail server could not be reached, or stopped answering."),
                    (
                        "certificate",
                        "The mail server's certificate is not trusted. Check the server's name, and this computer's clock.",
                    ),
                    (
                        "encryption",
                        "The mail server wants another kind of encryption. Check the port, and how any EMAIL_URL begins.",
                    ),
                    ("login", "The mail server did not accept this site's user name and password."),
                    ("sender", "The mail server does not let this site send from its address."),
                    ("limit", "The mail provider's limit on letters has been reached. More go when it allows."),
                    ("busy", "The mail server is not taking letters at the moment."),
                    ("relay", "The mail server will not pass this site's letters on. It may want a password."),
                    ("later", "The mail server asked for this letter to be tried later."),
                    ("full_mailbox", "Their mailbox is full."),
                    ("rejected", "The mail server turned this letter down."),
                    ("no_such_address", "There is no such address. Correct it, then send the letter again."),
                    ("bad_address", "Mail cannot carry some characters in this address. Correct it, then resend."),
                    ("readdressed", "The address has been corrected, so the letter can be sent again."),
                    ("unsubscribed", "They unsubscribed while the letter waited."),
                    ("address_gone", "This stopped being their address while the letter waited."),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(
            model_name="letter",
            name="user",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AlterField(
            model_name="letter",
            name="state",
            field=models.CharField(
                choices=[
                    ("waiting", "not sent yet"),
                    ("sent", "sent"),
                    ("failed", "address refused"),
                    ("withdrawn", "will not be sent"),
                ],
                db_index=True,
                default="waiting",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="letter",
            name="tries",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.RunPython(fill_in_letters, migrations.RunPython.noop),
    ]
