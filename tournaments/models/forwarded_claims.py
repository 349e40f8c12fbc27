import uuid

from django.db import models
from django.utils import timezone

from tournaments.models.entrants import Entrant


class ForwardedClaim(models.Model):
    """Scores that a phone sent here while its event is run on another site. It goes once that site has taken it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="forwarded_claims")
    link_counter = models.PositiveIntegerField()  # The entrant's, as the other site may have revoked the link.
    game_id = models.BigIntegerField()  # Not a key: the claim must outlive a game that is called off, to be refused.
    score = models.SmallIntegerField()
    against = models.SmallIntegerField()
    is_refused = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at"]
