"""Starting, changing, closing and deleting a night."""

from datetime import date
from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import require_director
from clubs.doors import checked_already
from clubs.models import Club, User
from games.models import Game
from games.queries.rules import rules_named, usual_rules
from games.services.games import freeze_rules, revoke_sheet_links, tell_sheets
from games.services.unstarted_games import change_rules, games_to_discard
from jobs.models import Job
from nights.models import Night
from nights.queries.tonight import NightResult, date_of_tonight, games_of
from nights.services.door import changing_night, changing_nights, log
from nights.services.rating import hand_to_ratings, rate_if_changed
from ratings.models import Pool
from ratings.services.periods import withdraw_period
from ratings.services.twins import tie_before_redating
from web.questions import YES, Question
from web.refusals import BadInput, Conflict


def check_date(club: Club, played_on: date) -> None:
    if not date(1900, 1, 1) <= played_on <= club.today():
        raise BadInput("bad_date", _("A night is today or in the past."), field="played_on")


def start_night(*, actor: User, club: Club, played_on: date | None = None) -> Night:
    """With the last night's settings. A past date is for typing up cards. A date that has a night returns that one."""
    require_director(actor, club)
    played_on = played_on or date_of_tonight(club)
    check_date(club, played_on)
    last = club.nights.filter(is_imported=False).first()
    settings = {name: getattr(last, name) for name in Night.SETTINGS} if last else {"rules": usual_rules(club)}
    with changing_nights(club.nights.filter(played_on=played_on)):
        night, is_new = Night.objects.get_or_create(club=club, played_on=played_on, defaults=settings)
        if is_new:
            log(actor, night, "night.started")
        return night


def change_night(*, actor: User, night: Night, **settings: Any) -> None:
    with changing_night(actor, night, even_closed=True) as night:
        rules_named(settings.get("rules", night.rules), night.club)
        changed = {name: value for name, value in settings.items() if getattr(night, name) != value}
        if day := changed.get("played_on"):
            check_date(night.club, day)
            if night.club.nights.filter(played_on=day).exists():
                raise Conflict("date_taken", _("The club has a night on that date already."), field="played_on")
            tie_before_redating(games := Game.objects.filter(night_game__night=night))
            games.update(played_on=day)
        if rules := changed.get("rules"):
            games = Game.objects.filter(night_game__night=night)
            change_rules(games, club=night.club, rules=freeze_rules(rules, club=night.club))
        if changed:
            Night.objects.filter(pk=night.pk).update(**changed)
            before = {name: str(getattr(night, name)) for name in changed}
            log(actor, night, "night.changed", before, {name: str(value) for name, value in changed.items()})
            night.refresh_from_db()
            # A night that was reopened is still in the ratings, and leaves them as soon as it is made unrated.
            if night.closed_at or changed.get("is_rated") is False:
                hand_to_ratings(night)


def write_note(*, actor: User, night: Night, note: str) -> None:
    """The secretary's paragraph on the weekly sheet."""
    with changing_night(actor, night, even_closed=True) as night:
        if (note := "\n".join(filter(None, map(str.strip, note.splitlines())))) != night.note:
            Night.objects.filter(pk=night.pk).update(note=note)
            log(actor, night, "night.noted", {"note": night.note}, {"note": note})


def close_night(*, actor: User, night: Night, drop_unfinished: bool = False, minds_oddities: bool = False) -> Job:
    """When the job is done the ratings are in. Unfinished or disputed games stop it, unless that is meant.

    With `minds_oddities`, which is for a page that can show them, so do games that look odd.
    """
    with changing_night(actor, night, even_closed=True) as night:
        if not night.closed_at:
            if not drop_unfinished:
                require_settled(games_of(night), minds_oddities=minds_oddities)
            night.closed_at = timezone.now()
            night.save(update_fields=["closed_at"])
            tell_sheets(Game.objects.filter(night_game__night=night))
            log(actor, night, "night.closed")
        return hand_to_ratings(night)


def require_settled(games: list[NightResult], *, minds_oddities: bool) -> None:
    if told := "; ".join(played.full_names for played in games if not played.has_result):
        raise Conflict("games_unfinished", _("These games have no result: %(games)s.") % {"games": told})
    if told := "; ".join(played.full_names for played in games if played.is_dispute):
        raise Conflict("games_disputed", _("These games are disputed: %(games)s.") % {"games": told})
    if told := "; ".join(played.full_scoreline for played in games if played.oddity and minds_oddities):
        raise Conflict("games_odd", _("Check these games first: %(games)s.") % {"games": told})


def reopen_night(*, actor: User, night: Night) -> None:
    with changing_night(actor, night, even_closed=True):
        if Night.objects.filter(pk=night.pk).exclude(closed_at=None).update(closed_at=None):
            tell_sheets(Game.objects.filter(night_game__night=night))
            log(actor, night, "night.reopened")


def delete_night(*, actor: User, night: Night) -> None:
    """For one that was started by mistake."""
    with changing_night(actor, night, even_closed=True) as night:
        club, subject = night.club, night.subject
        games_to_discard(Game.objects.filter(night_game__night=night)).delete()
        log(actor, night, "night.deleted")
        night.delete()
        withdraw_period(club=club, subject=subject)


def rate_night_of(game: Game) -> None:
    if night := Night.objects.filter(games__game=game).first():
        with changing_night(None, night, by=checked_already, even_closed=True) as night:
            rate_if_changed(night)


def leave_pool(club: Club, pool: Pool) -> None:
    with changing_nights(theirs := club.nights.filter(pool=pool)):
        theirs.update(pool=None)


def revoke_night_link(*, actor: User, night: Night, asks: bool = False) -> None:
    """The night's link hands out the links of its scoresheets, so they go with it."""
    with changing_night(actor, night, even_closed=True):
        if asks:
            detail = _("The present code will stop working, and so will every link to a scoresheet of this night.")
            raise Question(detail, {YES: _("Make a new code")})
        Night.objects.filter(pk=night.pk).update(link_counter=F("link_counter") + 1)
        revoke_sheet_links(Game.objects.filter(night_game__night=night))
        log(actor, night, "night.link_revoked")
