"""Starting, changing, closing and deleting a night."""

from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Count, F
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import require_director
from clubs.models import Club, User
from games.models import Game
from games.queries.rules import rules_named, usual_rules
from games.services.games import freeze_rules, revoke_sheet_links, tell_sheets
from games.services.unstarted_games import change_rules, games_to_discard
from jobs.models import Job
from nights.models import Night
from nights.queries.tonight import NightResult, games_of
from nights.services.locking import lock, lock_as_director, log
from ratings.models import PeriodGame
from ratings.queries.twins import rated_elsewhere
from ratings.services.periods import EventGame, EventPeriod, rate_period, withdraw_period
from web.questions import YES, Question
from web.refusals import BadInput, Conflict


def check_date(club: Club, played_on: date) -> None:
    if not date(1900, 1, 1) <= played_on <= club.today():
        raise BadInput("bad_date", _("A night is today or in the past."), field="played_on")


@transaction.atomic
def start_night(*, actor: User, club: Club, played_on: date | None = None) -> Night:
    """With the last night's settings. A past date is for typing up cards. A date that has a night returns that one."""
    require_director(actor, club)
    played_on = played_on or club.today()
    check_date(club, played_on)
    last = club.nights.first()
    settings = {name: getattr(last, name) for name in Night.SETTINGS} if last else {"rules": usual_rules(club)}
    night, is_new = Night.objects.get_or_create(club=club, played_on=played_on, defaults=settings)
    if is_new:
        log(actor, night, "night.started")
    return night


@transaction.atomic
def change_night(*, actor: User, night: Night, **settings: Any) -> None:
    night = lock_as_director(actor, night)
    rules_named(settings.get("rules", night.rules), night.club)
    changed = {name: value for name, value in settings.items() if getattr(night, name) != value}
    if day := changed.get("played_on"):
        check_date(night.club, day)
        if night.club.nights.filter(played_on=day).exists():
            raise Conflict("date_taken", _("The club has a night on that date already."), field="played_on")
        Game.objects.filter(night_game__night=night).update(played_on=day)
    if rules := changed.get("rules"):
        games = Game.objects.filter(night_game__night=night)
        change_rules(games, club=night.club, rules=freeze_rules(rules, club=night.club))
    if changed:
        Night.objects.filter(pk=night.pk).update(**changed)
        before = {name: str(getattr(night, name)) for name in changed}
        log(actor, night, "night.changed", before, {name: str(value) for name, value in changed.items()})
        night = lock(night)
        # A night that was reopened is still in the ratings, and leaves them as soon as it is made unrated.
        if night.closed_at or changed.get("is_rated") is False:
            hand_to_ratings(night)


@transaction.atomic
def close_night(*, actor: User, night: Night, drop_unfinished: bool = False, minds_oddities: bool = False) -> Job:
    """When the job is done the ratings are in. Unfinished or disputed games stop it, unless that is meant.

    With `minds_oddities`, which is for a page that can show them, so do games that look odd.
    """
    night = lock_as_director(actor, night)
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


@transaction.atomic
def reopen_night(*, actor: User, night: Night) -> None:
    require_director(actor, night.club)
    if Night.objects.filter(pk=lock(night).pk).exclude(closed_at=None).update(closed_at=None):
        tell_sheets(Game.objects.filter(night_game__night=night))
        log(actor, night, "night.reopened")


@transaction.atomic
def delete_night(*, actor: User, night: Night) -> None:
    """For one that was started by mistake."""
    night = lock_as_director(actor, night)
    club, subject = night.club, night.subject
    games_to_discard(Game.objects.filter(night_game__night=night)).delete()
    log(actor, night, "night.deleted")
    night.delete()
    withdraw_period(club=club, subject=subject)


def rate_if_closed(night: Night) -> None:
    if night.closed_at:
        hand_to_ratings(night)


def rate_if_changed(night: Night) -> None:
    """A change of score can make a game a copy of a league's, or stop it being one."""
    if night.closed_at and night.is_rated:
        handed = PeriodGame.objects.filter(period__subject=night.subject).order_by("pk")
        if games_to_rate(night) != list(handed.values_list("pk", flat=True)):
            hand_to_ratings(night)


def rate_night_of(game: Game) -> None:
    if night := Night.objects.filter(games__game=game).first():
        rate_if_changed(lock(night))


def games_to_rate(night: Night) -> list[int]:
    games = Game.objects.filter(night_game__night=night).annotate(players=Count("seats")).filter(players=2)
    if not night.rates_newcomers:
        games = games.exclude(seats__player__in=night.attendance.filter(is_newcomer=True).values("player"))
    games = games.exclude(pk__in=rated_elsewhere(Game.objects.filter(night_game__night=night)))
    return list(games.order_by("pk").values_list("pk", flat=True))


def hand_to_ratings(night: Night) -> Job:
    if not night.is_rated:
        return withdraw_period(club=night.club, subject=night.subject, pool=night.pool)
    handed = [EventGame(pk, 0, 1) for pk in games_to_rate(night)]
    # Pages put its name in the reader's language.
    event = EventPeriod(night.subject, "Club night", night.get_absolute_url(), night.played_on, handed)
    return rate_period(club=night.club, event=event, pool=night.pool)


@transaction.atomic
def revoke_night_link(*, actor: User, night: Night, asks: bool = False) -> None:
    """The night's link hands out the links of its scoresheets, so they go with it."""
    require_director(actor, night.club)
    if asks:
        detail = _("The present code will stop working, and so will every link to a scoresheet of this night.")
        raise Question(detail, {YES: _("Make a new code")})
    Night.objects.filter(pk=night.pk).update(link_counter=F("link_counter") + 1)
    revoke_sheet_links(Game.objects.filter(night_game__night=night))
    log(actor, night, "night.link_revoked")
