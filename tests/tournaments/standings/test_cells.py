"""Cells are written as HTML in Python, where no template escapes them."""

import pytest
from django.urls import reverse

from clubs.models import Player


@pytest.mark.parametrize("printout", ["wall-chart", "scorecards"])
def test_an_opponents_name_stays_text(event, client, director, printout):
    open_ = event(2)
    open_.play(1)
    Player.objects.filter(name="B").update(name="<i>B&")
    client.force_login(director)
    page = client.get(reverse("admin:printout", args=[open_.tournament.pk, printout])).text
    assert "<i>B" not in page
    assert page.count("&lt;i&gt;B&amp;") == 2  # As a heading, and as A's opponent.
