"""The director's pages, under /admin/."""

from django.urls import path

from tournaments.admin import (
    check_in,
    control,
    dialogs,
    entrants,
    files,
    plan,
    printouts,
    prizes,
    results,
    setup,
    sign_ups,
)

urlpatterns = [
    path("tournaments/<uuid:tournament_id>/check-in/", check_in.check_in_page, name="check-in"),
    path("tournaments/<uuid:tournament_id>/", control.control_page, name="control"),
    path("tournaments/<uuid:tournament_id>/step/", control.step, name="step"),
    path("tournaments/<uuid:tournament_id>/clocks/<int:round_id>/", control.clock, name="clock"),
    path("tournaments/<uuid:tournament_id>/drafts/<int:round_id>/swap/", control.swap, name="swap"),
    path("tournaments/<uuid:tournament_id>/standings/", control.standings, name="standings"),
    path("tournaments/<uuid:tournament_id>/reopen/", control.reopen, name="reopen"),
    path("tournaments/<uuid:tournament_id>/log/", control.log, name="tournament-log"),
    path("tournaments/<uuid:tournament_id>/do/<slug:slug>/", dialogs.dialog, name="dialog"),
    path("tournaments/<uuid:tournament_id>/repairs/", dialogs.repairs, name="repairs"),
    path("tournaments/<uuid:tournament_id>/timetable/", dialogs.timetable, name="timetable"),
    path("tournaments/<uuid:tournament_id>/players/", entrants.entrants, name="entrants"),
    path("tournaments/<uuid:tournament_id>/players/<int:entrant_id>/remove/", entrants.remove, name="remove-entrant"),
    path("clubs/<slug:slug>/import/", files.upload, name="imports"),
    path("clubs/<slug:slug>/import/<int:batch_id>/", files.progress, name="import"),
    path("clubs/<slug:slug>/import/<int:batch_id>/discard/", files.discard, name="discard-import"),
    path("tournaments/<uuid:tournament_id>/export/<slug:kind>/", files.export_event, name="export"),
    path("tournaments/<uuid:tournament_id>/plan/", plan.plan, name="plan"),
    path("tournaments/<uuid:tournament_id>/plan/<int:position>/", plan.plan, name="division-plan"),
    path(
        "tournaments/<uuid:tournament_id>/plan/<int:position>/rounds/<int:number>/", plan.plan_round, name="plan-round"
    ),
    path(
        "tournaments/<uuid:tournament_id>/plan/<int:position>/rounds/<int:number>/by-hand/",
        plan.by_hand,
        name="pair-by-hand",
    ),
    path(
        "tournaments/<uuid:tournament_id>/plan/<int:position>/rounds/<int:number>/draft/",
        plan.draft_step,
        name="draft-step",
    ),
    path("tournaments/<uuid:tournament_id>/print/", printouts.printouts, name="printouts"),
    path("tournaments/<uuid:tournament_id>/print/<slug:slug>/", printouts.printout, name="printout"),
    path("tournaments/<uuid:tournament_id>/tables/<slug:slug>/", printouts.spreadsheet, name="spreadsheet"),
    path("tournaments/<uuid:tournament_id>/prizes/", prizes.prizes, name="prizes"),
    path("tournaments/<uuid:tournament_id>/desk/", results.desk, name="desk"),
    path("tournaments/<uuid:tournament_id>/results/<int:pairing_id>/", results.result, name="result"),
    path("tournaments/<uuid:tournament_id>/results/<int:pairing_id>/settle/", results.settle, name="settle"),
    path("clubs/<slug:slug>/tournaments/new/", setup.new_tournament, name="new-tournament"),
    path("tournaments/<uuid:tournament_id>/sign-ups/", sign_ups.sign_ups, name="sign-ups"),
]
