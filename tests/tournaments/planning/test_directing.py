"""The plan, limits, tables and chances, through the services, the pages and the API."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from clubs import audit
from clubs.audit.undo import undo_entry
from clubs.services.players import add_players
from jobs.polling import run_queued
from tests.harness.pages import markup
from tournaments.models import Entrant, Prize, Tournament
from tournaments.planning.queries.pairing_input import is_out_of_date, prizes_of, stored_input
from tournaments.planning.queries.plans import chances, review
from tournaments.planning.reasons import why
from tournaments.planning.services.drafts import pair_lagged, relax_limits, request_pairing, swap_players
from tournaments.planning.services.pair_rules import add_pair_rule, pair_by_hand, remove_pair_rule
from tournaments.planning.services.plan import add_round, change_pairing_rules, change_round, drop_round
from tournaments.repairs.attendance import withdraw
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.setup.services.entrants import Entry, enter_players
from web.refusals import BadInput, Conflict, NotAllowed

pytestmark = pytest.mark.once


def methods(open_):
    return "".join(round_.method[0] for round_ in open_.division.rounds.all())


def last_entry(open_):
    return open_.club.log.filter(subject=open_.tournament.subject).latest("pk")


def undo_last(open_):
    undo_entry(actor=open_.director, entry=last_entry(open_))


def change(open_, name, **values):
    Entrant.objects.filter(pk=open_.entrant(name).pk).update(**values)


def arrive(open_, name):
    [player] = add_players(actor=open_.director, club=open_.club, names=[name])
    enter_players(actor=open_.director, division=open_.division, entries=[Entry(player)])


def test_the_proposed_plan_follows_the_field_and_takes_a_latecomer(event):
    open_ = event(7, rounds=6, pairing="proposed")
    assert methods(open_) == "rrrrrk"
    arrive(open_, "H")
    open_.play(1)
    assert methods(open_) == "fffscc"
    withdraw(**open_.by, entrant=open_.entrant("D"))
    arrive(open_, "Z")
    open_.play(2)
    assert open_.games(2) == ["AE", "BF", "CG", "HZ"]
    open_.play(3, 4, 5, 6)
    assert open_.records()["A"][0] == 6


def test_a_round_is_added_during_play_and_can_be_dropped_and_undone(event):
    open_ = event(8, rounds=6)
    open_.play(1)
    open_.open(2)
    games = open_.games(1), open_.games(2)
    add_round(actor=open_.director, division=open_.division, method="koth")
    assert (methods(open_), open_.games(1), open_.games(2)) == ("ssssssk", *games)
    assert not is_out_of_date(open_.round(2))
    added = last_entry(open_)
    drop_round(actor=open_.director, division=open_.division)
    assert methods(open_) == "ssssss"
    undo_last(open_)
    assert methods(open_) == "ssssssk"
    undo_entry(actor=open_.director, entry=added)
    assert methods(open_) == "ssssss"


def test_a_change_of_method_is_logged_with_both_values_and_undone(event, helper):
    open_ = event(4, rounds=4)
    change_round(actor=open_.director, round_=open_.round(4), method="manual")
    entry = last_entry(open_)
    assert (entry.actor, entry.before, entry.after) == (open_.director, {"method": "swiss"}, {"method": "manual"})
    assert audit.sentence(entry) == "Round 4 of division A was changed. Method: from Swiss to Manual."
    change_round(actor=open_.director, round_=open_.round(4), method="koth")
    with pytest.raises(Conflict, match="changed since"):
        undo_entry(actor=open_.director, entry=entry)
    undo_last(open_)
    undo_entry(actor=open_.director, entry=entry)
    assert methods(open_) == "ssss"
    with pytest.raises(BadInput):
        change_round(actor=open_.director, round_=open_.round(4), method="chess")
    with pytest.raises(NotAllowed):
        change_round(actor=helper, round_=open_.round(4), lag=1)
    open_.open(1)
    with pytest.raises(Conflict, match="published already"):
        change_round(actor=open_.director, round_=open_.round(1), lag=1)


def test_two_fixed_players_meet_at_the_better_ones_table(event):
    open_ = event(8, pairing="koth")
    change(open_, "A", fixed_table=1)
    change(open_, "B", fixed_table=2)
    change(open_, "H", fixed_table=9)
    Tournament.objects.update(tables_out_of_use=[4])

    def tables():
        return {"".join(sorted(f"{pairing.first}{pairing.second}")): pairing.table for pairing in open_.pairings(1)}

    open_.pair(1)
    assert tables() == {"AB": 1, "CD": 3, "EF": 5, "GH": 9}
    draft = open_.round(1)
    swap_players(
        actor=open_.director,
        round_=draft,
        one=open_.entrant("B"),
        other=open_.entrant("C"),
        seen_revision=draft.revision,
    )
    assert tables() == {"AC": 1, "BD": 2, "EF": 3, "GH": 9}


def test_a_missed_round_can_count_as_a_tie_for_pairing_only(event):
    open_ = event(4)
    open_.play(1)
    arrive(open_, "Z")
    change(open_, "Z", ties_for_pairing=1)
    open_.pair(2)
    middle = stored_input(open_.round(2)).field[2]
    assert (middle.id, middle.half_wins) == (open_.entrant("Z").pk, 1)
    assert open_.records()["Z"] == (0, 0)


def test_rounds_not_played_win_nothing_in_pairing_or_chances(event):
    open_ = event(6, rounds=12, pairing="koth")
    open_.play(1, 2, 3, 4)
    wins = open_.records()["E"][0]
    withdraw(**open_.by, entrant=open_.entrant("E"))
    open_.play(*range(5, 12))
    change(open_, "E", is_withdrawn=False)
    change_pairing_rules(actor=open_.director, division=open_.division, chances_for="private")
    change_round(actor=open_.director, round_=open_.round(12), method="contender")
    open_.pair(12)
    [returned] = [player for player in stored_input(open_.round(12)).field if player.id == open_.entrant("E").pk]
    assert returned.half_wins / 2 == open_.records()["E"][0] == wins == 2
    open_.division.refresh_from_db()
    assert [(str(entrant), row) for entrant, row in chances(open_.division, as_director=True).rows] == [("A", [1])]
    assert "A is Gibsonized: sure of place 1." in review(open_.round(12)).notices


def test_one_slow_game_need_not_block_the_next_round(event, browse_as):
    open_ = event(8, rounds=5)
    open_.play(1)
    open_.open(2)
    with pytest.raises(Conflict, match="Results are missing"):
        open_.pair(3)
    control, page = reverse("admin:control", args=[open_.tournament.pk]), browse_as(open_.director)
    assert "Draft round 3 from the standings after round 1" in page.get(control).text
    pair_lagged(actor=open_.director, round_=open_.round(3))
    run_queued()
    assert not set(open_.games(3)) & {*open_.games(1), *open_.games(2)}
    one, other = open_.games(2)[0]
    open_.report(2, **{one: 300, other: 500})
    assert "Publish round 3 now" in page.get(control).text
    publish_rounds(**open_.by, rounds=open_.rounds(3))
    assert (open_.round(3).lag, open_.round(3).state) == (1, "published")


def test_a_limit_is_never_relaxed_without_the_directors_word(event):
    open_ = event(2)
    open_.play(1)
    change_round(actor=open_.director, round_=open_.round(2), repeat_limit=0)
    for _ in range(2):  # Allowing one draft does not allow the next.
        open_.pair(2)
        with pytest.raises(Conflict, match=r"meet again \(earlier meetings: 1; allowed: 0\)"):
            publish_rounds(**open_.by, rounds=open_.rounds(2))
        relax_limits(actor=open_.director, round_=open_.round(2))
    publish_rounds(**open_.by, rounds=open_.rounds(2))
    assert open_.round(2).is_published


def test_rules_about_players_are_kept_explained_and_undone(event):
    open_ = event(4)
    by, (a, b, c, _d) = {"actor": open_.director, "division": open_.division}, map(open_.entrant, "ABCD")
    open_.pair(1)
    rule = add_pair_rule(**by, kind="forbidden", one=a, other=c)
    assert is_out_of_date(open_.round(1))
    open_.pair(1)
    assert "AC" not in open_.games(1)
    assert "Places 1 and 3 are kept apart." in why(open_.pairings(1)[0])
    remove_pair_rule(actor=open_.director, rule=rule)
    undo_last(open_)
    assert not is_out_of_date(open_.round(1))
    add_pair_rule(**by, kind="forced", one=a, other=b, round=2)
    with pytest.raises(BadInput, match="B would be placed twice"):
        add_pair_rule(**by, kind="forced", one=b, other=c, round=2)
    undo_last(open_)
    assert open_.division.pair_rules.count() == 1


def test_a_bracket_runs_to_its_final_despite_a_withdrawal(event):
    open_ = event(6, rounds=4, pairing="elimination")
    open_.play(1)
    withdraw(**open_.by, entrant=open_.entrant("B"))
    open_.play(2, 3)
    assert [open_.games(number) for number in (1, 2, 3)] == [["CF", "DE"], ["AD"], ["AC"]]
    job = request_pairing(**open_.by, rounds=open_.rounds(4))
    run_queued()
    job.refresh_from_db()
    assert "The final has been decided" in job.error


def test_prizes_of_equal_value_make_one_band(event):
    division = event(4).division
    assert prizes_of(division) == ((1,), ())
    for place, value in enumerate([100, 100, 50, 0, 0], 1):
        Prize.objects.create(division=division, kind="place", place=place, value=value)
    Prize.objects.create(division=division, kind="class", high=1400)
    assert prizes_of(division) == ((2, 3, 4, 5), ((0, 1400, 1),))


def test_chances_follow_the_rounds_and_stay_private_until_shown(event, browse_as, api_as, client):
    open_ = event(6, rounds=4)
    api, route = api_as(open_.director), f"/api/v1/divisions/{open_.division.pk}/"
    assert api.post(f"{route}chances/").status_code == 409
    api.patch(f"{route}plan/", {"chances_for": "private"})
    open_.play(1)
    run_queued()
    told = api.get(f"{route}chances/").json()
    assert (told["after_round"], sum(player["chances"][0] for player in told["players"])) == (1, pytest.approx(1))
    standings = reverse("tournaments:standings", args=[open_.tournament.pk])
    assert "Who can still win" in browse_as(open_.director).get(standings).text
    assert "Who can still win" not in client.get(standings).text
    assert client.get(f"{route}chances/").status_code == client.get(f"{route}plan/").status_code == 404
    api.patch(f"{route}plan/", {"chances_for": "public"})
    assert "Who can still win" in client.get(standings).text


def test_the_plan_in_the_api(event, api_as, helper):
    open_ = event(4)
    api, route = api_as(open_.director), f"/api/v1/divisions/{open_.division.pk}/"
    a, b, c, d = (str(open_.entrant(name).player_id) for name in "ABCD")
    assert api.post(f"{route}plan/rounds/", {}).status_code == 201
    assert api.patch(f"{route}plan/rounds/4/", {"method": "factor", "lag": 1}).json()["rounds"][3]["lag"] == 1
    assert api.patch(f"{route}plan/rounds/4/", {"lag": 99}).status_code == 400
    assert api_as(helper).delete(f"{route}plan/rounds/4/").status_code == 403
    assert api.delete(f"{route}plan/rounds/3/").status_code == 409
    assert len(api.delete(f"{route}plan/rounds/4/").json()["rounds"]) == 3
    rule = api.post(f"{route}pair-rules/", {"rule": "forbidden", "players": [b, c]}).json()["id"]
    assert api.get(f"{route}plan/").json()["pair_rules"] == [
        {"id": rule, "rule": "forbidden", "players": [b, c], "round": None}
    ]
    assert api.post(f"{route}rounds/1/pair-by-hand/", {"pairs": [[a, d], [a]]}).status_code == 400
    assert api.post(f"{route}rounds/1/pair-by-hand/", {"pairs": [[a, d]]}).status_code == 202
    run_queued()
    told = api.get(f"{route}rounds/1/review/").json()
    assert (told["tables"][0]["why"], len(told["unmet"])) == ("The director chose this.", 1)
    assert api.post(f"{route}rounds/1/publish/").json()["code"] == "limit_unmet"
    assert api.post(f"{route}rounds/1/relax/").json()["relaxed"]
    assert api.delete(f"/api/v1/pair-rules/{rule}/").status_code == 204
    assert api.post(f"{route}plan/propose/").json()["rounds"][0]["method"] == "round_robin"


def test_pairing_by_hand_is_undone_until_the_round_is_published(event, director):
    open_ = event(4)
    a, b, d = (open_.entrant(name) for name in "ABD")
    for pair in ((a, b), (a, d)):
        pair_by_hand(actor=director, round_=open_.round(1), pairs=[pair])
    second, first = open_.club.log.filter(action="round.paired_by_hand").order_by("-pk")
    with pytest.raises(Conflict, match="changed since"):
        undo_entry(actor=director, entry=first)
    undo_entry(actor=director, entry=second)
    run_queued()
    assert open_.games(1) == ["AB", "CD"]
    publish_rounds(**open_.by, rounds=open_.rounds(1))
    with pytest.raises(Conflict, match="published already"):
        undo_entry(actor=director, entry=first)


def test_the_plan_pages(event, browse_as, helper):
    open_ = event(8, divisions=2)
    page, plan = browse_as(open_.director), reverse("admin:plan", args=[open_.tournament.pk])
    assert browse_as(helper).get(plan).status_code == 403
    for _ in range(2):  # A double click.
        page.post(plan, {"do": "add", "last": 3, "everywhere": "on"})
    assert (len(open_.rounds(4)), len(open_.rounds(5))) == (2, 0)
    form = page.get(f"{plan}0/rounds/2/").context["form"]
    page.post(
        f"{plan}0/rounds/2/", {**form.initial, "repeat_limit": "", "bracket_size": "", "method": "koth", "through": 3}
    )
    assert methods(open_) == "skks"
    assert "Rounds 2 to 3 · King of the hill" in markup(page.get(plan))
    assert "Line 2 must hold" in page.post(f"{plan}0/rounds/1/by-hand/", {"pairs": "1 2\n3 9"}).text
    page.post(f"{plan}0/rounds/1/by-hand/", {"pairs": "1 v 2"})
    run_queued()
    assert open_.games(1) == ["AB", "CD"]
    assert "was paired by hand" in page.get(reverse("admin:tournament-log", args=[open_.tournament.pk])).text


def test_pairing_and_showing_a_draft_take_no_more_queries_for_more_players(event, browse_as):
    counts = []
    for size in (6, 26):
        open_ = event(size)
        open_.play(1)
        page = browse_as(open_.director)
        with CaptureQueriesContext(connection) as queries:
            open_.pair(2)
            assert "level on wins (1)" in page.get(reverse("admin:control", args=[open_.tournament.pk])).text
            page.get(reverse("admin:plan", args=[open_.tournament.pk]))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_published_round_can_be_changed_until_it_starts(event, api_as):
    open_ = event(4)
    open_.pair(1)
    publish_rounds(**open_.by, rounds=open_.rounds(1))
    api, route = api_as(open_.director), f"/api/v1/divisions/{open_.division.pk}/plan/rounds/1/"
    assert api.patch(route, {"method": "koth"}).status_code == 200
    run_queued()
    assert (open_.round(1).state, open_.games(1)) == ("draft", ["AB", "CD"])
    publish_rounds(**open_.by, rounds=open_.rounds(1), and_start=True)
    assert api.patch(route, {"method": "swiss"}).json()["code"] == "round_begun"
