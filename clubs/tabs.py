"""The director's pages for a club. A new page is one line here."""

from django.utils.translation import gettext_lazy as _

from web.tabs import Page, Tab

TABS = [
    Tab(
        _("Home"),
        [
            Page(_("Now"), "admin:club", for_helpers=True),
            Page(_("Seasons"), "admin:seasons"),
            Page(_("Series and leagues"), "admin:competitions", leads_to=("admin:series", "admin:new-league")),
        ],
    ),
    Tab(
        _("Members"),
        [
            Page(_("Everyone"), "admin:players", leads_to=("admin:player", "admin:erase-player")),
            Page(_("Likely duplicates"), "admin:duplicates"),
            Page(_("Write to them"), "admin:write"),
            Page(_("Outbox"), "admin:outbox"),
        ],
    ),
    Tab(
        _("Ratings"),
        [
            Page(_("Players"), "admin:club-ratings"),
            Page(_("Rating pools"), "admin:pools", leads_to=("admin:pool",)),
            Page(_("Association"), "admin:association"),
            Page(
                _("Ratings officer"), "admin:officer", when=lambda club: club.own_pools.filter(is_shared=True).exists()
            ),
        ],
    ),
    Tab(
        _("Rules and words"),
        [
            Page(_("Rules and words"), "admin:rule-sets", leads_to=("admin:rule-set", "admin:copy-rules")),
        ],
    ),
    Tab(
        _("Import"),
        [
            Page(_("From files"), "admin:imports", leads_to=("admin:import",)),
            Page(_("Other sites"), "admin:other-sites"),
        ],
    ),
    Tab(
        _("Settings"),
        [
            Page(_("The club"), "admin:club-settings"),
            Page(_("Directors"), "admin:staff"),
            Page(_("Log and undo"), "admin:club-log"),
        ],
    ),
]
