from django.urls import path

from tournaments.standings import views
from tournaments.standings.admin import printouts, prizes, standings
from tournaments.standings.api import prizes as prizes_api
from tournaments.standings.api import standings as standings_api

PUBLIC = [
    path("tournaments/<uuid:tournament_id>/standings/", views.standings_page, name="standings"),
    path("tournaments/<uuid:tournament_id>/scorecards/<int:entrant_id>/", views.scorecard, name="scorecard"),
    path("tournaments/<uuid:tournament_id>/charts/", views.charts, name="charts"),
    path("tournaments/<uuid:tournament_id>/prizes/", views.prizes, name="prizes"),
]

ADMIN = [
    path("tournaments/<uuid:tournament_id>/standings/", standings.standings, name="standings"),
    path("tournaments/<uuid:tournament_id>/reopen/", standings.reopen, name="reopen"),
    path("tournaments/<uuid:tournament_id>/print/", printouts.printouts, name="printouts"),
    path("tournaments/<uuid:tournament_id>/print/<slug:slug>/", printouts.printout, name="printout"),
    path("tournaments/<uuid:tournament_id>/tables/<slug:slug>/", printouts.spreadsheet, name="spreadsheet"),
    path("tournaments/<uuid:tournament_id>/prizes/", prizes.prizes, name="prizes"),
]

API = [
    path("divisions/<uuid:division_id>/standings/", standings_api.StandingsView.as_view(), name="standings"),
    path("divisions/<uuid:division_id>/prizes/", prizes_api.PrizesView.as_view(), name="prizes"),
    path("divisions/<uuid:division_id>/statistics/", prizes_api.StatisticsView.as_view(), name="statistics"),
]
