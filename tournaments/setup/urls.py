from django.urls import path

from tournaments.setup.admin import check_in, creating, entrants, sign_ups, timetable
from tournaments.setup.api import check_in as check_in_api
from tournaments.setup.api import entrants as entrants_api
from tournaments.setup.api import tournaments
from tournaments.setup.views import sign_up, tablet

PUBLIC = [
    path("tournaments/<uuid:tournament_id>/sign-up/", sign_up.sign_up, name="sign-up"),
    path("clubs/<slug:slug>/calendar.ics", sign_up.calendar, name="calendar"),
    path("check-in/<uuid:tournament_id>/<slug:signature>/", tablet.tablet, name="tablet"),
]

ADMIN = [
    path("tournaments/<uuid:tournament_id>/check-in/", check_in.check_in_page, name="check-in"),
    path("tournaments/<uuid:tournament_id>/timetable/", timetable.timetable, name="timetable"),
    path("tournaments/<uuid:tournament_id>/players/", entrants.entrants, name="entrants"),
    path("tournaments/<uuid:tournament_id>/players/<int:entrant_id>/remove/", entrants.remove, name="remove-entrant"),
    path("clubs/<slug:slug>/tournaments/new/", creating.new_tournament, name="new-tournament"),
    path("tournaments/<uuid:tournament_id>/sign-ups/", sign_ups.sign_ups, name="sign-ups"),
]

API = [
    path("clubs/<slug:slug>/tournaments/", tournaments.ClubTournamentsView.as_view(), name="club-tournaments"),
    path("tournaments/<uuid:tournament_id>/", tournaments.TournamentView.as_view(), name="tournament"),
    path("tournaments/<uuid:tournament_id>/finish/", tournaments.FinishView.as_view(), name="finish"),
    path("divisions/<uuid:division_id>/entrants/", entrants_api.EntrantsView.as_view(), name="entrants"),
    path("entrants/<int:entrant_id>/withdraw/", entrants_api.WithdrawView.as_view(), name="withdraw"),
    path("tournaments/<uuid:tournament_id>/entrants/", check_in_api.DeskEntrantsView.as_view(), name="desk-entrants"),
    path("entrants/<int:entrant_id>/check-in/", check_in_api.CheckInView.as_view(), name="check-in"),
]
