from functools import partial

from django.urls import path

from tournaments.all_dialogs import DIALOGS
from tournaments.dialogs import admin as dialogs
from tournaments.entries.admin import fees, removing
from tournaments.entries.admin import sign_ups as entries
from tournaments.files import admin as files
from tournaments.files import sending
from tournaments.planning import admin as planning
from tournaments.repairs import admin as repairs
from tournaments.reports.admin import printouts, standings
from tournaments.rounds.admin import control, results
from tournaments.setup.admin import check_in, creating, divisions, entrants

EVENT = "tournaments/<uuid:tournament_id>/"

urlpatterns = [
    path(f"{EVENT}check-in/", check_in.check_in_page, name="check-in"),
    path(f"{EVENT}timetable/", creating.timetable, name="timetable"),
    path(f"{EVENT}players/", entrants.entrants, name="entrants"),
    path(f"{EVENT}players/<int:entrant_id>/remove/", removing.remove, name="remove-entrant"),
    path("clubs/<slug:slug>/tournaments/new/", creating.new_tournament, name="new-tournament"),
    path(f"{EVENT}sign-ups/", entries.sign_ups, name="sign-ups"),
    path(f"{EVENT}sign-ups/<int:sign_up_id>/", entries.one_sign_up, name="one-sign-up"),
    path(f"{EVENT}fees/", fees.fees, name="fees"),
    path(f"{EVENT}entry-form/", entries.entry_form, name="entry-form"),
    path(f"{EVENT}write/", entries.write, name="write-to-entrants"),
    path(f"{EVENT}divisions/", divisions.divisions, name="divisions"),
    path(f"{EVENT}teams/", divisions.teams, name="teams"),
    path(f"{EVENT}plan/", planning.plan, name="plan"),
    path(f"{EVENT}plan/<int:position>/", planning.plan, name="division-plan"),
    path(f"{EVENT}plan/<int:position>/rounds/<int:number>/", planning.plan_round, name="plan-round"),
    path(f"{EVENT}plan/<int:position>/rounds/<int:number>/by-hand/", planning.by_hand, name="pair-by-hand"),
    path(f"{EVENT}plan/<int:position>/rounds/<int:number>/draft/", planning.draft_step, name="draft-step"),
    path(EVENT, control.control_page, name="control"),
    path(f"{EVENT}step/", control.step, name="step"),
    path(f"{EVENT}clocks/<int:round_id>/", control.clock, name="clock"),
    path(f"{EVENT}drafts/<int:round_id>/swap/", control.swap, name="swap"),
    path(f"{EVENT}desk/", results.desk, name="desk"),
    path(f"{EVENT}results/<int:pairing_id>/", results.result, name="result"),
    path(f"{EVENT}results/<int:pairing_id>/settle/", results.settle, name="settle"),
    path(f"{EVENT}standings/", standings.standings, name="standings"),
    path(f"{EVENT}reopen/", standings.reopen, name="reopen"),
    path(f"{EVENT}print/", printouts.printouts, name="printouts"),
    path(f"{EVENT}print/<slug:slug>/", printouts.printout, name="printout"),
    path(f"{EVENT}tables/<slug:slug>/", printouts.spreadsheet, name="spreadsheet"),
    path(f"{EVENT}files/", printouts.files, name="event-files"),
    path(f"{EVENT}prizes/", standings.prizes, name="prizes"),
    path(f"{EVENT}log/", repairs.log, name="tournament-log"),
    path(f"{EVENT}repairs/", repairs.repairs, name="repairs"),
    path(f"{EVENT}players/<int:entrant_id>/", repairs.entrant_page, name="entrant"),
    path("clubs/<slug:slug>/import/", files.upload, name="imports"),
    path("clubs/<slug:slug>/import/<int:batch_id>/", files.progress, name="import"),
    path("clubs/<slug:slug>/import/<int:batch_id>/discard/", files.discard, name="discard-import"),
    path("clubs/<slug:slug>/import/paste/", files.preview_paste, name="paste-preview"),
    path(f"{EVENT}send/", sending.send_for_rating, name="send-for-rating"),
    path(f"{EVENT}export/<slug:kind>/", files.export_event, name="export"),
    path(f"{EVENT}do/<slug:slug>/", partial(dialogs.dialog, dialogs=DIALOGS), name="dialog"),
]
