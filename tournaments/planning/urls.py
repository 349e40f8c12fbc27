from django.urls import path

from tournaments.planning import admin, api

DIVISION = "divisions/<uuid:division_id>/"
ROUND = "divisions/<uuid:division_id>/rounds/<int:number>/"

ADMIN = [
    path("tournaments/<uuid:tournament_id>/plan/", admin.plan, name="plan"),
    path("tournaments/<uuid:tournament_id>/plan/<int:position>/", admin.plan, name="division-plan"),
    path(
        "tournaments/<uuid:tournament_id>/plan/<int:position>/rounds/<int:number>/", admin.plan_round, name="plan-round"
    ),
    path(
        "tournaments/<uuid:tournament_id>/plan/<int:position>/rounds/<int:number>/by-hand/",
        admin.by_hand,
        name="pair-by-hand",
    ),
    path(
        "tournaments/<uuid:tournament_id>/plan/<int:position>/rounds/<int:number>/draft/",
        admin.draft_step,
        name="draft-step",
    ),
]

API = [
    path(f"{DIVISION}plan/", api.PlanView.as_view(), name="plan"),
    path(f"{DIVISION}plan/propose/", api.ProposeView.as_view(), name="propose"),
    path(f"{DIVISION}plan/rounds/", api.PlanRoundsView.as_view(), name="plan-rounds"),
    path(f"{DIVISION}plan/rounds/<int:number>/", api.PlanRoundView.as_view(), name="plan-round"),
    path(f"{DIVISION}pair-rules/", api.PairRulesView.as_view(), name="pair-rules"),
    path("pair-rules/<int:rule_id>/", api.PairRuleView.as_view(), name="pair-rule"),
    path(f"{DIVISION}chances/", api.ChancesView.as_view(), name="chances"),
    path(f"{ROUND}pair-by-hand/", api.ByHandView.as_view(), name="pair-by-hand"),
    path(f"{ROUND}pair-lagged/", api.LaggedView.as_view(), name="pair-lagged"),
    path(f"{ROUND}review/", api.ReviewView.as_view(), name="review"),
    path(f"{ROUND}relax/", api.RelaxView.as_view(), name="relax"),
]
