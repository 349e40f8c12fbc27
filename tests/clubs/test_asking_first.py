"""A button that deletes something is behind a line that says what will go."""

import re

import pytest

from clubs.services.accounts import issue_token
from clubs.services.members import record_dues
from games.services.imports import begin_import, match_players
from jobs.polling import run_queued


def warnings_on(page):
    return re.findall(r"<details>\s*<summary>[^<]*</summary>\s*<p [^>]*>([^<]*)</p>\s*<button", page.text)


@pytest.fixture
def browser(director, browse_as):
    return browse_as(director)


def test_removing_a_payment_asks_first(add, director, club, browser):
    [ada] = add("Ada Quill")
    record_dues(actor=director, club=club, player=ada, amount=5, paid_on=club.today(), until=club.today())
    assert warnings_on(browser.get(f"/admin/clubs/lantern/players/{ada.pk}/")) == [
        "The old link no longer works.",
        "The note of this payment is deleted.",
    ]


def test_removing_staff_asks_first(browser):
    warning = "They lose access to the club, and their unused invitations stop working."
    assert warnings_on(browser.get("/admin/clubs/lantern/staff/")) == [warning]


def test_revoking_a_token_asks_first(director, browser):
    issue_token(user=director, name="Scoreboard")
    assert warnings_on(browser.get("/admin/tokens/")) == ["Programs that use this token stop working."]


def test_undoing_an_import_of_games_counts_them_first(director, club, browser):
    file = b"#player1 a Ada\n#player2 b Ben\n>a: CATERSU 8H CAT +10 10\n"
    batch = begin_import(actor=director, club=club, uploads=[("game.gcg", file)])
    run_queued()
    match_players(actor=director, batch=batch, matches={"Ada": "Ada", "Ben": "Ben"})
    run_queued()
    warning = "Games to be deleted, with any corrections made since: 1."
    assert warnings_on(browser.get(f"/admin/clubs/lantern/games/import/{batch.pk}/")) == [warning]
