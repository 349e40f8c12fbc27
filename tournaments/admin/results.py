"""Entering and correcting results."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import actor_of
from clubs.figures import halves, signed
from clubs.refusals import NotAllowed, Refusal
from clubs.site import page
from games.models import Game
from games.scores import query_unusual
from games.services.results import Outcome, StaleResult, record_result
from tournaments.admin.scope import own_tournament
from tournaments.forms import ResultForm
from tournaments.models import Pairing, Round, Tournament
from tournaments.queries.rounds import tables_of
from tournaments.queries.scorecards import scorecards
from tournaments.queries.standings import standings
from tournaments.views import number_in


def save(request: HttpRequest, game: Game, pairing: Pairing, form: ResultForm) -> None:
    if form.cleaned_data["confirmed"] != form.confirmation:
        query_unusual([pairing.first.player.name, pairing.second.player.name], form.scores)
    seen, reason = form.cleaned_data["revision"], form.cleaned_data["reason"]
    record_result(
        actor=actor_of(request), game=game, outcome=Outcome.by_score(form.scores), seen_revision=seen, reason=reason
    )


def receipt(pairing: Pairing, scores: list[int]) -> str:
    """Winner, spread and both running totals, to be checked against the slip."""
    (high, winner), (low, loser) = sorted(
        zip(scores, (pairing.first, pairing.second), strict=True), key=lambda s: -s[0]
    )
    facts = {"table": pairing.table, "winner": winner, "loser": loser, "high": high, "low": low, "spread": high - low}
    if high == low:
        told = _("Table %(table)d: %(winner)s and %(loser)s tie, %(high)d–%(low)d.")
    else:
        told = _("Table %(table)d: %(winner)s wins by %(spread)d, %(high)d–%(low)d.")
    rows = {row.entrant: row for row in standings(scorecards(pairing.round.division, only=[winner.pk, loser.pk]))}
    totals = (
        f"{each} {halves(rows[each].half_wins)}–{halves(rows[each].half_losses)} {signed(rows[each].spread)}"
        for each in (winner, loser)
    )
    return f"{told % facts} {_('Now:')} {', '.join(totals)}."


def published_pairing(tournament: Tournament, pairing_id: int | None) -> tuple[Pairing, Game]:
    pairings = Pairing.objects.select_related("game__club", "round__division", "first__player", "second__player")
    pairing = get_object_or_404(
        pairings.defer("round__paired_from"), pk=pairing_id, round__division__tournament=tournament
    )
    if pairing.game is None:
        raise Http404
    return pairing, pairing.game


@page("tournaments/<uuid:tournament_id>/desk/", "desk")
@require_POST
def desk(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """The control page's result box sends here, and stays where it is."""
    pairing, game = published_pairing(own_tournament(request, tournament_id), number_in(request.POST.get("pairing")))
    form = ResultForm(request.POST)
    if not form.is_valid():
        field, errors = next(iter(form.errors.items()))
        return JsonResponse({"detail": errors[0], "field": field}, status=400)
    try:
        save(request, game, pairing, form)
    except Refusal as refusal:
        answer = {"code": refusal.code, "detail": refusal.detail, "field": refusal.field}
        return JsonResponse({**answer, "confirmation": form.confirmation}, status=refusal.status)
    return JsonResponse({"detail": receipt(pairing, form.scores)})


@page("tournaments/<uuid:tournament_id>/results/<int:pairing_id>/", "result")
def result(request: HttpRequest, tournament_id: UUID, pairing_id: int) -> HttpResponse:
    tournament = own_tournament(request, tournament_id)
    pairing, game = published_pairing(tournament, pairing_id)
    [table] = tables_of(Pairing.objects.filter(pk=pairing.pk))
    initial = {"score0": table.sides[0].score, "score1": table.sides[1].score, "revision": game.revision}
    form = ResultForm(request.POST.copy() or None, initial=initial)
    for seat, side in enumerate(table.sides):
        form.fields[f"score{seat}"].label = side.entrant.player.name
    form.fields["score0"].widget.attrs["autofocus"] = True
    if form.is_valid():
        try:
            save(request, game, pairing, form)
        except NotAllowed:
            raise
        except Refusal as refusal:
            # Having been told, the director may send the same scores again and mean it.
            if isinstance(refusal, StaleResult):
                form.data["revision"] = refusal.revision  # type: ignore[index]
            elif refusal.code == "score_unusual":
                form.data["confirmed"] = form.confirmation  # type: ignore[index]
            form.add_error(refusal.field, refusal.detail)
        else:
            messages.success(request, receipt(pairing, form.scores))
            earlier = f"?round={pairing.round.number}" if pairing.round.state == Round.State.CLOSED else ""
            return redirect(reverse("admin:control", args=[tournament.pk]) + earlier)
    context = {
        "tournament": tournament,
        "club": tournament.club,
        "table": table,
        "form": form,
        "history": game.results.select_related("author").reverse(),
    }
    return render(request, "tournaments/admin/result.html", context)
