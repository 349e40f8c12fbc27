"""An event's settings, timetable and announcements."""

from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs import names
from clubs.models import User
from clubs.services.players import shorten_names
from games.services.games import freeze_rules
from pairing.methods import BRACKETS
from ratings.queries.current import destination
from ratings.services.staleness import check_pool
from tournaments.changes.repairing import repairing
from tournaments.locking import lock_as_director, log, require_unfinished
from tournaments.models import Entrant, Tournament, Unplayed
from web.refusals import BadInput, Conflict


def change_settings(*, actor: User, tournament: Tournament, **settings: Any) -> None:
    """A new spread for byes or forfeits applies to those already given too, and new rules to games with no moves."""
    with repairing(actor, tournament, "repair.settings", even_finished=True) as repair:
        event = repair.tournament
        if event.is_rehearsal and (settings.get("is_rated") or settings.get("is_public")):
            raise Conflict("rehearsal", _("A rehearsal is never public or rated."))
        settings["name"] = names.tidy(settings.get("name", event.name))
        if rules := settings.pop("rules", ""):
            settings["rules"] = freeze_rules(rules, club=event.club)
        if (pool := settings.pop("pool", None)) and pool != destination(event.club, event.subject, event.pool):
            check_pool(event.club, pool)
            settings["pool"] = pool
        changed = {name: value for name, value in settings.items() if getattr(event, name) != value}
        if changed.keys() - {"one_prize_each"}:  # That one is often decided as the prizes are read out.
            require_unfinished(event)
        if "starts_on" in changed and event.timetable_begins_on == event.starts_on:
            changed["timetable"] = event.timetable_from(changed["starts_on"])
        if "starts_on" in changed and event.ends_on:
            changed["ends_on"] = event.ends_on + (changed["starts_on"] - event.starts_on)
        elif changed.get("ends_on") and changed["ends_on"] < event.starts_on:
            raise BadInput("ends_before_start", _("An event cannot end before it starts."), field="ends_on")
        elif changed.get("ends_on") and changed["ends_on"] < (last_timed := event.timetable_ends_on or date.min):
            detail = _("The timetable has a round on %(day)s. Change the timetable first, or choose a later day.")
            raise BadInput("ends_before_timetable", detail % {"day": date_format(last_timed)}, field="ends_on")
        if changed.get("is_junior") and not event.is_rehearsal:
            entered = Entrant.objects.filter(division__tournament=event).values_list("player", flat=True)
            shorten_names(actor, event.club, list(entered))
        Tournament.objects.filter(pk=event.pk).update(**changed)
        unplayed = Unplayed.objects.filter(round__division__tournament=event)
        if "bye_spread" in changed:
            counts = ~Q(round__method__in=BRACKETS) | Q(round__bracket_size__isnull=False, half_wins=2)
            unplayed.filter(counts, kind=Unplayed.Kind.BYE).update(spread=changed["bye_spread"])
        if "forfeit_spread" in changed:
            unplayed.filter(kind=Unplayed.Kind.FORFEIT_WIN).update(spread=changed["forfeit_spread"])
            unplayed.filter(kind=Unplayed.Kind.FORFEIT_LOSS).update(spread=-changed["forfeit_spread"])


def set_timetable(*, actor: User, tournament: Tournament, number: int, starts_at: datetime, slot_minutes: int) -> None:
    """Fix one round's time. Those after it follow a slot apart, up to the next that is fixed; that makes a break."""
    with repairing(actor, tournament, "repair.timetable") as repair:
        # Running late must not leave a later round fixed at a time that has already gone by.
        kept = {fixed: at for fixed, at in repair.tournament.fixed_times.items() if fixed < number or at > starts_at}
        timetable = {str(fixed): at.isoformat() for fixed, at in {**kept, number: starts_at}.items()}
        Tournament.objects.filter(pk=tournament.pk).update(timetable=timetable, slot_minutes=slot_minutes)
        repair.about = {"round": number, "time": starts_at.astimezone(tournament.club.zone).strftime("%H:%M")}


@transaction.atomic
def announce(*, actor: User, tournament: Tournament, announcement: str) -> None:
    tournament = lock_as_director(actor, tournament)
    if announcement != tournament.announcement:
        Tournament.objects.filter(pk=tournament.pk).update(announcement=announcement)
        log(
            actor,
            tournament,
            "announcement.changed",
            before=tournament.announcement,
            after=announcement,
            reason=announcement,
        )
