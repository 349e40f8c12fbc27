"""Which clubs are in an association. The ratings app decides it: they have accepted a pool that it shares."""

from typing import Any

from django.db.models import QuerySet

from clubs.models import Club


def clubs_under(associations: Any) -> QuerySet[Club]:
    """An association is one of its own clubs."""
    return Club.objects.filter(pool_uses__pool__club__in=associations, pool_uses__is_accepted=True)


def associations_over(clubs: Any) -> QuerySet[Club]:
    uses = {"own_pools__uses__club__in": clubs, "own_pools__uses__is_accepted": True}
    return Club.objects.filter(own_pools__is_shared=True, **uses).distinct()
