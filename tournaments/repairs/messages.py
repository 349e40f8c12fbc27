"""How each repair reads in the log. All that are listed here can be undone."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from clubs import audit
from clubs.models import AuditEntry
from tournaments.models import Entrant
from tournaments.repairs.fixtures import LeaversGames, NotPlayed


def with_games(entry: AuditEntry, opening: StrOrPromise, *more: str) -> str:
    games = (_("Table %(table)d: %(first)s v %(second)s.") % game for game in entry.about.get("games", ()))
    return " ".join([opening % entry.about, *more, *games])


def paired(entry: AuditEntry) -> str:
    meant = (
        _("%(name)s should have played %(opponent)s.") % {"name": one, "opponent": other}
        for one, other in entry.about["meant"]
    )
    told = with_games(entry, _("Round %(round)d was changed."), *meant)
    return f"{told} {_('%(name)s has a bye.') % {'name': entry.about['bye']}}" if entry.about["bye"] else told


def no_show(entry: AuditEntry) -> str:
    if entry.about["withdrawn"]:
        return str(_("Forfeited round %(round)d and withdrew: %(names)s.") % entry.about)
    return str(_("Forfeited round %(round)d: %(names)s.") % entry.about)


def missed_round(entry: AuditEntry) -> str:
    outcome = Entrant.Missed(entry.about["missed_as"]).label
    return _("For %(name)s, round %(round)d counts as: %(outcome)s.") % {**entry.about, "outcome": outcome}


def table_fixed(entry: AuditEntry) -> str:
    told = _("%(name)s stays at table %(table)d.") if entry.about["table"] else _("%(name)s can play at any table.")
    return str(told % entry.about)


def not_played(entry: AuditEntry) -> str:
    first, second = entry.about["names"]
    told = {
        NotPlayed.FIRST_FORFEITS: _("%(first)s forfeited the fixture against %(second)s."),
        NotPlayed.SECOND_FORFEITS: _("%(second)s forfeited the fixture against %(first)s."),
        NotPlayed.BOTH_LOSE: _("%(first)s and %(second)s did not play their fixture, and both lose it."),
        NotPlayed.DRAWN: _("%(first)s and %(second)s did not play their fixture, and it is a tie."),
        NotPlayed.VOID: _("%(first)s and %(second)s did not play their fixture, and it does not count."),
    }
    return str(told[NotPlayed(entry.about["outcome"])] % {"first": first, "second": second})


def leaver(entry: AuditEntry) -> str:
    left = _("%(name)s left the league.") % entry.about
    return f"{left} {LeaversGames(entry.about['games']).label}."


MESSAGES: audit.Messages = {
    "repair.withdrawn": _("%(name)s withdrew."),
    "repair.returned": _("%(name)s is back, from the next round to be paired."),
    "repair.starter": _("%(name)s went first in round %(round)d."),
    "repair.table_moved": _("Round %(round)d: table %(table)d moved to table %(new)d."),
    "repair.removed": _("%(name)s was taken off the list of players."),
    "repair.penalty": _("Round %(round)d: the spread of %(name)s was adjusted by %(spread)s."),
    "repair.settings": _("The event's settings were changed."),
    "repair.assigned": _("Players were given their team or category."),
    "repair.flyer": _("The fees or questions of the entry form were changed."),
    "repair.timetable": _("Round %(round)d was set for %(time)s."),
    "repair.left_out": _("Left out as absent: %(names)s."),
    "repair.split": _("The divisions were split by rating: %(sizes)s."),
    "repair.entry": _("The entry of %(name)s was changed."),
    "repair.prize_added": _("A prize was added: %(prize)s."),
    "repair.prize_removed": _("A prize was removed: %(prize)s."),
    "repair.prize_decided": _("The director gave a prize (%(prize)s): %(name)s."),
    "repair.latecomers": lambda entry: with_games(entry, _("Arrived late: %(names)s.")),
    "repair.tables_closed": lambda entry: with_games(entry, _("Tables out of use: %(tables)s.")),
    "repair.bye_moved": lambda entry: with_games(entry, _("The bye in round %(round)d went to %(name)s.")),
    "repair.paired": paired,
    "repair.not_played": not_played,
    "repair.leaver": leaver,
    "repair.played_after_all": _("%(fixture)s is to be played after all."),
    "repair.leaver_back": _("%(name)s is back in the league, and plays their remaining fixtures."),
    "repair.stand_in": _("%(name)s stands in for %(leaver)s. Fixtures taken over: %(count)d."),
    "repair.league_penalty": _("The spread of %(name)s was adjusted by %(spread)s."),
    "repair.no_show": no_show,
    "repair.missed_round": missed_round,
    "repair.table_fixed": table_fixed,
}
