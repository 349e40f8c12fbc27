"""A preview names all that follows from a change, and a dialog never guesses its round."""

import pytest
from django.urls import reverse

from clubs import audit
from games.services.claims import settle_claims, submit_claim
from games.services.results import Outcome
from tournaments.previews.effects import preview
from tournaments.repairs.attendance import add_latecomers, withdraw
from tournaments.repairs.scores import record_provisional
from tournaments.repairs.seating import move_bye, pair_two
from tournaments.rounds.queries.attention import stranded
from tournaments.rounds.queries.floor import Floor
from tournaments.rounds.services.clock import pause_clock, resume_clock
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.check_in import add_walk_ins

pytestmark = pytest.mark.once


def follows(open_, service, **values):
    """What the preview says after the log's own sentences."""
    told = preview(open_.tournament, lambda: service(**open_.by, **values)).told
    return [sentence for sentence in told if sentence.startswith("Round") and sentence.split()[1].endswith(":")]


def post(api_as, open_, slug, **body):
    return api_as(open_.director).post(f"/api/v1/tournaments/{open_.tournament.pk}/{slug}/", body)


def published_ahead(event, size=4):
    open_ = event(size, pairing="random")
    open_.open(1)
    open_.pair(2)
    publish_rounds(**open_.by, rounds=open_.rounds(2))
    return open_


def test_a_latecomers_bye_is_named(event):
    open_ = event(4)
    open_.open(1)
    assert follows(open_, add_latecomers, division=open_.division, players="Z", play_now=True) == [
        "Round 1: Z has a bye, which counts as a win and +50."
    ]


def test_a_bye_that_is_taken_away_is_named(event):
    open_ = event(3)
    open_.open(1)
    assert follows(open_, add_latecomers, division=open_.division, players="Z", play_now=True) == [
        "Round 1: for C, this no longer counts: bye."
    ]


def test_a_bye_holder_who_withdraws_is_said_to_keep_the_win(event):
    open_ = event(3)
    open_.open(1)
    assert follows(open_, withdraw, entrant=open_.entrant("C")) == [
        "Round 1: C keeps the win and +50, although they played no game."
    ]


def test_each_repeat_is_named(event):
    open_ = event(4)
    open_.play(1)
    open_.open(2)
    assert follows(open_, pair_two, one=open_.entrant("A"), other=open_.entrant("C"), number=2) == [
        "Round 2: A v C is a repeat of round 1.",
        "Round 2: B v D is a repeat of round 1.",
    ]


def test_scores_that_would_be_set_aside_are_named(event):
    open_ = event(2)
    open_.open(1)
    submit_claim(game=open_.pairings(1)[0].game, seat=0, outcome=Outcome.by_score([400, 300]))
    assert follows(open_, withdraw, entrant=open_.entrant("A"))[2:] == [
        "Round 1: the game at table 1 has moves or scores sent in, which will not count."
    ]


def test_an_effect_that_has_changed_is_shown_again(event, browse_as):
    open_ = event(5)
    open_.open(1)
    browser, url = browse_as(open_.director), reverse("admin:dialog", args=[open_.tournament.pk, "withdraw"])
    form = {"entrant": open_.entrant("A").pk, "missed_as": "did_not_play"}
    seen = browser.post(url, form).context["previewed"]
    move_bye(**open_.by, entrant=open_.entrant("A"), number=1)
    assert "A keeps the win" in browser.post(url, {**form, "previewed": seen}).text
    assert not open_.entrant("A").is_withdrawn


def test_a_walk_in_is_offered_the_player_with_the_bye(event, browse_as):
    open_ = event(3)
    open_.open(1)
    url = reverse("admin:dialog", args=[open_.tournament.pk, "walk-ins"])
    page = browse_as(open_.director).post(url, {"players": "Z", "division": open_.division.pk}, follow=True)
    assert "Round 1: Z and C are both without a game." in page.text
    [(one, other)] = stranded(Floor(open_.tournament))
    pair_two(**open_.by, one=one.entrant, other=other.entrant, number=one.round.number)
    assert (open_.games(1), open_.records()["C"], stranded(Floor(open_.tournament))) == (["AB", "CZ"], (0, 0), [])


def test_a_lone_walk_in_is_offered_nobody(event):
    open_ = event(2)
    open_.open(1)
    add_walk_ins(**open_.by, players="Z", division=open_.division)
    assert stranded(Floor(open_.tournament)) == []


def test_latecomers_join_the_round_being_played_and_not_one_published_ahead(event):
    open_ = published_ahead(event)
    add_latecomers(**open_.by, division=open_.division, players="Y\nZ", play_now=True, missed_as="forfeit")
    assert ("YZ" in open_.games(1), "YZ" in open_.games(2), open_.records()["Z"]) == (True, False, (0, 0))
    assert [one.round.number for one, _other in stranded(Floor(open_.tournament))] == [2]


def test_a_dialog_asks_which_round_when_one_is_published_ahead(event, api_as, browse_as):
    open_ = published_ahead(event)
    page = browse_as(open_.director).get(reverse("admin:dialog", args=[open_.tournament.pk, "no-show"]))
    assert page.context["form"]["number"].value() is None
    answer = post(api_as, open_, "no-show", entrant=open_.entrant("A").pk)
    assert (answer.status_code, "Which round? These all wait for results: 1, 2." in answer.text) == (400, True)


def test_a_dialog_asks_only_about_the_players_of_a_provisional_game(event, api_as):
    open_ = event(4)
    open_.open(1)
    open_.report(1, A=400, C=300)
    record_provisional(**open_.by, entrant=open_.entrant("B"), number=1, score=400, against=380)
    open_.open(2)
    answers = [post(api_as, open_, "penalty", entrant=open_.entrant(name).pk, reason="Late") for name in "AB"]
    assert ([answer.status_code for answer in answers], open_.entrant("A").penalties.get().round) == ([200, 400], 2)


def test_an_open_dispute_stops_the_finish(event, api_as):
    open_ = event(2, rounds=1)
    open_.play(1)
    game = open_.pairings(1)[0].game
    submit_claim(game=game, seat=0, outcome=Outcome.by_score([300, 299]))
    assert post(api_as, open_, "finish").json()["code"] == "disputes_open"
    settle_claims(actor=open_.director, game=game, accepted=None, seen_revision=game.revision)
    assert post(api_as, open_, "finish").status_code == 202


def test_the_log_says_that_a_clock_was_resumed(event, club):
    open_ = event(2)
    open_.open(1)
    for press in (pause_clock, resume_clock):
        press(actor=open_.director, round_=open_.round(1))
    assert audit.sentence(club.log.first()) == "The clock of round 1 was resumed."
