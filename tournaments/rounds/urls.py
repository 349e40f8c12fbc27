from django.urls import path

from tournaments.rounds.admin import control, results
from tournaments.rounds.api import phones, rounds
from tournaments.rounds.api import results as results_api
from tournaments.rounds.views import pairings, phone, room

ROUND = "divisions/<uuid:division_id>/rounds/<int:number>/"

PUBLIC = [
    path("tournaments/<uuid:tournament_id>/", pairings.pairings, name="pairings"),
    path("tournaments/<uuid:tournament_id>/room/", room.room, name="room"),
    path("p/<int:entrant_id>/<slug:signature>/", phone.phone, name="phone"),
    path("version/tournaments/<uuid:tournament_id>/", pairings.version, name="version"),
]

ADMIN = [
    path("tournaments/<uuid:tournament_id>/", control.control_page, name="control"),
    path("tournaments/<uuid:tournament_id>/step/", control.step, name="step"),
    path("tournaments/<uuid:tournament_id>/clocks/<int:round_id>/", control.clock, name="clock"),
    path("tournaments/<uuid:tournament_id>/drafts/<int:round_id>/swap/", control.swap, name="swap"),
    path("tournaments/<uuid:tournament_id>/desk/", results.desk, name="desk"),
    path("tournaments/<uuid:tournament_id>/results/<int:pairing_id>/", results.result, name="result"),
    path("tournaments/<uuid:tournament_id>/results/<int:pairing_id>/settle/", results.settle, name="settle"),
]

API = [
    path(ROUND, rounds.RoundView.as_view(), name="round"),
    path(f"{ROUND}pair/", rounds.PairView.as_view(), name="pair"),
    path(f"{ROUND}publish/", rounds.PublishView.as_view(), name="publish"),
    path(f"{ROUND}start/", rounds.StartView.as_view(), name="start"),
    path(f"{ROUND}clock/", rounds.ClockView.as_view(), name="clock"),
    path("pairings/<int:pairing_id>/result/", results_api.ResultView.as_view(), name="result"),
    path("tournaments/<uuid:tournament_id>/claims/", phones.ClaimsView.as_view(), name="claims"),
    path("pairings/<int:pairing_id>/settle/", phones.SettleView.as_view(), name="settle"),
    path("links/<int:entrant_id>/<slug:signature>/", phones.LinkView.as_view(), name="link"),
]
