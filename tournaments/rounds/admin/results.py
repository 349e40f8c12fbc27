"""Entering, correcting and settling results."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import IntegerField, UUIDField
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import actor_of, is_director
from games.models import Game
from games.scores import query_unusual
from games.services.claims import overrule_claims, settle_claims, submit_claim
from games.services.results import Outcome, StaleResult, record_result
from text.figures import won_lost
from tournaments.models import Pairing, Tournament
from tournaments.namesakes import tell_from_others
from tournaments.previews.effects import moved_ratings, preview
from tournaments.rounds.admin.control import control_regions
from tournaments.rounds.forms import ResultForm
from tournaments.rounds.queries.attention import claimed_tables
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.queries.old_slips import query_old_slip, refuse_past_round
from tournaments.rounds.queries.sheets import Table
from tournaments.rounds.services.fixtures import date_at_the_desk
from tournaments.scope import event_page, own_tournament
from tournaments.standings.places import standings
from tournaments.standings.scorecards import scorecard_of
from web.forms import refusals_as_messages
from web.numbers import number_in
from web.once import repeated_as
from web.prepared import Prepared
from web.questions import AskedInPlace
from web.refusals import NotAllowed, Refusal

PAIRING = Prepared(
    lambda pk, event: (
        Pairing.objects.filter(pk=pk, round__division__tournament=event)
        .select_related("game", "round__division", "first__player", "second__player")
        .defer("round__paired_from")
    ),
    IntegerField,
    UUIDField,
)


def save(request: HttpRequest, game: Game, form: ResultForm, reason: str = "") -> None:
    outcome, seen = Outcome.by_score(form.scores), form.cleaned_data["revision"]
    record_result(actor=actor_of(request), game=game, outcome=outcome, seen_revision=seen, reason=reason)


def query_scores(pairing: Pairing, form: ResultForm) -> None:
    if not form.is_confirmed:
        query_unusual([pairing.first.full_name, pairing.second.full_name], form.scores)
        query_old_slip(pairing.round.division.tournament, pairing, form.scores)


def receipt(floor: Floor, pairing: Pairing, scores: list[int]) -> str:
    """Winner, spread and both running totals, to be checked against the slip."""
    (high, winner), (low, loser) = sorted(
        zip(scores, (pairing.first, pairing.second), strict=True), key=lambda s: -s[0]
    )
    facts = {"winner": winner.full_name, "loser": loser.full_name, "high": high, "low": low, "spread": high - low}
    facts |= {"round": pairing.round.number, "table": pairing.table}
    if pairing.is_fixture:
        told = _("%(winner)s %(high)d, %(loser)s %(low)d.")
    elif high == low:
        told = _("Round %(round)d, table %(table)d: %(winner)s and %(loser)s tie, %(high)d–%(low)d.")
    else:
        told = _("Round %(round)d, table %(table)d: %(winner)s wins by %(spread)d, %(high)d–%(low)d.")
    rows = {
        row.entrant: row for row in standings({player.pk: scorecard_of(floor, player) for player in (winner, loser)})
    }
    totals = (
        f"{player.full_name} {won_lost(rows[player].half_wins, rows[player].half_losses, rows[player].spread)}"
        for player in (winner, loser)
    )
    return f"{told % facts}\n{' · '.join(totals)}"


def published_pairing(tournament: Tournament, pairing_id: int | None) -> tuple[Pairing, Game]:
    pairing = PAIRING.or_404(pairing_id, tournament.pk)
    if pairing.game is None:
        raise Http404
    tell_from_others([pairing.first, pairing.second])
    pairing.round.division.tournament, pairing.game.club = tournament, tournament.club
    return pairing, pairing.game


def keep_for_the_director(request: HttpRequest, game: Game, form: ResultForm, why: Refusal) -> HttpResponse:
    """A second slip that disagrees with the first becomes a dispute, so the desk need not keep it too."""
    try:
        submit_claim(game=game, seat=None, outcome=Outcome.by_score(form.scores), author=actor_of(request))
    except Refusal as refusal:
        return JsonResponse({"code": refusal.code, "detail": refusal.detail}, status=refusal.status)
    told = _("Your scores are kept, for the director to choose.")
    if isinstance(why, NotAllowed):  # A helper's correction has done all that it can.
        standing = _("This game has another result.")
        return JsonResponse({"detail": f"{standing} {told}", "isDisputed": True}, status=202)
    return JsonResponse({"detail": f"{why.detail} {told}", "isDisputed": True}, status=why.status)


def desk_answer(request: HttpRequest, pairing: Pairing, scores: list[int]) -> HttpResponse:
    """The receipt and, if the page asks for them, its live regions as they now are. That saves it a second request."""
    floor = Floor(own_tournament(request, pairing.round.division.tournament_id))
    answer: dict[str, Any] = {"detail": receipt(floor, pairing, scores)}
    # A result closes the claims that agree with it.
    if any(claimed.table.pairing == pairing and claimed.claims for claimed in claimed_tables(floor)):
        warning = _("Other scores were sent in for this game, so it is disputed. Check the slip.")
        answer = {"detail": f"{answer['detail']}\n{warning}", "isDisputed": True}
    if "regions" not in request.POST:
        return JsonResponse(answer)
    regions = control_regions(request, floor, number_in(request.POST["regions"]))
    return repeated_as(JsonResponse(answer | {"regions": regions}), JsonResponse(answer))


@require_POST
def desk(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """The control page's result box sends here, and stays where it is."""
    try:
        pairing, game = published_pairing(
            own_tournament(request, tournament_id), number_in(request.POST.get("pairing"))
        )
    except Http404:
        return JsonResponse(
            {"detail": _("Not saved: this game is no longer being played. Reload the page.")}, status=404
        )
    form = ResultForm(request.POST)
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        return JsonResponse({"detail": errors[0], "field": field}, status=400)
    try:
        if game.revision and game.revision == form.cleaned_data["revision"]:  # The page showed this result.
            refuse_past_round(pairing, form.scores)
        query_scores(pairing, form)
        save(request, game, form)
    except (StaleResult, NotAllowed) as refusal:
        return keep_for_the_director(request, game, form, refusal)
    except Refusal as refusal:
        answer = {
            "code": refusal.code,
            "detail": refusal.detail,
            "field": refusal.field,
            "confirmation": form.confirmation,
        }
        if refusal.code == "reason_missing":
            typed = urlencode({**form.cleaned_data, "spread": "", "played_on": "", "confirmed": form.confirmation})
            answer["detail"] = _("Not saved: this game has another result already.")
            answer["preview"] = f"{reverse('admin:result', args=[tournament_id, pairing.pk])}?{typed}"
        return JsonResponse(answer, status=refusal.status)
    return desk_answer(request, pairing, form.scores)


def result_form(request: HttpRequest, table: Table, game: Game) -> ResultForm:
    """The desk sends a correction here in the address, so that its effect is shown at once."""
    sent = request.POST or (request.GET if "score0" in request.GET else None)
    initial = {"score0": table.sides[0].score, "score1": table.sides[1].score, "revision": game.revision}
    form = ResultForm(sent.dict() if sent else None, initial=initial)
    for seat, side in enumerate(table.sides):
        form.fields[f"score{seat}"].label = side.entrant.full_name
    return form


def show_refusal(form: ResultForm, refusal: Refusal) -> dict[str, Any]:
    """Having been told, the director may send the same scores again and mean it."""
    if isinstance(refusal, StaleResult):
        form.data = {**form.data, "revision": refusal.revision}
    elif isinstance(refusal, AskedInPlace):
        form.data = {**form.data, "confirmed": form.confirmation}
    form.add_error(refusal.field, refusal.detail)
    return {"asks_why": refusal.field == "reason", "previewed": form.data.get("previewed")}


def result(request: HttpRequest, tournament_id: UUID, pairing_id: int) -> HttpResponse:
    """A first result is saved at once. A correction shows its effect, and asks why."""
    tournament = own_tournament(request, tournament_id)
    pairing, game = published_pairing(tournament, pairing_id)
    floor = Floor(tournament)
    [table] = floor.tables([game for game in floor.games_of(pairing.first_id) if game.pk == pairing.pk])
    form, is_settled = result_form(request, table, game), table.has_result and not table.is_provisional
    context: dict[str, Any] = {
        "table": table,
        "form": form,
        "reports": is_settled and not is_director(request.user, tournament.club),
        "history": game.results.select_related("author").reverse(),
        "claims": game.claims.select_related("author"),
    }
    if form.is_valid():
        corrects = is_settled and form.scores != [side.score for side in table.sides]
        try:
            query_scores(pairing, form)
            if corrects and context["reports"]:
                return report_to_director(request, pairing, game, form)
            if request.method == "POST" and (not corrects or form.data.get("previewed") == form.confirmation):
                return save_from_page(request, pairing, game, form)
            context["effect"] = preview(tournament, lambda: save(request, game, form, reason="?"))
            context["ratings"] = moved_ratings(tournament, game, form.scores)
            context |= {"asks_why": corrects, "previewed": form.confirmation}
        except Refusal as refusal:
            context |= show_refusal(form, refusal)
    if context.get("asks_why"):
        form.fields["reason"].widget.attrs |= {"autofocus": True, "required": True}
    else:
        form.fields["score0"].widget.attrs["autofocus"] = True
    return event_page(request, tournament, "rounds/admin/result", **context)


def report_to_director(request: HttpRequest, pairing: Pairing, game: Game, form: ResultForm) -> HttpResponse:
    """A helper cannot correct a result, so their scores wait beside it as a dispute."""
    if request.method != "POST":
        return redirect(request.path)
    submit_claim(game=game, seat=None, outcome=Outcome.by_score(form.scores), author=actor_of(request))
    messages.success(request, _("Your scores are kept, for the director to choose."))
    return redirect("admin:control", pairing.round.division.tournament_id)


def save_from_page(request: HttpRequest, pairing: Pairing, game: Game, form: ResultForm) -> HttpResponse:
    with transaction.atomic():
        if pairing.is_fixture and (day := form.cleaned_data["played_on"]):
            date_at_the_desk(actor=actor_of(request), pairing=pairing, played_on=day)
        save(request, game, form, form.cleaned_data["reason"])
        if "overrules" in request.POST:
            overrule_claims(game, actor_of(request))
    messages.success(request, receipt(Floor(pairing.round.division.tournament), pairing, form.scores))
    return redirect("admin:control", pairing.round.division.tournament_id)


@require_POST
def settle(request: HttpRequest, tournament_id: UUID, pairing_id: int) -> HttpResponse:
    _pairing, game = published_pairing(own_tournament(request, tournament_id), pairing_id)
    accepted, seen = number_in(request.POST.get("claim")), number_in(request.POST.get("revision")) or 0
    with refusals_as_messages(request):
        settle_claims(actor=actor_of(request), game=game, accepted=accepted, seen_revision=seen)
    return redirect("admin:control", tournament_id)
