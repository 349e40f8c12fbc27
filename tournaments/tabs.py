"""The director's pages for an event, by what they are doing. A new page is one line here, in one of the seven tabs."""

from django.utils.translation import gettext_lazy as _

from tournaments.models import Tournament, Trait
from web.tabs import Page, Tab


def is_unfinished(tournament: Tournament) -> bool:
    return not tournament.finished_at


def has_rounds(tournament: Tournament) -> bool:
    return Trait.ROUNDS in tournament.traits


def has_fixtures(tournament: Tournament) -> bool:
    return Trait.FIXTURES in tournament.traits


def takes_latecomers(tournament: Tournament) -> bool:
    return is_unfinished(tournament) and has_rounds(tournament)


def travels(tournament: Tournament) -> bool:
    return Trait.TRAVELS in tournament.traits


def is_real(tournament: Tournament) -> bool:
    return Trait.REAL in tournament.traits


ON_THE_DAY = ("admin:result", "admin:reopen")
TABS = [
    Tab(
        _("Control"),
        [
            Page(_("This round"), "admin:control", leads_to=ON_THE_DAY, for_helpers=True, when=has_rounds),
            Page(_("Someone arrived late"), "admin:dialog", ("latecomers",), when=takes_latecomers),
            Page(_("Announcement"), "admin:dialog", ("announce",), when=has_rounds),
            Page(_("Room screen"), "tournaments:room", for_helpers=True, when=has_rounds, new_window=True),
        ],
    ),
    Tab(
        _("League"),
        [
            Page(
                _("Fixtures"),
                "admin:league",
                leads_to=("admin:next-season", *ON_THE_DAY),
                for_helpers=True,
                when=has_fixtures,
            ),
            Page(_("Announcement"), "admin:dialog", ("announce",), when=has_fixtures),
            Page(_("Divisions"), "admin:divisions", when=has_fixtures),
        ],
    ),
    Tab(
        _("Players"),
        [
            Page(_("Who is playing"), "admin:entrants", leads_to=("admin:entrant",)),
            Page(_("Check-in"), "admin:check-in", for_helpers=True, when=has_rounds),
            Page(_("Sign-ups"), "admin:sign-ups", leads_to=("admin:one-sign-up",)),
            Page(_("Fees"), "admin:fees"),
            Page(_("Teams"), "admin:teams", when=is_unfinished),
            Page(_("Write to them"), "admin:write-to-entrants", when=is_real),
        ],
    ),
    Tab(
        _("Plan"),
        [
            Page(
                _("Rounds"),
                "admin:plan",
                leads_to=("admin:division-plan", "admin:plan-round", "admin:pair-by-hand"),
                when=has_rounds,
            ),
            Page(_("Divisions"), "admin:divisions", when=has_rounds),
            Page(_("Timetable"), "admin:timetable", when=has_rounds),
            Page(_("Rehearse"), "admin:dialog", ("rehearse",), when=lambda event: is_real(event) and has_rounds(event)),
        ],
    ),
    Tab(
        _("Standings"),
        [
            Page(_("Who leads"), "admin:standings", for_helpers=True),
            Page(_("Prizes"), "admin:prizes"),
            Page(_("Send to a federation"), "admin:send-for-rating", when=is_real),
            Page(_("Exports"), "admin:event-files"),
        ],
    ),
    Tab(_("Print"), [Page(_("Printouts"), "admin:printouts")]),
    Tab(
        _("Repairs"),
        [
            Page(_("Put something right"), "admin:repairs"),
            Page(_("Log and undo"), "admin:tournament-log"),
        ],
    ),
    Tab(
        _("Settings"),
        [
            Page(_("The event"), "admin:dialog", ("settings",)),
            Page(_("The event's page"), "admin:dialog", ("page",)),
            Page(_("Entry form"), "admin:entry-form", when=is_unfinished),
            Page(_("At the venue"), "admin:venue", when=travels),
            Page(_("Copy this event"), "admin:dialog", ("copy",)),
            Page(_("Delete this event"), "admin:dialog", ("delete",), when=is_real),
        ],
    ),
]
