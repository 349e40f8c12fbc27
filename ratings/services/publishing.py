"""Publishing an association's list."""

from datetime import date

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit
from clubs.access import require_director
from clubs.models import Club, User
from ratings.models import Pool, PublishedList, PublishedRating
from ratings.queries.associations import shared_by
from ratings.queries.lists import ListFilter, rating_list
from ratings.services.staleness import locked
from web.refusals import BadInput, Conflict


@transaction.atomic
def publish_list(*, actor: User, association: Club, dated: date, pool: Pool | None = None) -> PublishedList:
    """Freeze the list as the public sees it for that date. With no pool, it is the association's first."""
    require_director(actor, association)
    if (pool := shared_by(association).filter(**{"pk": pool.pk} if pool else {}).first()) is None:
        raise Conflict("no_association", _("Invite a club first."))
    if dated > association.today():
        raise BadInput("date_in_future", _("The date cannot be in the future."), field="dated")
    pool = locked(pool.pk)
    if pool.published_lists.filter(dated=dated).exists():
        raise Conflict("published_already", _("The list of that date is published already."), field="dated")
    if pool.stale_from and pool.stale_from <= dated:
        raise Conflict("being_rated", _("Ratings are being worked out. Try again in a moment."))
    if not (rows := rating_list(pool, AnonymousUser(), ListFilter(as_of=dated))):
        raise Conflict("list_empty", _("Nobody had a rating on that date."), field="dated")
    earlier = pool.published_lists.filter(dated__lt=dated).first()
    before = dict(earlier.ratings.order_by("games").values_list("player", "rating")) if earlier else {}
    published = pool.published_lists.create(dated=dated)
    PublishedRating.objects.bulk_create(
        PublishedRating(
            published_list=published,
            player_id=row.player,
            rank=row.rank,
            rating=row.rating,
            change=row.rating - before[row.player] if row.player in before else None,
            games=row.games,
        )
        for row in rows
    )
    audit.record(actor, association, "list.published", subject=pool.subject, about={"date": dated.isoformat()})
    return published
