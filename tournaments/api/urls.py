from django.urls import path

from tournaments.all_dialogs import DIALOGS
from tournaments.dialogs.api import view_for
from tournaments.entries.api import fees, groups
from tournaments.entries.api import sign_ups as entries
from tournaments.files import api as files
from tournaments.planning import api as planning
from tournaments.repairs import api as repairs
from tournaments.reports import api as standings
from tournaments.rounds.api import phones, results, rounds
from tournaments.setup.api import check_in, entrants, tournaments

EVENT = "tournaments/<uuid:tournament_id>/"
DIVISION = "divisions/<uuid:division_id>/"
ROUND = f"{DIVISION}rounds/<int:number>/"

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/", tournaments.ClubTournamentsView.as_view(), name="club-tournaments"),
    path(EVENT, tournaments.TournamentView.as_view(), name="tournament"),
    path(f"{EVENT}finish/", tournaments.FinishView.as_view(), name="finish"),
    path("tournaments/", tournaments.TournamentsView.as_view(), name="tournaments"),
    path(f"{EVENT}sign-ups/", entries.SignUpsView.as_view(), name="sign-ups"),
    path(f"{EVENT}sign-ups/answers/", entries.AnswerSignUpsView.as_view(), name="answer-sign-ups"),
    path("sign-ups/<slug:key>/", entries.OwnSignUpView.as_view(), name="own-sign-up"),
    path(f"{EVENT}group-sign-ups/", groups.GroupSignUpsView.as_view(), name="group-sign-ups"),
    path("group-sign-ups/<slug:key>/", groups.EntryGroupView.as_view(), name="entry-group"),
    path(f"{EVENT}accounts/", fees.AccountsView.as_view(), name="accounts"),
    path(f"{EVENT}totals/", standings.TotalsView.as_view(), name="totals"),
    path(f"{DIVISION}entrants/", entrants.EntrantsView.as_view(), name="entrants"),
    path("entrants/<int:entrant_id>/withdraw/", repairs.WithdrawView.as_view(), name="withdraw"),
    path(f"{EVENT}entrants/", check_in.DeskEntrantsView.as_view(), name="desk-entrants"),
    path("entrants/<int:entrant_id>/check-in/", check_in.CheckInView.as_view(), name="check-in"),
    path(f"{DIVISION}plan/", planning.PlanView.as_view(), name="plan"),
    path(f"{DIVISION}plan/propose/", planning.ProposeView.as_view(), name="propose"),
    path(f"{DIVISION}plan/rounds/", planning.PlanRoundsView.as_view(), name="plan-rounds"),
    path(f"{DIVISION}plan/rounds/<int:number>/", planning.PlanRoundView.as_view(), name="plan-round"),
    path(f"{DIVISION}pair-rules/", planning.PairRulesView.as_view(), name="pair-rules"),
    path("pair-rules/<int:rule_id>/", planning.PairRuleView.as_view(), name="pair-rule"),
    path(f"{DIVISION}chances/", planning.ChancesView.as_view(), name="chances"),
    path(f"{ROUND}pair-by-hand/", planning.ByHandView.as_view(), name="pair-by-hand"),
    path(f"{ROUND}pair-lagged/", planning.LaggedView.as_view(), name="pair-lagged"),
    path(f"{ROUND}review/", planning.ReviewView.as_view(), name="review"),
    path(f"{ROUND}relax/", planning.RelaxView.as_view(), name="relax"),
    path(ROUND, rounds.RoundView.as_view(), name="round"),
    path(f"{ROUND}pair/", rounds.PairView.as_view(), name="pair"),
    path(f"{ROUND}publish/", rounds.PublishView.as_view(), name="publish"),
    path(f"{ROUND}start/", rounds.StartView.as_view(), name="start"),
    path(f"{ROUND}clock/", rounds.ClockView.as_view(), name="clock"),
    path("pairings/<int:pairing_id>/result/", results.ResultView.as_view(), name="result"),
    path(f"{EVENT}claims/", phones.ClaimsView.as_view(), name="claims"),
    path("pairings/<int:pairing_id>/settle/", phones.SettleView.as_view(), name="settle"),
    path("links/<int:entrant_id>/<slug:signature>/", phones.LinkView.as_view(), name="link"),
    path(f"{DIVISION}standings/", standings.StandingsView.as_view(), name="standings"),
    path(f"{DIVISION}prizes/", standings.PrizesView.as_view(), name="prizes"),
    path(f"{DIVISION}statistics/", standings.StatisticsView.as_view(), name="statistics"),
    path("clubs/<slug:slug>/imports/", files.ImportsView.as_view(), name="imports"),
    path("imports/<int:batch_id>/", files.ImportView.as_view(), name="import"),
    path("imports/<int:batch_id>/answers/", files.AnswersView.as_view(), name="import-answers"),
    path("imports/<int:batch_id>/confirm/", files.ConfirmView.as_view(), name="import-confirm"),
    path(f"{EVENT}export/<slug:kind>/", files.ExportView.as_view(), name="export"),
    *(path(f"{EVENT}{slug}/", view_for(dialog), name=f"dialog-{slug}") for slug, dialog in DIALOGS.items()),
]
