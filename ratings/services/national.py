from collections.abc import Iterable, Mapping
from datetime import date
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit, names
from clubs.access import require_director
from clubs.models import Club, User
from ratings.models import NationalList, NationalRating
from ratings.services.seeds import check_members, check_rating
from web.refusals import BadInput


@transaction.atomic
def store_national_list(
    *,
    actor: User,
    club: Club,
    label: str,
    dated: date,
    rows: Iterable[tuple[UUID, int]],
    spellings: Mapping[UUID, str] | None = None,
) -> NationalList:
    """Keep members' ratings from a federation's list, in place of any list with that label and date."""
    require_director(actor, club)
    label, ratings = names.tidy(label, field="label"), dict[UUID, int]()
    for player, rating in rows:
        check_rating(rating)
        if ratings.setdefault(player, rating) != rating:
            raise BadInput("player_twice", _("The list gives one player two ratings."))
    check_members(club, ratings)
    stored = NationalList.objects.get_or_create(club=club, label=label, dated=dated)[0]
    stored.ratings.all().delete()
    NationalRating.objects.bulk_create(
        NationalRating(national_list=stored, player_id=player, rating=rating, name=(spellings or {}).get(player, ""))
        for player, rating in ratings.items()
    )
    audit.record(actor, club, "ratings.list_stored", about={"label": label, "date": dated.isoformat()})
    return stored
