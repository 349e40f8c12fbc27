import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0014_erased_before"),
    ]

    operations = [
        migrations.AlterField(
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
                    ("rush", "Visitors have caused many letters in the last hour, so this one waits its turn."),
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
                    ("repeated", "The same letter went to this address while this one waited."),
                    (
                        "unanswered",
                        "The mail server gave no answer to this letter. It may have arrived. Send it again if it has not.",
                    ),
                    (
                        "restored",
                        "It was waiting when the backup was made, and may have gone since. Send it again if it has not.",
                    ),
                    (
                        "erased_since",
                        "Its reader was erased after the backup, with any record that it went. Send it again if it has not.",
                    ),
                ],
                max_length=20,
            ),
        ),
        migrations.AddField(model_name="player", name="privacy_set_at", field=models.FloatField(default=0)),
        migrations.CreateModel(
            name="FormerLink",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("link_counter", models.PositiveIntegerField()),
                (
                    "club",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="clubs.club"),
                ),
                (
                    "player",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="clubs.player"),
                ),
            ],
        ),
    ]
