import re

import pytest
from django.urls import reverse

from tests.events import Event
from tournaments.reports.moments import moment_of


def row(page, kind):
    found = re.search(rf'<nav class="{kind}.*?</nav>', page.text, re.DOTALL)
    links = re.findall(r"<a\b(.*?)>(.*?)</a>", found[0], re.DOTALL) if found else []
    return [f"[{label}]" if "aria-current" in attributes else label for attributes, label in links]


@pytest.fixture
def event(director, club):
    return Event(director, club, 4, rounds=2, pairing="koth")


def test_an_event_has_seven_tabs_and_the_open_one_lists_its_pages(event, director, browse_as):
    page = browse_as(director).get(reverse("admin:timetable", args=[event.tournament.pk]))
    assert row(page, "tabs") == ["Control", "Players", "[Plan]", "Standings", "Print", "Repairs", "Settings"]
    assert row(page, "subtabs")[:4] == ["Rounds", "Divisions", "[Timetable]", "Rehearse"]


def test_a_helper_is_offered_only_the_desk(event, helper, browse_as):
    page = browse_as(helper).get(reverse("admin:check-in", args=[event.tournament.pk]))
    assert (row(page, "tabs"), row(page, "subtabs")) == (["Control", "[Players]", "Standings"], [])


@pytest.mark.parametrize(("slug", "tab"), [("withdraw", "[Repairs]"), ("add-prize", "[Standings]")])
def test_a_dialog_stands_under_its_tab(event, director, browse_as, slug, tab):
    assert tab in row(browse_as(director).get(reverse("admin:dialog", args=[event.tournament.pk, slug])), "tabs")


def test_print_leads_with_what_the_moment_needs(event):
    assert moment_of(event.tournament).printouts[0] == "roster"
    event.open(1)
    assert moment_of(event.tournament).printouts[0] == "by-name"
