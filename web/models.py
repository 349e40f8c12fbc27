from django.db import models
from django.utils import timezone

from web.texts import code


class Submission(models.Model):
    """A form or API write that has been received, kept for a day so that sending it again changes nothing."""

    key = code(models.CharField(max_length=64, primary_key=True))  # A digest of the sender's token.
    contents = code(models.CharField(max_length=64))  # A digest of what was sent.
    received_at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.BinaryField(null=True)  # None while it is being carried out.
