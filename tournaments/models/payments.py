import uuid
from decimal import Decimal

from django.db import models
from django.utils import timezone

from clubs.models import Player
from tournaments.models.sign_ups import SignUp
from tournaments.models.tournaments import Tournament


class Payment(models.Model):
    """Money that changed hands for an entry. A line is never changed: a slip is put right by another line.

    It is a player's, so it outlasts their being taken off the list. Until an entry is known to be a player's, it is
    that entry's. With neither, its entry was erased.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="payments")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="payments")
    sign_up = models.ForeignKey(SignUp, models.SET_NULL, null=True, related_name="payments")
    amount = models.DecimalField(max_digits=11, decimal_places=2)  # 0 ticks someone off who has nothing to pay.
    is_refund = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "is_refund", "id"]
        constraints = [
            models.CheckConstraint(condition=models.Q(amount__gte=0), name="a_payment_is_not_negative"),
            models.CheckConstraint(
                condition=models.Q(player=None) | models.Q(sign_up=None), name="a_payment_has_one_payer"
            ),
        ]

    @property
    def signed(self) -> Decimal:
        return -self.amount if self.is_refund else self.amount
