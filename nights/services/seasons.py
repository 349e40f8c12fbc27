"""A club's seasons and honours. A season is only a span of dates, so no night or game depends on it."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from clubs import audit, names
from clubs.access import require_director
from clubs.models import Club, User
from nights.models import HonourChoices, Season
from web.questions import YES, Question
from web.refusals import BadInput, Conflict


@transaction.atomic
def save_season(
    *,
    actor: User,
    club: Club,
    name: str,
    starts_on: date,
    ends_on: date,
    minimum_games: int,
    season_id: int | None = None,
) -> Season:
    """Change the season with `season_id`, or add one."""
    require_director(actor, club)
    if ends_on < starts_on:
        raise BadInput("bad_dates", _("A season cannot end before it starts."), field="ends_on")
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)
    if season_id and not club.seasons.filter(pk=season_id).exists():
        raise Conflict("season_gone", _("That season has been deleted."))
    name = names.tidy(name)
    if club.seasons.filter(name=name).exclude(pk=season_id or 0).exists():
        raise BadInput("name_taken", _("The club already has a season with that name."), field="name")
    facts = {"starts_on": starts_on, "ends_on": ends_on, "minimum_games": minimum_games}
    season = Season(pk=season_id, club=club, name=name, **facts)
    season.save()
    audit.record(actor, club, "season.saved", about={"name": name}, after=facts)
    return season


@transaction.atomic
def delete_season(*, actor: User, season: Season, asks: bool = False) -> None:
    require_director(actor, season.club)
    if asks:
        detail = _("The season “%(name)s” will be deleted. Its nights and games stay.")
        raise Question(detail % {"name": season.name}, {YES: _("Delete")})
    facts = {"starts_on": season.starts_on, "ends_on": season.ends_on, "minimum_games": season.minimum_games}
    audit.record(actor, season.club, "season.deleted", about={"name": season.name}, before=facts)
    season.delete()


@transaction.atomic
def choose_honours(*, actor: User, club: Club, hidden: list[str], mark: int, counts_tournaments: bool) -> None:
    require_director(actor, club)
    facts = {"hidden": hidden, "mark": mark, "counts_tournaments": counts_tournaments}
    HonourChoices.objects.update_or_create(club=club, defaults=facts)
    audit.record(actor, club, "honours.chosen", after=facts)
