import json
import re
from datetime import date

import pytest
from django.apps import apps
from django.core import serializers

from clubs import audit
from clubs.audit.undo import undo_entry
from clubs.duplicates import likely_duplicates
from clubs.models import Membership, Player
from clubs.privacy.player_data import HOLDINGS
from clubs.privacy.services import erase_person, mentions_of
from clubs.services.members import change_membership, record_dues
from clubs.services.merging import merge_players
from clubs.services.players import add_players, choose_privacy, rename_player
from games.models import Seat
from games.services.imports import begin_import, match_players
from jobs.polling import run_queued
from nights.queries.tonight import not_here
from nights.services.people import add_newcomer, untick
from nights.services.tables import drop_game
from ratings.models import Pool, Rating
from ratings.services.pools import enrol_from_pool, invite_club, use_pool
from ratings.services.unused_players import delete_unused
from tests.clubs.conftest import play_night
from tournaments.entries.services.answering import allow_sign_ups
from tournaments.entries.services.entering import sign_up
from tournaments.repairs.attendance import add_latecomers
from tournaments.reports.prizes import add_prize
from tournaments.setup.services.check_in import leave_out_absent
from tournaments.setup.services.settings import announce
from web.refusals import BadInput, Refusal

ROSTER = "/admin/clubs/lantern/players/"


@pytest.fixture
def by(director, club):
    return {"actor": director, "club": club}


def ratings():
    return set(Rating.objects.values_list("player", "rating", "games"))


def held():
    return {
        name: list(holding.rows.order_by("pk").values()) for name, holding in HOLDINGS.items() if not holding.is_derived
    }


def everything_stored():
    rows = (row for model in apps.get_models() for row in model._base_manager.all())
    return json.dumps(json.loads(serializers.serialize("json", rows)), ensure_ascii=False).lower()


def test_everything_that_points_at_a_player_is_registered():
    relations = Player._meta.get_fields(include_hidden=True)
    pointing = {relation.related_model for relation in relations if relation.auto_created and not relation.concrete}
    assert {model.__name__ for model in pointing - {holding.model for holding in HOLDINGS.values()}} == {
        "Player",
        "NameWord",
    }


def test_details_dues_and_leaving(add, by, browse_as):
    ada, ben, cleo = add("Ada Quill", "Ben Marrow", "Cleo Tansy")
    browser, path = browse_as(by["actor"]), f"{ROSTER}{ada.pk}/"
    details = {"form": "details", "email": "ada@example.org", "phone": "=1+1", "joined_on": "2020-02-01"}
    assert "before they joined" in browser.post(path, {**details, "left_on": "2019-01-01"}).text
    browser.post(path, {**details, "left_on": "2021-01-01"})
    for _twice in range(2):
        browser.post(path, {"form": "dues", "amount": "12.5", "paid_on": "2020-02-01", "until": "2020-12-31"})
    assert ada.dues.count() == 1
    last_line = browser.get(ROSTER, {"download": "csv"}).text.splitlines()[-1]
    assert last_line == "Ada Quill,ada@example.org,'=1+1,,,,2020-02-01,2021-01-01,,,2020-12-31"
    assert not_here(play_night(*by.values(), close=False)) == [ben, cleo]
    assert 'value="2020-02-01"' in browser.get(path, headers={"Accept-Language": "ru"}).text


def test_the_roster_follows_the_readers_alphabet(add, director, browse_as):
    add("Ali Çam", "Ali Cuma")
    for language, is_cam_first in (("en", True), ("tr", False)):
        page = browse_as(director).get(ROSTER, headers={"Accept-Language": language}).text
        assert (page.index("Çam") < page.index("Cuma")) == is_cam_first


def test_likely_duplicates(add, by):
    *_others, jon, john = add(
        "Ada Quill", "Quill, Ada", "Çağrı Işık", "Cagri Isk", "Ben", "Ben Marrow", "Jon Weir", "John Weir"
    )
    play_night(*by.values(), (jon, john))
    found = {(one.player.name, other.player.name) for one, other in likely_duplicates(by["club"])}
    assert found == {("Ada Quill", "Quill, Ada"), ("Çağrı Işık", "Cagri Isk"), ("Ben", "Ben Marrow")}


def test_a_merge_keeps_games_and_links_and_is_undone_exactly(add, by, client, event):
    keep, ben = add("Ada Quill", "Ben Marrow")
    open_ = event(2, rounds=1)
    open_.play(1)
    open_.finish()
    drop = open_.entrant("A").player
    night = play_night(*by.values(), (keep, ben), (drop, ben))
    night.attendance.filter(player=drop).update(fee_paid=3)
    change_membership(**by, player=drop, email="ada@example.org", fixed_table=2)
    record_dues(**by, player=drop, amount=5, paid_on=date(2020, 1, 1), until=date(2021, 1, 1))
    before, rated = held(), ratings()

    entry = merge_players(**by, keep=keep, drop=drop)
    run_queued()
    assert (keep.seats.count(), keep.ratings.get().games, keep.attendance.get().fee_paid) == (3, 3, 3)
    assert (keep.memberships.get().email, keep.dues.count(), drop.ratings.count()) == ("ada@example.org", 1, 0)
    for path in ("/players/{}/", "/api/v1/players/{}/", f"/players/{ben.pk}/against/{{}}/"):
        assert client.get(path.format(drop.pk)).url == path.format(keep.pk)

    entry.refresh_from_db()
    undo_entry(actor=by["actor"], entry=entry)
    run_queued()
    assert (held(), ratings()) == (before, rated)
    assert client.get(drop.get_absolute_url()).status_code == 200


def test_undoing_returns_the_games_played_since_under_the_duplicates_entry(add, by, event):
    [keep], open_ = add("Ada Quill"), event(2)
    drop = open_.entrant("A").player
    entry = merge_players(**by, keep=keep, drop=drop)
    open_.play(1)
    entry.refresh_from_db()
    undo_entry(actor=by["actor"], entry=entry)
    assert (keep.seats.count(), drop.seats.count()) == (0, 1)


def test_two_people_are_not_merged(add, by, event, browse_as):
    ada, ben = add("Ada", "Ben")
    play_night(*by.values(), (ada, ben))
    (open_ := event(4)).open(1)
    before = held()
    pairs = {"played each other": (ada, ben), "same event": [open_.entrant(name).player for name in "AB"]}
    for why, (keep, drop) in pairs.items():
        sent = {"keep": keep.pk, "drop": drop.pk}
        assert why in browse_as(by["actor"]).post("/admin/clubs/lantern/duplicates/", sent).text
    assert held() == before


def test_export_and_erase(add, by, event, browse_as, client):
    open_ = event(3, players="Zelda Quixote\nBen Marrow\nCleo Tansy")
    zelda, ben = (open_.entrant(name).player for name in ("Zelda Quixote", "Ben Marrow"))
    allow_sign_ups(**open_.by, is_open=True)
    sign_up(tournament=open_.tournament, name="zelda quixote", email="secret@example.org")
    open_.play(1, 2, 3)
    open_.finish()
    [twin] = add("Zelda Kixote")
    change_membership(**by, player=twin, email="secret@example.org", access_needs="secret ramp")
    play_night(*by.values(), (twin, ben))
    merged = merge_players(**by, keep=zelda, drop=twin)
    rename_player(**by, player=zelda, name="Zelda Vandal")
    file = (
        "#player1 z Zeldita\n#player2 b Ben Marrow\n#title Zeldita v Ben\n>z: CATERSU 8H CAT +10 10\n#note Zelda slips"
    )
    batch = begin_import(**by, uploads=[("Zelda_Vandal.gcg", file.encode())])
    run_queued()
    match_players(actor=by["actor"], batch=batch, matches={"Zeldita": zelda.pk, "Ben Marrow": ben.pk})
    run_queued()
    browser, path = browse_as(by["actor"]), f"{ROSTER}{zelda.pk}/"
    data = json.loads(browser.post(path + "export/").content)
    assert (data["other_names"], len(data["games"])) == (["Zelda Kixote", "Zelda Quixote"], 4)
    assert data["membership"][0]["access_needs"] == "secret ramp"
    rated, seats = ratings(), list(Seat.objects.order_by("pk").values())

    assert browser.post(path + "erase/").url == ROSTER
    run_queued()
    stored = everything_stored()
    assert [word for word in ("zeld", "ixote", "vandal", "secret", b"zelda".hex()) if word in stored] == []
    assert (ratings(), list(Seat.objects.order_by("pk").values())) == (rated, seats)
    assert zelda.stand_in in client.get(ben.get_absolute_url()).text
    assert browser.get("/admin/clubs/lantern/log/").status_code == 200
    with pytest.raises(Refusal):
        undo_entry(actor=by["actor"], entry=merged)


def test_another_clubs_director_cannot_take_over_a_player(add, by, other_director, harbour, browse_as):
    ada, shy = add("Ada Quill", "Shy Person")
    play_night(*by.values(), (ada, shy))
    choose_privacy(**by, player=shy, privacy="hidden")
    change_membership(**by, player=ada, email="ada@example.org")
    theirs, pool = {"actor": other_director, "club": harbour}, Pool.objects.get()
    own = Player.objects.create(full_name="Own", name="Own")
    Membership.objects.create(club=harbour, player=own, joined_on=harbour.today())
    with pytest.raises(Refusal):
        erase_person(**theirs, player=ada)
    invite_club(actor=by["actor"], pool=pool, slug="harbour")
    use_pool(**theirs, pool=pool)
    enrol_from_pool(**theirs, pool=pool, player=ada)
    for attempt in (
        lambda: enrol_from_pool(**theirs, pool=pool, player=shy),
        lambda: rename_player(**theirs, player=ada, name="Mine"),
        lambda: merge_players(**theirs, keep=own, drop=ada),
        lambda: merge_players(**theirs, keep=ada, drop=own),
        lambda: merge_players(**theirs, keep=own, drop=shy),
    ):
        with pytest.raises(Refusal):
            attempt()
    choose_privacy(**by, player=ada, privacy="hidden")
    with pytest.raises(Refusal):
        choose_privacy(**theirs, player=ada, privacy="full")
    choose_privacy(**by, player=ada, privacy="full")
    browser, path = browse_as(other_director), f"/admin/clubs/harbour/players/{ada.pk}/"
    assert "example.org" not in browser.get(path).text + browser.post(path + "export/").text

    assert not erase_person(**theirs, player=ada)
    assert Player.objects.get(pk=ada.pk).name == "Ada Quill"
    assert ada.memberships.get(club=by["club"]).email == "ada@example.org"
    assert erase_person(**by, player=ada)


def test_a_merge_whose_duplicate_was_deleted_is_not_undone(add, by):
    keep, drop = add("Ada Quill", "Ada Q.")
    entry = merge_players(**by, keep=keep, drop=drop)
    drop.delete()
    with pytest.raises(Refusal, match="cannot be undone"):
        undo_entry(actor=by["actor"], entry=by["club"].log.get(pk=entry.pk))


def told(club):
    return [audit.sentence(entry) for entry in club.log.all()]


@pytest.mark.parametrize("is_entered", [False, True])
def test_erasing_a_one_word_name_spares_other_names_and_titles(by, event, is_entered):
    open_ = event(name="May Open", players="May Chen\nBob Lee" + "\nMay" * is_entered)
    add_prize(**open_.by, kind="place", title="May Cup")
    announce(**open_.by, announcement="Ask May")
    open_.play(1)
    night = play_night(*by.values(), (open_.entrant("May Chen").player, open_.entrant("Bob Lee").player), close=False)
    if is_entered:
        may = open_.entrant("May").player
    else:
        came = add_newcomer(actor=by["actor"], night=night, name="May", answer="new")
        may = came.player
        untick(actor=by["actor"], attendance=came)  # Now only the log's words tie her to the night.
    before = told(by["club"])

    erase_person(**by, player=may)
    open_.tournament.refresh_from_db()
    assert (open_.tournament.name, open_.division.prizes.get().title) == ("May Open", "May Cup")
    assert open_.tournament.announcement == (f"Ask {may.stand_in}" if is_entered else "Ask May")
    expected = [re.sub(r"May(?! (Chen|Open|Cup))", may.stand_in, text) for text in before]
    assert told(by["club"])[1:] == expected != before


def test_a_full_name_goes_from_ticked_titles_but_not_from_a_longer_name(add, by, event):
    open_, [ann] = event(name="Ann Lee Cup", players="Mary Ann Lee\nBob Dunn"), add("Ann Lee")
    erase_person(**by, player=ann, ticked=[mention.key for mention in mentions_of(**by, player=ann)])
    assert by["club"].tournaments.get().name == f"{ann.stand_in} Cup"
    assert f"Entered in division {open_.division}: Mary Ann Lee, Bob Dunn." in told(by["club"])


def test_a_game_that_was_called_off_does_not_stop_a_merge(add, by, event):
    open_ = event(3)
    open_.open(1)
    [tansy] = add("C Tansy")
    late = {"players": "", "member": tansy, "missed_as": "did_not_play", "play_now": True, "as_ties": False}
    add_latecomers(**open_.by, division=open_.division, **late)
    keep, drop = open_.entrant("C").player, open_.entrant("C Tansy").player
    assert "CC Tansy" in open_.games(1)
    undo_entry(actor=by["actor"], entry=by["club"].log.get(action="repair.latecomers"))
    night = play_night(*by.values(), (keep, drop), close=False)
    drop_game(actor=by["actor"], night=night, game=night.games.get().game)
    assert [(one.player, other.player) for one, other in likely_duplicates(by["club"])] == [(keep, drop)]
    before = held()

    entry = merge_players(**by, keep=keep, drop=drop)
    assert Player.objects.get(pk=drop.pk).merged_into == keep
    undo_entry(actor=by["actor"], entry=by["club"].log.get(pk=entry.pk))
    assert held() == before


@pytest.fixture
def left_out(by, event):
    """The event, the two who were absent, and a call that undoes leaving them out."""
    open_ = event(4)
    absent = [open_.entrant(name).player for name in "CD"]
    open_.division.entrants.exclude(player__in=absent).update(is_checked_in=True)
    leave_out_absent(**open_.by)
    return open_, absent, lambda: undo_entry(actor=by["actor"], entry=by["club"].log.get(action="repair.left_out"))


def test_an_undo_enters_whoever_a_player_was_merged_into(add, by, left_out):
    (open_, (drop, _other), undo), [keep] = left_out, add("Cleo")
    merge_players(**by, keep=keep, drop=drop)
    undo()
    assert sorted(map(str, open_.division.entrants.all())) == ["A", "B", "Cleo", "D"]


@pytest.mark.parametrize("why", ["erased since", "D is entered already"])
def test_an_undo_enters_nobody_who_is_erased_and_nobody_twice(by, left_out, why):
    open_, (one, other), undo = left_out
    if why == "erased since":
        erase_person(**by, player=one)
    else:
        merge_players(**by, keep=other, drop=one)
    with pytest.raises(Refusal, match=why):
        undo()
    assert open_.division.entrants.count() == 2


@pytest.mark.parametrize(("given", "kept"), [({}, None), ({"joined_on": date(2019, 4, 3)}, date(2019, 4, 3))])
def test_a_merge_takes_no_day_of_adding_for_the_day_of_joining(add, by, given, kept):
    keep, drop = add("Katherine Wren", "Kate Wren")
    keep.memberships.update(joined_on=None)
    drop.memberships.update(**given)
    merge_players(**by, keep=keep, drop=drop)
    assert keep.memberships.get().joined_on == kept


def test_a_player_who_has_been_deleted_since_is_no_member(director, club):
    [player] = add_players(actor=director, club=club, names=["Ada Quill"])
    delete_unused(club, {player.pk})
    with pytest.raises(BadInput, match="not a member"):
        rename_player(actor=director, club=club, player=player, name="Ada Wren")
