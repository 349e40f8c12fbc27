"""Who an entry is taken for, by a director or by itself."""

import csv

import pytest

from clubs.audit.undo import undo_entry
from clubs.duplicates import likely_duplicates
from clubs.services.members import change_membership
from clubs.services.merging import merge_players
from jobs.polling import run_queued
from ratings.services.seeds import add_seeded_player
from tests.tournaments.entries.conftest import number_of, route
from tournaments.entries.queries.review import reviews_of
from tournaments.entries.queries.statuses import statuses_of
from tournaments.entries.services.entering import sign_up_group, sign_up_member
from tournaments.links import sign_up_by_key
from tournaments.models import Entrant, SignUp
from tournaments.places import holders
from web.refusals import Conflict


@pytest.fixture
def divided(open_, send):
    """The first division is for 1500 and over. A and B are in it."""
    send("settings", places=20)
    lower = send("add-division", name="B", highest_rating=1499)["division"]
    open_.tournament.divisions.exclude(pk=lower).update(lowest_rating=1500)
    return str(open_.division.pk), lower


def reviewed(open_):
    waiting = [status for status in statuses_of(open_.tournament) if status.sign_up.state in SignUp.UNANSWERED]
    return reviews_of(open_.tournament, waiting)


def players(open_):
    run_queued()
    return sorted(map(str, Entrant.objects.filter(division__tournament=open_.tournament)))


def test_a_pupil_with_her_teachers_address_gets_neither_her_name_nor_her_division(open_, divided, enter):
    change_membership(actor=open_.director, club=open_.club, player=open_.entrant("A").player, email="a@example.org")
    enter("Mia Wren", email="a@example.org")
    [review] = reviewed(open_)
    assert (review.proposed, review.division.name) == ("new", "B")


def test_a_name_that_is_only_like_a_members_lends_no_rating_until_it_is_matched(open_, divided, enter, send):
    cleo = add_seeded_player(actor=open_.director, club=open_.club, name="Cleo Tansy", rating=1800)
    entry = enter("C. Tansy", email="")
    [review] = reviewed(open_)
    assert (review.proposed, [one.name for one in review.candidates], review.division.name) == ("", ["Cleo Tansy"], "B")
    send("sign-ups/answers", accept=[{"id": number_of(entry), "player": cleo.pk}])
    assert open_.entrant("Cleo Tansy").division.name == "A"


def test_an_unrated_entrant_cannot_move_herself_up(divided, enter, send, visitor):
    send("sign-ups/answers", accept=[{"id": number_of(cleo := enter("Cleo")), "player": None}])
    assert visitor.post(route(cleo), {"division": divided[0]}).json()["code"] == "outside_limits"


def test_wherever_my_rating_puts_me_moves_an_entrant_who_had_played_up(open_, divided, enter, accept, visitor):
    open_.tournament.divisions.update(play_up=100)
    accept(cleo := enter("Cleo", rating=1450, division=divided[0]))
    assert visitor.post(route(cleo), {"division": None}).json()["division"] == divided[1]


def test_a_second_entry_is_pointed_out_and_is_not_proposed_as_a_new_member(open_, enter):
    first = enter("Cleo Tansy", email="cleo@exmaple.org")
    enter("Cleo Tansy")
    assert [(review.repeats, review.proposed) for review in reviewed(open_)] == [
        (None, "new"),
        (sign_up_by_key(first["key"]), ""),
    ]


def test_folding_frees_the_second_place_and_keeps_its_payment(open_, enter, send, states, visitor):
    first, second, _dev = enter("Cleo Tansy"), enter("Cleo Tansy", email="work@example.org"), enter("Dev")
    send("sign-ups/answers", paid=[number_of(second)])
    for _twice in range(2):
        send("sign-ups/answers", fold=[{"later": number_of(second), "first": number_of(first)}])
    assert states(first, second, _dev) == ["placed", "withdrawn", "placed"]
    assert [visitor.get(route(entry)).json()["paid"] for entry in (first, second)] == ["20.00", "0.00"]


def test_a_mistyped_address_gives_way_to_the_second_entrys(open_, letters, enter, accept, desk, browse_as, visitor):
    accept(first := enter("Cleo Tansy", email="cleo@exmaple.org", phone="555 0101", rating=1350))
    second = enter("Cleo Tansy", phone="555 0102", rating=1380)
    sent, browser = {"fold": f"{number_of(second)}:{number_of(first)}"}, browse_as(open_.director)
    asked = browser.post(desk, sent).text
    assert ("Email: cleo@exmaple.org, Phone: 555 0101" in asked, "Rating: " in asked) == (True, False)
    browser.post(desk, sent | {"answer": "later"})
    assert (visitor.get(route(first)).status_code, visitor.get(route(second)).json()["state"]) == (404, "placed")
    assert open_.entrant("Cleo Tansy").player.memberships.values_list("email", "phone").get() == (
        "cleo@example.org",
        "555 0102",
    )
    typed = open_.tournament.sign_ups.values_list("email", "rating")
    assert list(typed) == [("cleo@example.org", 1380), ("cleo@exmaple.org", 1350)]
    assert not [letter for letter in letters("cleo@example.org") if "no longer" in letter]


@pytest.mark.parametrize(("answer", "kept"), [("first", ("555 0101", 1350)), ("later", ("555 0102", 1360))])
def test_the_director_chooses_between_two_entries_details(open_, enter, desk, browse_as, answer, kept):
    first, second = (
        enter("Cleo Tansy", phone="555 0101", rating=1350),
        enter("Cleo Tansey", email="cleo@example.org", phone="555 0102", rating=1360),
    )
    sent, browser = {"fold": f"{number_of(second)}:{number_of(first)}"}, browse_as(open_.director)
    assert "Phone: 555 0102, Rating: 1360" in browser.post(desk, sent).text
    browser.post(desk, sent | {"answer": answer})
    assert open_.tournament.sign_ups.values_list("phone", "rating").get(pk=number_of(first)) == kept


def test_the_entry_of_someone_whom_a_director_added_takes_no_second_place(open_, enter, accept, visitor):
    accept(entry := enter("A"), open_.entrant("A").player)
    assert (holders(open_.tournament), visitor.get(route(entry)).json()["state"]) == (2, "placed")


def test_a_members_own_page_knows_of_their_entry_on_the_form(open_, enter, member):
    cleo = member("Cleo Tansy", email="cleo@example.org")
    enter("Cleo Tansy")
    with pytest.raises(Conflict, match="entered already"):
        sign_up_member(tournament=open_.tournament, member=cleo.memberships.get())


@pytest.fixture
def twice(open_, enter, accept):
    """Both of one person's entries were accepted, as two members. Dev waits."""
    for name in ("Cleo Tansy", "Cleo Tansey"):
        accept(enter(name, email=f"{name[-2]}@example.org"))
    enter("Dev")
    keep, drop = (open_.entrant(name).player for name in ("Cleo Tansy", "Cleo Tansey"))
    return {"actor": open_.director, "club": open_.club, "keep": keep, "drop": drop}


def test_two_members_made_from_one_persons_entries_are_likely_duplicates(open_, twice):
    assert [(one.player, other.player) for one, other in likely_duplicates(open_.club)] == [
        (twice["keep"], twice["drop"])
    ]


def test_merging_them_frees_a_place_which_undo_cannot_take_back(open_, twice):
    merge = merge_players(**twice)
    assert (players(open_), SignUp.objects.get(name="Dev").state) == (["A", "B", "Cleo Tansy"], "placed")
    with pytest.raises(Conflict, match="5 players would hold 4 places"):
        undo_entry(actor=open_.director, entry=merge)


def test_undoing_that_merge_once_play_has_begun_adds_no_player(open_, twice):
    merge = merge_players(**twice)
    open_.open(1)
    undo_entry(actor=open_.director, entry=merge)
    assert players(open_) == ["A", "B", "Cleo Tansy"]


@pytest.mark.parametrize(
    ("accepts", "accepted"),
    [("", []), ("members", ["Cleo Tansy"]), ("all", ["Cleo Tansy", "Noor Campion"])],
)
def test_only_entries_beyond_doubt_are_accepted_by_themselves(open_, enter, send, member, accepts, accepted):
    send("entry-rules", places=20, accepts=accepts)
    for name in ("Cleo Tansy", "Dev Okafor", "Elif Yarrow"):
        member(name, email=f"{name.split()[0].lower()}@example.org")
    enter("Cleo Tansy")
    enter("Dev Okafor", email="someone@example.org")
    enter("Elif Yarow")
    enter("Finn Gorse", email="cleo@example.org")
    enter("Noor Campion")
    enter("Noor Campion", email="again@example.org")
    enter("www.pills.example")
    assert players(open_) == ["A", "B", *accepted]


def test_a_members_family_is_accepted_by_itself_when_it_comes_as_a_group(open_, send, member):
    send("entry-rules", accepts="all")
    tom = member("Tom Wren", email="home@example.org")
    sign_up_group(
        tournament=open_.tournament, people=[{"name": "Tom Wren"}, {"name": "Mia Wren"}], email="home@example.org"
    )
    assert players(open_) == ["A", "B", "Mia Wren", "Tom Wren"]
    assert open_.entrant("Tom Wren").player == tom
    assert open_.club.log.filter(action="entrants.added").first().actor is None


def test_an_everyday_name_that_stands_for_two_is_no_repeat_of_itself(open_, enter):
    enter("Kate Vole")
    assert [review.repeats for review in reviewed(open_)] == [None]


def test_an_entry_is_accepted_by_itself_only_once_it_has_a_place(open_, enter, send, visitor):
    send("entry-rules", accepts="all")
    cleo, _dev, _elif = (enter(name) for name in ("Cleo", "Dev", "Elif"))
    assert players(open_) == ["A", "B", "Cleo", "Dev"]
    visitor.delete(route(cleo))
    assert players(open_) == ["A", "B", "Dev", "Elif"]


@pytest.mark.parametrize("typed", ["Ben Marrow", "Benny Marrow", "Benjamin Marrow"])
def test_an_everyday_form_of_a_name_or_another_address_is_left_to_the_director(open_, enter, member, typed):
    member("Benjamin Marrow", email="home@example.org")
    enter(typed, email="work@example.org")
    [review] = reviewed(open_)
    assert (review.proposed, [one.name for one in review.candidates]) == ("", ["Benjamin Marrow"])


def test_a_player_whom_a_director_added_and_who_then_enters_frees_the_second_place_unasked(open_, enter, send):
    change_membership(actor=open_.director, club=open_.club, player=open_.entrant("A").player, email="a@example.org")
    send("entry-rules", accepts="members")
    enter("A")
    assert (players(open_), holders(open_.tournament)) == (["A", "B"], 2)


def test_a_short_form_is_still_in_doubt_when_the_whole_name_has_entered_too(open_, enter, member):
    member("Cleo Tansy")
    enter("C. Tansy", email="one@example.org"), enter("Cleo Tansy", email="two@example.org")
    assert [one.name for one in reviewed(open_)[0].candidates] == ["Cleo Tansy"]


@pytest.mark.parametrize("answer", ["first", "later"])
def test_what_another_sender_wrote_stays_for_directors(open_, letters, enter, desk, browse_as, visitor, answer):
    sent = {"first": ("school@example.org", "555 0101"), "later": ("home@example.org", "555 0102")}
    entries = {which: enter("Cleo Tansy", email=email, phone=phone) for which, (email, phone) in sent.items()}
    browser, (other_address, other_phone) = browse_as(open_.director), sent[{"first": "later"}.get(answer, "first")]
    browser.post(desk, {"fold": f"{number_of(entries['later'])}:{number_of(entries['first'])}", "answer": answer})
    assert visitor.get(route(entries[answer])).json()["phone"] == sent[answer][1]
    assert other_phone in browser.get(desk).text
    assert other_phone in browser.get(desk, {"download": "csv"}).getvalue().decode()
    assert any("was entered twice" in letter for letter in letters(other_address))


def test_a_rating_from_another_sender_is_not_shown_on_the_entry_that_is_kept(enter, send, visitor):
    first, second = enter("Cleo Tansy"), enter("Cleo Tansey", email="stranger@example.org", rating=1620)
    send("sign-ups/answers", fold=[{"later": number_of(second), "first": number_of(first), "address": "first"}])
    assert visitor.get(route(first)).json()["rating"] is None


def test_a_rating_that_only_the_second_entry_gave_is_taken(open_, enter, accept, send):
    accept(first := enter("Cleo Tansy"))
    second = enter("Cleo Tansey", email="cleo@example.org", rating=1620)
    send("sign-ups/answers", fold=[{"later": number_of(second), "first": number_of(first)}])
    assert (open_.entrant("Cleo Tansy").seed_rating, open_.entrant("Cleo Tansy").player.seeds.get().rating) == (
        1620,
        1620,
    )


def test_an_ended_entry_claims_no_money_that_counts_towards_a_later_one(
    open_, enter, accept, send, visitor, desk, browse_as
):
    accept(first := enter("Cleo Tansy"))
    cleo = open_.entrant("Cleo Tansy").player
    send("sign-ups/answers", paid=[number_of(first)])
    visitor.delete(route(first))
    accept(second := enter("Cleo Tansy"), cleo)
    assert [visitor.get(route(entry)).json()["paid"] for entry in (first, second)] == ["0.00", "20.00"]
    rows = browse_as(open_.director).get(desk, {"download": "csv"}).getvalue().decode().splitlines()
    assert [row["Paid"] for row in csv.DictReader(rows)] == ["", "20.0"]


def test_an_entry_that_nobody_accepted_is_not_told_that_it_has_a_place_once_play_has_begun(open_, enter, visitor):
    page = f"/entries/{enter('Cleo Tansy')['key']}/"
    open_.open(1)
    assert "not among the players" in visitor.get(page).text
