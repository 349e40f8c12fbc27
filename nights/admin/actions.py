"""What each button on the night's page does. An action returns what to tell the director, if anything."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from clubs.models import Player, User
from games.models import Claim, Game, Seat
from games.scores import highlights_line, query_unusual, scoreline
from games.services.claims import ClaimState, settle_claims
from games.services.results import Outcome, record_result
from jobs.services import wait_briefly
from nights.forms import AttendanceForm, GameReportForm, HighlightsForm, NoteForm, SettingsForm, TableScoresForm
from nights.models import Attendance, Night
from nights.services import nights, people, reports, tables
from nights.services.highlights import note_at_the_table, noted_for
from ratings.queries.twins import tied_to
from web.forms import valid
from web.numbers import number_in
from web.questions import YES


def person(night: Night, sent: QueryDict) -> Attendance:
    return get_object_or_404(night.attendance, pk=number_in(sent.get("person")))


def game_of(night: Night, sent: QueryDict) -> Game:
    return get_object_or_404(Game, night_game__night=night, pk=number_in(sent.get("game")))


def is_unanswered(sent: QueryDict) -> bool:
    return sent.get("answer") != YES


def report_receipt(state: ClaimState, arguments: dict[str, Any], *, in_full: bool = False) -> str:
    report = arguments["report"]
    names = [player.full_name if in_full else player.name for player in (report.player, report.opponent)]
    facts = {"scores": scoreline(names, [report.score, report.against])}
    if state == ClaimState.DISPUTED:
        return _("%(scores)s differs from what is there for this game. Both are kept, for the director.") % facts
    told = (
        _("Saved: %(scores)s.")
        if state == ClaimState.AGREED
        else _("Sent: %(scores)s. Your opponent or the desk will confirm it.")
    )
    noted = highlights_line(arguments["bingos"], arguments["best_word"], arguments["best_word_score"])
    return f"{told % facts} {names[0]}: {noted}." if noted else told % facts


def arrive(actor: User, night: Night, sent: QueryDict) -> None:
    form = forms.Form(sent)
    form.fields["player"] = forms.ModelChoiceField(Player.objects.members_of(night.club))
    people.arrive(actor=actor, night=night, **valid(form))


def newcomer(actor: User, night: Night, sent: QueryDict) -> None:
    people.add_newcomer(actor=actor, night=night, name=sent.get("name", ""), answer=sent.get("answer", ""))


def mark(actor: User, night: Night, sent: QueryDict) -> None:
    attendance, wish = person(night, sent), sent.get("as", "")
    is_free = night.first_visit_free and attendance.is_newcomer
    changes: dict[str, dict[str, Any]] = {
        **{state: {"state": state} for state in Attendance.State.values},
        "last": {"is_last_game": True},
        "staying": {"is_last_game": False},
        "paid": {"fee_paid": 0 if is_free else night.fee},
    }
    if wish == "unticked":
        people.untick(actor=actor, attendance=attendance, asks=is_unanswered(sent))
    else:
        people.change_attendance(actor=actor, attendance=attendance, **changes.get(wish) or typed_details(sent))


def typed_details(sent: QueryDict) -> dict[str, Any]:
    """A fee box that was not touched is left out, or a stale page would wipe a fee that was noted since."""
    details = valid(AttendanceForm(sent))
    if sent.get("fee_paid") == sent.get("fee_seen"):
        del details["fee_paid"]
    return details


def start(actor: User, night: Night, sent: QueryDict) -> None:
    """One table if its own button was pressed, the people ticked, or else every suggestion."""
    chosen = sent.getlist("only") or sent.getlist("table") or [" ".join(sent.getlist("seat"))]
    seated = [[number_in(word) or 0 for word in table.split()] for table in chosen]
    sits_out = None if "only" in sent else number_in(sent.get("sits_out"))
    tables.start_games(actor=actor, night=night, tables=seated, sits_out=sits_out, two_boards="seat" in sent)


def changed_highlights(seat: Seat, sent: QueryDict) -> dict[str, Any]:
    return HighlightsForm(sent, prefix=f"seat{seat.position}", initial=dict(noted_for(seat))).changed_boxes()


def scores(actor: User, night: Night, sent: QueryDict) -> str:
    game = game_of(night, sent)
    names = [seat.full_name for seat in game.seats.select_related("player")]
    form = TableScoresForm(sent, len(names))
    typed = valid(form)
    if len(names) == 2 and not form.is_confirmed:
        query_unusual(names, form.scores)
    outcome = Outcome.by_score(form.scores)
    changes = {seat.position: changed_highlights(seat, sent) for seat in game.seats.all()}
    with transaction.atomic():
        record_result(actor=actor, game=game, outcome=outcome, seen_revision=typed["revision"], reason=typed["reason"])
        note_at_the_table(actor=actor, night=night, game=game, changes=changes)
    saved = _("Saved: %(scores)s.") % {"scores": scoreline(names, form.scores)}
    if night.club.games.filter(pk__in=tied_to(Game.objects.filter(pk=game.pk)).values()).exists():
        return saved + " " + _("A league or a tournament has this game too, so its standings will follow in a moment.")
    return saved


def report(actor: User, night: Night, sent: QueryDict) -> str:
    form = GameReportForm(sent, Player.objects.members_of(night.club))
    valid(form)
    arguments = form.arguments()
    return report_receipt(reports.report_game(actor=actor, night=night, **arguments), arguments, in_full=True)


def settle(actor: User, night: Night, sent: QueryDict) -> None:
    game = game_of(night, sent)
    if "another" in sent:
        claim = get_object_or_404(Claim, game=game, pk=number_in(sent.get("another")))
        reports.count_as_another_game(actor=actor, night=night, claim=claim)
    else:
        seen = number_in(sent.get("revision")) or 0
        settle_claims(actor=actor, game=game, accepted=number_in(sent.get("claim")), seen_revision=seen)


def drop(actor: User, night: Night, sent: QueryDict) -> None:
    tables.drop_game(actor=actor, night=night, game=game_of(night, sent), asks=is_unanswered(sent))


def vouch(actor: User, night: Night, sent: QueryDict) -> None:
    reports.vouch_for_game(actor=actor, night=night, game=game_of(night, sent))


def settings(actor: User, night: Night, sent: QueryDict) -> str:
    valid(form := SettingsForm(sent, night))
    nights.change_night(actor=actor, night=night, **form.changes())
    return _("The settings are saved.")


def note(actor: User, night: Night, sent: QueryDict) -> str:
    nights.write_note(actor=actor, night=night, **valid(NoteForm(sent, night)))
    return _("Saved.")


def close(actor: User, night: Night, sent: QueryDict) -> str:
    wait_briefly(nights.close_night(actor=actor, night=night, drop_unfinished="anyway" in sent, minds_oddities=True))
    return _("This night is closed.")


def reopen(actor: User, night: Night, sent: QueryDict) -> None:
    nights.reopen_night(actor=actor, night=night)


def revoke(actor: User, night: Night, sent: QueryDict) -> None:
    nights.revoke_night_link(actor=actor, night=night, asks=is_unanswered(sent))


BUTTONS = (arrive, newcomer, mark, start, scores, report, settle, drop, vouch, settings, note, close, reopen, revoke)
ACTIONS: dict[str, Callable[[User, Night, QueryDict], Any]] = {button.__name__: button for button in BUTTONS}
