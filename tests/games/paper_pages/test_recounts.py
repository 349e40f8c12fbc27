"""A paper sheet's recount: what it says, and how it is settled and undone."""

from dataclasses import replace

import pytest

from clubs.audit.undo import undo_entry
from clubs.models import AuditEntry
from games.models import Highlights
from games.queries.paper import paper_path
from games.queries.sheets import entries_of
from games.rules.ending import tally
from games.rules.game import TypedMove, replay
from games.services.claims import settle_claims
from games.services.moves import accept_recount, fix_move
from games.services.results import Outcome, record_result
from tests.games.analysis.invented import GAME, TURNS, as_form, copied
from tests.games.paper_pages.conftest import MISADDED, open_recounts
from tests.harness.pages import markup
from web.refusals import Conflict


@pytest.fixture
def settle(game, director, browse_as):
    def press(**button):
        game.refresh_from_db()
        seen = {"version": game.sheet_version, "revision": game.revision}
        browse_as(director).post(f"/admin/games/{game.pk}/paper/", seen | button)

    return press


def test_a_recount_names_the_players(game, client):
    told = "A recount gives Ada Quill 393, Ben 473. The result stands as Ada Quill 393, Ben 483"
    assert told in markup(client.get(paper_path(game), MISADDED))


def test_a_difference_that_no_slip_explains_is_said_to_be_one(game, client):
    assert "every challenge and overtime penalty" in client.get(paper_path(game), as_form(TURNS)).text
    assert "every challenge and overtime penalty" not in client.get(paper_path(game), MISADDED).text


@pytest.mark.parametrize(
    ("rules", "other_way", "told"),
    [("classic", "double", "The result doubles the leftover"), ("naspa", "transfer", "The result moves the leftover")],
)
def test_a_recount_says_when_the_result_counts_the_leftovers_another_way(
    game_of, director, client, rules, other_way, told
):
    game = game_of(rules=rules)
    scores = tally(replay(replace(GAME.rules, going_out=other_way), 2, 0, GAME.entries)).totals
    record_result(actor=director, game=game, outcome=Outcome.by_score(scores), seen_revision=0)
    game.refresh_from_db()
    typing = client.get(paper_path(game), as_form(TURNS))
    saved = client.post(paper_path(game), as_form(TURNS), follow=True)
    assert game.events.exists()
    for page in (typing, saved):
        assert told in markup(page)
        assert "do not add up" not in markup(page)


def test_a_recount_that_differs_is_open(game, client, django_assert_num_queries):
    client.post(paper_path(game), MISADDED)
    with django_assert_num_queries(1):
        assert [found.recount for found in open_recounts()] == [[393, 473]]


def test_correcting_the_result_settles_a_recount(game, client, settle):
    client.post(paper_path(game), MISADDED)
    settle(reason="Recount")
    assert game.results.last().scores == [393, 473]
    assert open_recounts() == []


def test_undoing_that_correction_opens_the_recount_again(game, client, settle, director):
    client.post(paper_path(game), MISADDED)
    settle(reason="Recount")
    undo_entry(actor=director, entry=AuditEntry.objects.filter(action="result.recorded").latest("pk"))
    assert open_recounts() == [game]


def test_a_declined_recount_stays_settled_when_racks_are_added(game, client, settle, reopened):
    client.post(paper_path(game), MISADDED)
    settle(decline="")
    client.post(paper_path(game), reopened() | {"rack1": "FIDWLOE"})
    assert entries_of(game)[0].rack == "FIDWLOE"
    assert open_recounts() == []


def test_a_player_cannot_decline_a_recount(game, client):
    client.post(paper_path(game), MISADDED)
    client.post(paper_path(game), {"version": 1, "revision": 1, "decline": ""})
    assert open_recounts() == [game]


def test_a_fix_on_the_scoresheet_withdraws_the_recount(game, client, director, settle):
    client.post(paper_path(game), MISADDED)
    fix_move(actor=director, game=game, seen_version=1, number=9, entry=TypedMove("C4 MEDICNT"))
    settle(reason="Recount")
    assert open_recounts() == []
    assert game.results.count() == 1


@pytest.fixture
def rejected(event, press, director):
    """A tournament game whose sheet sent totals, in place of which the director entered others."""
    open_ = event(2)
    open_.open(1)
    game = open_.pairings(1)[0].game
    press(game, move="8D JACKETS")
    press(game, "resign", seat=1, answer="yes")
    press(game, "finish")
    game.refresh_from_db()
    record_result(
        actor=director, game=game, outcome=Outcome.by_score([300, 400]), seen_revision=game.revision, reason="No"
    )
    if game.claims.filter(is_open=True).exists():
        game.refresh_from_db()
        settle_claims(actor=director, game=game, accepted=None, seen_revision=game.revision)
    return game


def test_a_sheet_whose_totals_were_rejected_gives_no_bingo(rejected):
    assert not Highlights.objects.exists()


def test_undoing_the_end_of_a_rejected_sheet_does_not_bring_its_bingo_back(rejected, press):
    press(rejected, "undo", answer="yes")
    assert rejected.events.count() == 1
    assert not Highlights.objects.exists()


def test_a_rejected_sheet_counts_if_its_totals_become_the_result(rejected, director, press, browse_as):
    press(rejected, "finish", by=browse_as(director), path=f"/admin/games/{rejected.pk}/", reason="It was right")
    assert list(Highlights.objects.values_list("bingos", "best_word")) == [(1, "JACKETS")]


def test_the_clubs_home_page_lists_a_recount_until_it_is_settled(game, club, client, director, browse_as, settle):
    client.post(paper_path(game), MISADDED)
    link, home = f"/admin/games/{game.pk}/paper/", f"/admin/clubs/{club.slug}/"
    assert link in browse_as(director).get(home).text
    settle(decline="")
    assert link not in browse_as(director).get(home).text


def test_correcting_a_tournaments_result_to_the_recount_clears_the_misadded_turn(game, paired, client, director):
    client.post(paper_path(paired), MISADDED)
    assert any(entry.announced for entry in entries_of(paired))
    record_result(actor=director, game=paired, outcome=Outcome.by_score([393, 473]), seen_revision=1, reason="Recount")
    assert not any(entry.announced for entry in entries_of(paired))
    assert " 483" not in client.get(paired.get_absolute_url(), {"gcg": ""}).text


def test_several_misadded_turns_give_no_recount(game, client):
    turns = copied(JANE=10, HAZES=10, SYRUP=10)
    vouched = {f"confirmed{line}": f"{word} {score}" for line, (word, score) in enumerate(turns, 1)}
    page = markup(client.post(paper_path(game), as_form(turns) | vouched, follow=True))
    assert game.events.exists()
    assert "there is no recount" in page
    assert "probably misadded" not in page
    assert open_recounts() == []


def written_scores(game):
    return [entry.announced for entry in entries_of(game) if entry.announced]


def undo_latest(director, action):
    undo_entry(actor=director, entry=AuditEntry.objects.filter(action=action).latest("pk"))


@pytest.mark.parametrize("action", ["result.recorded", "game.recounted"])
def test_undoing_an_accepted_recount_puts_the_written_score_back(game, client, settle, director, action):
    client.post(paper_path(game), MISADDED)
    settle(reason="Recount")
    undo_latest(director, action)
    assert written_scores(game) == [56]


def test_the_written_score_comes_back_to_a_sheet_that_has_since_been_given_racks(
    game, client, settle, director, reopened
):
    client.post(paper_path(game), MISADDED)
    settle(reason="Recount")
    client.post(paper_path(game), reopened() | {"rack1": "FIDWLOE"})
    undo_latest(director, "result.recorded")
    assert (written_scores(game), entries_of(game)[0].rack) == ([56], "FIDWLOE")


def test_undoing_a_tournaments_correction_puts_the_written_score_back(game, paired, client, director):
    client.post(paper_path(paired), MISADDED)
    record_result(actor=director, game=paired, outcome=Outcome.by_score([393, 473]), seen_revision=1, reason="Recount")
    undo_latest(director, "result.recorded")
    assert written_scores(paired) == [56]


def test_a_recount_is_not_undone_onto_other_moves(game, client, director):
    client.post(paper_path(game), MISADDED)
    accept_recount(actor=director, game=game, seen_version=1)
    client.post(paper_path(game), {"word1": "pass", "version": 2})
    with pytest.raises(Conflict, match="changed again"):
        undo_latest(director, "game.recounted")


def test_a_sheet_with_a_misadded_score_is_not_said_to_add_up(game, client, director):
    record_result(actor=director, game=game, outcome=Outcome.by_score([393, 473]), seen_revision=1, reason="Seen")
    page = markup(client.get(paper_path(game), MISADDED))
    assert "probably misadded" in page
    assert "The result needs no correction" in page
    assert "adds up" not in page


def test_a_skipped_turn_is_named_and_no_other_is_marked(game, client):
    page = client.get(paper_path(game), as_form([turn for turn in TURNS if turn[0] != "JANE"]))
    assert "A turn may be missing: the scores typed are 56 short of the result" in markup(page)
    assert not page.context["wrong"]


def test_a_sheet_that_stops_short_calls_no_score_probably_misadded(game, client):
    page = markup(client.get(paper_path(game), {"word1": "JACKS", "score1": 53, "confirmed1": "JACKS 53"}))
    assert "It may be misadded, or a turn may be missing." in page
    assert "probably misadded" not in page


def test_with_no_word_list_nobody_is_said_to_have_misadded(game_of, client, director):
    game = game_of()
    record_result(actor=director, game=game, outcome=Outcome.by_score([393, 483]), seen_revision=0)
    page = markup(client.post(paper_path(game), MISADDED | {"confirmed10": "JANE 56"}, follow=True))
    assert "JANE has 56 on the sheet and 46 on this board." in page
    assert "cannot tell whether a word was miscopied or a score misadded" in page
    assert "probably misadded" not in page
    assert "JANE by" not in page
