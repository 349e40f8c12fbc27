"""Which clubs are in an association. The ratings app decides it: they have accepted a pool that it shares."""

from typing import Any

from django.db.models import QuerySet

from clubs.models import Club


def clubs_under(association: Any) -> QuerySet[Club]:
    """The association itself is one of them, as is any club that has a pool of its own."""
    return Club.objects.filter(pool_uses__pool__club=association, pool_uses__is_accepted=True)


def associations_over(clubs: Any) -> QuerySet[Club]:
    uses = {"own_pools__uses__club__in": clubs, "own_pools__uses__is_accepted": True}
    return Club.objects.filter(own_pools__is_shared=True, **uses).distinct()
