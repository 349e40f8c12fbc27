from django.urls import path

from tournaments.api import dialogs, entrants, files, phones, plans, prizes, results, rounds, tournaments

ROUND = "divisions/<uuid:division_id>/rounds/<int:number>/"

urlpatterns = [
    *plans.urlpatterns,
    *files.urlpatterns,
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
    path("divisions/<uuid:division_id>/prizes/", prizes.PrizesView.as_view(), name="prizes"),
    path("divisions/<uuid:division_id>/statistics/", prizes.StatisticsView.as_view(), name="statistics"),
    path("tournaments/<uuid:tournament_id>/entrants/", phones.DeskEntrantsView.as_view(), name="desk-entrants"),
    path("tournaments/<uuid:tournament_id>/claims/", phones.ClaimsView.as_view(), name="claims"),
    path("entrants/<int:entrant_id>/check-in/", phones.CheckInView.as_view(), name="check-in"),
    path("pairings/<int:pairing_id>/settle/", phones.SettleView.as_view(), name="settle"),
    path("links/<int:entrant_id>/<slug:signature>/", phones.LinkView.as_view(), name="link"),
    *dialogs.urlpatterns,
]
