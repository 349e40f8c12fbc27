from django.urls import path

from tournaments.api import entrants, results, rounds, tournaments

ROUND = "divisions/<uuid:division_id>/rounds/<int:number>/"

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/", tournaments.ClubTournamentsView.as_view(), name="club-tournaments"),
    path("tournaments/<uuid:tournament_id>/", tournaments.TournamentView.as_view(), name="tournament"),
    path("tournaments/<uuid:tournament_id>/finish/", tournaments.FinishView.as_view(), name="finish"),
    path("divisions/<uuid:division_id>/entrants/", entrants.EntrantsView.as_view(), name="entrants"),
    path("entrants/<int:entrant_id>/withdraw/", entrants.WithdrawView.as_view(), name="withdraw"),
    path(ROUND, rounds.RoundView.as_view(), name="round"),
    path(f"{ROUND}pair/", rounds.PairView.as_view(), name="pair"),
    path(f"{ROUND}publish/", rounds.PublishView.as_view(), name="publish"),
    path(f"{ROUND}start/", rounds.StartView.as_view(), name="start"),
    path(f"{ROUND}clock/", rounds.ClockView.as_view(), name="clock"),
    path("pairings/<int:pairing_id>/result/", results.ResultView.as_view(), name="result"),
    path("divisions/<uuid:division_id>/standings/", results.StandingsView.as_view(), name="standings"),
]
