from django.urls import path

from tournaments.entries.views import entering, flyer, groups
from tournaments.reports.views import pairings, room, standings
from tournaments.rounds.views import phone
from tournaments.setup.views import calendar, tablet

app_name = "tournaments"
urlpatterns = [
    path("tournaments/<uuid:tournament_id>/sign-up/", entering.sign_up, name="sign-up"),
    path("tournaments/<uuid:tournament_id>/sign-up/several/", groups.group_sign_up, name="group-sign-up"),
    path("tournaments/<uuid:tournament_id>/about/", flyer.about, name="about"),
    path("entries/<slug:key>/", entering.entry, name="entry"),
    path("entries/several/<slug:key>/", groups.entry_group, name="entry-group"),
    path(
        "me/enter/<uuid:tournament_id>/<int:member_id>/<slug:signature>/",
        entering.member_sign_up,
        name="member-sign-up",
    ),
    path("clubs/<slug:slug>/calendar.ics", calendar.calendar, name="calendar"),
    path("check-in/<uuid:tournament_id>/<slug:signature>/", tablet.tablet, name="tablet"),
    path("tournaments/<uuid:tournament_id>/", pairings.pairings, name="pairings"),
    path("tournaments/<uuid:tournament_id>/room/", room.room, name="room"),
    path("p/<int:entrant_id>/<slug:signature>/", phone.phone, name="phone"),
    path("version/tournaments/<uuid:tournament_id>/", pairings.version, name="version"),
    path("tournaments/<uuid:tournament_id>/standings/", standings.standings_page, name="standings"),
    path("tournaments/<uuid:tournament_id>/scorecards/<int:entrant_id>/", standings.scorecard, name="scorecard"),
    path("tournaments/<uuid:tournament_id>/charts/", standings.charts, name="charts"),
    path("tournaments/<uuid:tournament_id>/prizes/", standings.prizes, name="prizes"),
]
