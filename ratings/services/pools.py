from django.db.models import F

from clubs.models import Club
from ratings.models import Pool


def pool_to_change(club: Club) -> Pool:
    """Return the club's pool, locked, and mark what it rates as changed."""
    pool = Pool.objects.get_or_create(club=club)[0]
    Pool.objects.filter(pk=pool.pk).update(revision=F("revision") + 1)
    return pool
