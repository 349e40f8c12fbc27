"""The director's page of who has paid what."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.access import actor_of
from tournaments.entries.queries.ledger import LedgerRow, ledger_of
from tournaments.entries.services.payments import note_money, set_fees
from tournaments.models import Tournament
from tournaments.scope import directed_tournament, event_page
from web.downloads import Cell, table_download
from web.forms import refusals_on
from web.money import MoneyField
from web.numbers import number_in
from web.refusals import BadInput


class AmountForm(forms.Form):
    amount = MoneyField(
        label=_("Amount for each"),
        required=False,
        help_text=_("Leave it empty for what each has still to pay, or has paid too much."),
    )


def carry_out(request: HttpRequest, tournament: Tournament, amount: Any) -> str:
    by: dict[str, Any] = {
        "actor": actor_of(request),
        "tournament": tournament,
        "payers": request.POST.getlist("ticked"),
    }
    asked = request.POST.get("do")
    if asked == "fee":
        return str(_("Fees changed: %(count)d.")) % {"count": set_fees(**by, amount=amount)}
    seen = {key: number_in(request.POST.get(f"lines-{key}")) for key in by["payers"]}
    if not (count := note_money(**by, amount=amount, is_refund=asked == "refund", seen=seen)):
        detail = _(
            "Nothing was noted, because the accounts of those ticked are even. Type an amount to note it anyway."
        )
        raise BadInput("nothing_to_note", str(detail), field="amount")
    return str(_("Refunds noted: %(count)d.") if asked == "refund" else _("Payments noted: %(count)d.")) % {
        "count": count
    }


def as_table(rows: list[LedgerRow], tournament: Tournament) -> list[list[Cell]]:
    lines = sorted(((line, row.name) for row in rows for line in row.account.lines), key=lambda one: one[0].at)
    table: list[list[Cell]] = [[str(_("Date")), str(_("Name")), str(_("Amount"))]]
    for line, name in lines:
        table.append([f"{timezone.localtime(line.at, tournament.club.zone):%Y-%m-%d %H:%M}", name, float(line.signed)])
    return table


def fees(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = directed_tournament(request, tournament_id)
    form = AmountForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            messages.success(request, carry_out(request, tournament, form.cleaned_data["amount"]))
            return redirect(request.path)
    rows = ledger_of(tournament)
    if kind := request.GET.get("download"):
        return table_download(tournament.name, as_table(rows, tournament), kind)
    return event_page(
        request,
        tournament,
        "entries/admin/fees",
        form=form,
        rows=rows,
        ticked=request.POST.getlist("ticked"),
        held=sum(row.account.paid for row in rows),
        owed=sum(row.owed for row in rows),
        to_return=sum(row.account.to_return for row in rows),
    )
