from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models.clubs import Club
from web.texts import code, personal


class Letter(models.Model):
    """One mail to one person. Its text is kept until it is sent or withdrawn, and the row some days longer."""

    class State(models.TextChoices):
        WAITING = "waiting", _("not sent yet")
        SENT = "sent", _("sent")
        FAILED = "failed", _("waits for you")  # It is not tried again until a director says so.
        WITHDRAWN = "withdrawn", _("will not be sent")

    class Reason(models.TextChoices):
        """Why a letter has not gone."""

        NOT_SET_UP = "not_set_up", _("Mail is not set up, or not correctly. The site's owner can put that right.")
        UNREACHABLE = "unreachable", _("The mail server could not be reached, or stopped answering.")
        CERTIFICATE = (
            "certificate",
            _("The mail server's certificate is not trusted. Check the server's name, and this computer's clock."),
        )
        ENCRYPTION = (
            "encryption",
            _("The mail server wants another kind of encryption. Check the port, and how any EMAIL_URL begins."),
        )
        LOGIN = "login", _("The mail server did not accept this site's user name and password.")
        SENDER = "sender", _("The mail server does not let this site send from its address.")
        LIMIT = "limit", _("The mail provider's limit on letters has been reached. More go when it allows.")
        RUSH = "rush", _("Visitors have caused many letters in the last hour, so this one waits its turn.")
        BUSY = "busy", _("The mail server is not taking letters at the moment.")
        RELAY = "relay", _("The mail server will not pass this site's letters on. It may want a password.")
        LATER = "later", _("The mail server asked for this letter to be tried later.")
        FULL_MAILBOX = "full_mailbox", _("Their mailbox is full.")
        REJECTED = "rejected", _("The mail server turned this letter down.")
        NO_SUCH_ADDRESS = "no_such_address", _("There is no such address. Correct it, then send the letter again.")
        BAD_ADDRESS = "bad_address", _("Mail cannot carry some characters in this address. Correct it, then resend.")
        READDRESSED = "readdressed", _("The address has been corrected, so the letter can be sent again.")
        UNSUBSCRIBED = "unsubscribed", _("They unsubscribed while the letter waited.")
        ADDRESS_GONE = "address_gone", _("This stopped being their address while the letter waited.")
        REPEATED = "repeated", _("The same letter went to this address while this one waited.")
        UNANSWERED = (
            "unanswered",
            _("The mail server gave no answer to this letter. It may have arrived. Send it again if it has not."),
        )
        RESTORED = (
            "restored",
            _("It was waiting when the backup was made, and may have gone since. Send it again if it has not."),
        )
        ERASED_SINCE = (
            "erased_since",
            _("Its reader was erased after the backup, with any record that it went. Send it again if it has not."),
        )

    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="letters")  # None for a password reset.
    # Whose password it resets. The link is made when the letter is sent, since it works for only an hour.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # The player or the entry that it is for; see `reader_for`. Empty for news to an address that several share.
    reader = code(models.CharField(max_length=80, blank=True, db_index=True))
    sharers = code(models.JSONField(default=list))  # The readers of such news.
    address = personal(models.EmailField(db_index=True))
    reply_to = personal(models.EmailField(blank=True))
    subject = personal(models.CharField(max_length=400))
    body = personal(models.TextField())  # It may hold a private link, so no page shows it.
    digest = code(models.CharField(max_length=64, blank=True))  # Of the text of news, to tell a repeat.
    unsubscribe_url = code(models.CharField(max_length=400, blank=True))
    is_automatic = models.BooleanField(default=True)  # Tilehall worded it, and not a director.
    by_visitor = models.BooleanField(default=False)  # Someone with no account caused it, so it counts against limits.
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    tries = models.PositiveIntegerField(default=0)
    reason = models.CharField(max_length=20, choices=Reason, blank=True)
    answer = personal(models.CharField(max_length=200, blank=True))  # The mail server's own words.
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)  # When it was sent, refused or withdrawn.

    class Meta:
        ordering = ["id"]

    @staticmethod
    def reader_for(row: models.Model) -> str:
        return f"{row._meta.model_name}:{row.pk}"

    @property
    def is_unanswered(self) -> bool:
        """A try has begun, and no answer to it is noted. After a crash, none ever will be."""
        return self.state == self.State.WAITING and self.tries > 0 and not self.reason

    @property
    def tone(self) -> str:
        return {"sent": "good", "waiting": "warn", "failed": "bad"}.get(self.state, "")


class Unsubscribed(models.Model):
    """An address that wants no bulk mail from a club. Only a keyed hash is kept, so the wish outlives an erasure."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="unsubscribed")
    digest = code(models.CharField(max_length=40))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "digest"], name="unsubscribed_once")]
