"""An event's settings, timetable and announcements."""

from datetime import date, datetime
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from clubs import names
from clubs.models import User
from clubs.services.players import shorten_names
from games.services.games import freeze_rules
from ratings.queries.current import destination
from ratings.services.staleness import check_pool
from tournaments.changes.door import changing, log
from tournaments.changes.refusals import require_unfinished
from tournaments.changes.repairing import repairing
from tournaments.models import Entrant, Tournament, Trait
from tournaments.rounds.services.settings_in_step import pass_on_spread
from web.refusals import BadInput, Conflict


def change_settings(*, actor: User, tournament: Tournament, **settings: Any) -> None:
    """A new spread for byes or forfeits applies to those already given too, and new rules to games with no moves."""
    with repairing(actor, tournament, "repair.settings", needs=None, even_finished=True, may_overfill=True) as repair:
        event = repair.tournament
        if Trait.REAL not in event.traits and (settings.get("is_rated") or settings.get("is_public")):
            raise Conflict("rehearsal", _("A rehearsal is never public or rated."))
        settings["name"] = names.tidy(settings.get("name", event.name))
        if rules := settings.pop("rules", ""):
            settings["rules"] = freeze_rules(rules, club=event.club)
        if (pool := settings.pop("pool", None)) and pool != destination(event.club, event.subject, event.pool):
            check_pool(event.club, pool)
            settings["pool"] = pool
        changed = {name: value for name, value in settings.items() if getattr(event, name) != value}
        if changed.keys() - Tournament.OPEN_AFTER_THE_FINISH:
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
        starts_on = changed.get("starts_on", event.starts_on)
        if (changed.get("entries_close_on") or date.min) > starts_on:
            detail = _("Entries close when the event starts, on %(day)s. Choose that day or an earlier one.")
            raise BadInput("closes_after_start", detail % {"day": date_format(starts_on)}, field="entries_close_on")
        if changed.get("is_junior") and Trait.REAL in event.traits:
            entered = Entrant.objects.filter(division__tournament=event).values_list("player", flat=True)
            shorten_names(actor, event.club, list(entered))
        Tournament.objects.filter(pk=event.pk).update(**changed)
        for name in changed.keys() & {"bye_spread", "forfeit_spread"}:  # Here, so that an undo gives each its own back.
            pass_on_spread(event, name, changed[name])


def set_timetable(*, actor: User, tournament: Tournament, number: int, starts_at: datetime, slot_minutes: int) -> None:
    """Fix one round's time. Those after it follow a slot apart, up to the next that is fixed; that makes a break."""
    with repairing(actor, tournament, "repair.timetable") as repair:
        # Running late must not leave a later round fixed at a time that has already gone by.
        kept = {fixed: at for fixed, at in repair.tournament.fixed_times.items() if fixed < number or at > starts_at}
        timetable = {str(fixed): at.isoformat() for fixed, at in {**kept, number: starts_at}.items()}
        Tournament.objects.filter(pk=tournament.pk).update(timetable=timetable, slot_minutes=slot_minutes)
        repair.about = {"round": number, "time": starts_at.astimezone(tournament.club.zone).strftime("%H:%M")}


def announce(*, actor: User, tournament: Tournament, announcement: str) -> None:
    with changing(actor, tournament, needs=None, even_finished=True) as tournament:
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
