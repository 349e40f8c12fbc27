from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from clubs.member_forms import DuesForm
from nights.forms import SettingsForm
from tests.clubs.conftest import play_night
from tests.harness.pages import markup
from tournaments.all_dialogs import DIALOGS
from web.money import MoneyField

AMOUNTS = {
    "12.5": ["12,50", "12.50", "12,5", " 12.5 "],
    "0.5": [",5", "0.50"],
    "50000": ["50.000", "50,000", "50 000", "50\N{NO-BREAK SPACE}000", "50000", "50000.00"],
    "1500": ["1,500", "1.500", "1'500", "1500,"],
    "1234567.89": ["1.234.567,89", "1,234,567.89", "1 234 567,89", "12,34,567.89"],
}


@pytest.mark.parametrize("amount", AMOUNTS)
def test_either_mark_is_read(amount):
    assert {MoneyField().clean(typed) for typed in AMOUNTS[amount]} == {Decimal(amount)}


@pytest.mark.parametrize("typed", ["0,500", "1234.567", "1,500,50", "1.500,000", "12 50", "-5", ",", "NaN", "9" * 10])
def test_a_doubtful_amount_is_refused(typed):
    with pytest.raises(ValidationError):
        MoneyField().clean(typed)


def test_every_amount_is_typed_in_a_text_box(director, club, add, event, browse_as):
    open_, night = event(2), play_night(director, club, add("Ada", "Ben"), close=False)
    browser, page = browse_as(director), f"/admin/nights/{night.pk}/"
    boxes = [DuesForm()["amount"], SettingsForm(None, night)["fee"]]
    boxes += [
        DIALOGS[slug](None, open_.tournament)[name]
        for slug, name in (("settings", "entry_fee"), ("add-prize", "value"))
    ]
    assert [box.name for box in boxes if 'type="text"' not in str(box) or "decimal" not in str(box)] == []
    assert 'name="fee_paid" inputmode="decimal"' in markup(browser.get(page))
    browser.post(page, {"do": "mark", "person": night.attendance.first().pk, "fee_paid": "12,50"})
    browser.post(
        f"/admin/tournaments/{open_.tournament.pk}/do/add-prize/", {"kind": "place", "place": 1, "value": "50.000"}
    )
    assert (night.attendance.first().fee_paid, open_.division.prizes.get().value) == (Decimal("12.5"), 50_000)


def test_a_programs_third_decimal_is_not_taken_for_thousands(event, api_as, director):
    open_ = event(2)
    route = f"/api/v1/tournaments/{open_.tournament.pk}/add-prize/"
    sent = [api_as(director).post(route, {"kind": "place", "value": value}).status_code for value in (12.125, 12.5, "")]
    assert (sent, [prize.value for prize in open_.division.prizes.all()]) == ([400, 200, 200], [Decimal("12.5"), 0])
