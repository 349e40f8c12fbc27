"""Divisions of their own, play-offs, and schools."""

import random
from collections import Counter

import pytest
from django.urls import reverse

from clubs.audit.undo import undo_entry
from clubs.services.players import choose_privacy
from games.services.results import Outcome, record_result
from jobs.polling import run_queued
from ratings.models import Period
from ratings.services.pools import create_pool
from tests.harness.forms import forms_on
from tests.tournaments.entries.conftest import number_of
from tournaments.entries.queries.review import reviews_of
from tournaments.entries.queries.statuses import statuses_of
from tournaments.models import Forecast
from tournaments.planning.services.plan import change_pairing_rules, change_round
from tournaments.rounds.services.finishing import reopen_tournament
from tournaments.setup.services.teams import assign_entrants, list_teams
from web.refusals import Conflict


def test_rating_limits_allow_playing_up_but_not_down(open_, send, enter):
    send("division", name="Open", lowest_rating=1500, play_up=100)
    lower = send("add-division", name="Novice", highest_rating=1499)["division"]
    enter("Cleo", rating=1400, division=open_.division.pk)
    assert enter("Dev", 400, rating=1399, division=open_.division.pk)["code"] == "outside_limits"
    assert enter("Elif", 400, rating=1500, division=lower)["code"] == "outside_limits"


def test_a_split_goes_by_the_limits(open_, send):
    send("division", lowest_rating=2100)
    send("add-division", name="Rest")
    send("split")
    assert [open_.entrant(name).division.name for name in "AB"] == ["A", "Rest"]


def test_a_removed_divisions_players_move_and_its_past_cannot_be_undone(open_, send, director, club):
    second = send("add-division", name="Second", rounds=5)["division"]
    moved = send("entry", entrant=open_.entrant("A").pk, division=second)["entry"]
    assert send("remove-division", 400, division=open_.division.pk)["code"] == "players_left"
    send("remove-division", division=open_.division.pk, move_to=second)
    left = open_.tournament.divisions.get()
    assert (left.position, left.entrants.count(), left.rounds.count()) == (0, 2, 5)
    with pytest.raises(Conflict, match="removed since"):
        undo_entry(actor=director, entry=club.log.get(pk=moved))


def test_entries_that_asked_for_a_removed_division_move_with_its_players(open_, send, enter):
    second = send("add-division", name="Second")["division"]
    send("add-division", name="Third")
    enter("Cleo", division=open_.division.pk)
    send("remove-division", division=open_.division.pk, move_to=second)
    assert open_.tournament.sign_ups.get().division.name == "Second"


def test_a_page_left_open_changes_only_what_was_changed_on_it(open_, send, browse_as, director):
    browser = browse_as(director)
    path = reverse("admin:dialog", args=[open_.tournament.pk, "division"])
    [form] = [form for form in forms_on(browser.get(path, {"division": open_.division.pk})) if "rounds" in form.values]
    send("division", rounds=5, lowest_rating=1500, rules="russian")
    browser.post(form.action, form.values | {"name": "Open"})
    division = open_.tournament.divisions.get()
    assert (division.name, division.rounds.count(), division.lowest_rating) == ("Open", 5, 1500)
    assert division.rules.data["preset"] == "russian"


def test_a_division_has_its_own_rules_rounds_and_pool(event, director, club, api_as, client):
    both = event(4, divisions=2, rounds=1)
    pool, lower = create_pool(actor=director, club=club, name="Russian"), both.tournament.divisions.last()

    def change(**body):
        answer = api_as(director).post(
            f"/api/v1/tournaments/{both.tournament.pk}/division/", {"division": lower.pk, **body}
        )
        assert answer.status_code == 200, answer.json()

    def rated():
        return sorted(
            (period.pool == pool, period.games.count()) for period in Period.objects.filter(is_withdrawn=False)
        )

    change(rules="russian", pool=pool.pk, rounds=2)
    both.play(1, 2)
    both.finish()
    assert [pairing.game.rules.data["preset"] for pairing in both.pairings(1)] == ["classic", "russian"]
    assert rated() == [(False, 1), (True, 2)]
    shown = client.get(f"{both.tournament.get_absolute_url()}standings/").context
    rows = [row for division in shown["divisions"] for row in division.rows]
    assert [row.entrant.player_id in shown["changes"] for row in rows] == [True] * 4
    reopen_tournament(**both.by, reason="Wrong pool")
    change(pool=None)
    both.finish()
    assert rated() == [(False, 3)]


class Tally:
    """Wins and spread, kept by the test from the scores that it makes up."""

    def __init__(self, event, seed):
        self.event, self.dice, self.wins, self.spread = event, random.Random(seed), Counter(), Counter()

    def play(self, number):
        """Return the winner of each pair."""
        self.event.open(number)
        winners = {}
        for pairing in self.event.pairings(number):
            names, scores = [str(pairing.first), str(pairing.second)], self.dice.sample(range(250, 550), 2)
            record_result(
                actor=self.event.director, game=pairing.game, outcome=Outcome.by_score(scores), seen_revision=0
            )
            winner = winners[frozenset(names)] = names[scores.index(max(scores))]
            self.wins[winner] += 1
            self.spread.update({names[0]: scores[0] - scores[1], names[1]: scores[1] - scores[0]})
        return winners

    def give_bye(self, names):
        for name in names:
            self.wins[name] += 1
            self.spread[name] += 50

    def in_order(self, names):
        return sorted(names, key=lambda name: (-self.wins[name], -self.spread[name], name))


def with_play_off(event, size, swiss, games):
    made = event(size, rounds=swiss + len(games))
    for number, length in enumerate(games, swiss + 1):
        cut = {"bracket_size": 4, "third_place": True} if number == swiss + 1 else {}
        change_round(actor=made.director, round_=made.round(number), method="elimination", match_games=length, **cut)
    return made


@pytest.mark.parametrize("seed", range(3))
def test_a_swiss_with_a_top_four_play_off_gives_the_places_of_a_tally(event, client, seed):
    made, everyone = with_play_off(event, 9, 3, [1, 3, 3, 3]), set("ABCDEFGHI")
    tally = Tally(made, seed)
    for number in (1, 2, 3):
        tally.give_bye(everyone.difference(*tally.play(number)))
    first, second, third, fourth, *rest = tally.in_order(everyone)
    rounds = [tally.play(number) for number in (4, 5, 6, 7)]
    for winners in rounds:
        [resting] = set(rest).difference(*winners)
        tally.give_bye([resting])
    finalists = frozenset(rounds[0][frozenset(pair)] for pair in ((first, fourth), (second, third)))
    beaten = frozenset((first, second, third, fourth)) - finalists
    [(champion, games_won), *_loser] = Counter(won[finalists] for won in rounds if finalists in won).most_common()
    [bronze] = [won[beaten] for won in rounds if beaten in won]
    made.finish()
    rows = client.get(f"/api/v1/divisions/{made.division.pk}/standings/").json()["results"]
    places = [champion, *(finalists - {champion}), bronze, *(beaten - {bronze}), *tally.in_order(rest)]
    assert games_won == 2
    assert [(row["name"], row["wins"], row["spread"]) for row in rows] == [
        (name, tally.wins[name], tally.spread[name]) for name in places
    ]


def test_a_semi_final_corrected_after_the_final_moves_nobody(event):
    made = with_play_off(event, 6, 0, [1, 1])
    made.play(1, 2)
    assert made.games(2) == ["AB", "CD", "EF"]
    made.report(1, A=300, D=400, reason="Swapped")
    assert list(made.records()) == list("ABCDEF")


def test_nobody_below_the_cut_has_a_chance_of_first_place(event, director):
    made = with_play_off(event, 6, 0, [1, 1])
    change_pairing_rules(actor=director, division=made.division, chances_for="public")
    run_queued()
    assert {row[0] for row in Forecast.objects.get().counts} == {made.entrant(name).pk for name in "ABCD"}


def test_four_schools_in_two_divisions_give_the_totals_of_a_tally(event, client):
    made, letters = event(16, divisions=2), "ABCDEFGHIJKLMNOP"
    schools = {school: letters[at::4] for at, school in enumerate(["Ash", "Birch", "Cedar", "Damson"])}
    list_teams(**made.by, teams="\n".join(schools), categories="Under 12")
    for school, pupils in schools.items():
        category = "Under 12" if school == "Ash" else None
        assign_entrants(**made.by, entrants=[made.entrant(name).pk for name in pupils], team=school, category=category)
    tally = Tally(made, 4)
    for number in (1, 2, 3):
        tally.play(number)
    for school, pupils in schools.items():
        for counter in (tally.wins, tally.spread):
            counter[school] = sum(counter[name] for name in pupils)
    totals = client.get(f"/api/v1/tournaments/{made.tournament.pk}/totals/").json()
    assert totals["teams"] == [
        {"rank": rank, "name": school, "wins": tally.wins[school], "spread": tally.spread[school]}
        for rank, school in enumerate(tally.in_order(schools), 1)
    ]
    assert [(row["name"], row["wins"]) for row in totals["categories"]] == [("Under 12", tally.wins["Ash"])]
    assert "Totals for the whole event" in client.get(f"{made.tournament.get_absolute_url()}standings/").text


def test_a_junior_event_shortens_names_unless_one_was_chosen(event, director, club):
    players = "Ada Quill\nBen Marrow"
    ada = event(players=players, is_junior=True).entrant("Ada Q.").player
    choose_privacy(actor=director, club=club, player=ada, privacy="full")
    assert sorted(map(str, event(players=players, is_junior=True).division.entrants.all())) == ["Ada Quill", "Ben M."]


@pytest.mark.parametrize(("address", "division"), [("cleo@example.org", "Open"), ("other@example.org", "Novice")])
def test_the_review_proposes_the_division_that_accepting_gives(open_, send, enter, member, address, division):
    send("division", name="Open", lowest_rating=1500)
    send("add-division", name="Novice", highest_rating=1499)
    cleo = member("Cleo Tansy", email="cleo@example.org")
    entry = enter("Cleo Tansy", email=address, rating=1700)
    [review] = reviews_of(open_.tournament, statuses_of(open_.tournament))
    send("sign-ups/answers", accept=[{"id": number_of(entry), "player": cleo.pk}])
    assert (review.division.name, open_.entrant("Cleo Tansy").division.name) == (division, division)
