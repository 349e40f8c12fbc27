"""The picker's choices, pasted lists, rosters and two spellings of one name, as they are stored."""

from datetime import date

import pytest
from django.urls import reverse
from django.utils import translation

from clubs.audit.undo import undo_entry
from clubs.models import Player
from clubs.privacy.services import erase_person
from clubs.services.members import change_membership, record_dues
from clubs.services.merging import merge_players
from clubs.services.players import add_players
from games.models import Seat
from jobs.polling import run_queued
from tests.tournaments.files.test_importing import stored, undo
from tests.tournaments.formats.test_any_table import FINNISH, RANKING
from tournaments.files.services import importing
from tournaments.models import Entrant, Tournament
from tournaments.setup.services.creating import set_up_tournament
from web.refusals import BadInput, Conflict


@pytest.fixture
def signed_in(client, director):
    client.force_login(director)
    return client


def answer(importer, batch, **answers):
    importing.answer_questions(actor=importer.director, batch=batch, answers=answers)
    return importer.settled(batch)


def test_a_choice_is_remembered_for_its_heading(importer):
    batch = importer.read({"r.csv": FINNISH})
    with pytest.raises(Conflict, match="questions"):
        importer.confirm(batch)
    guesses = {"kind": "games", "heading": "1", "column1": "round", "column2": "player1", "column3": "score1"}
    importer.confirm(answer(importer, batch, **guesses, column4="player2", column5="score2"))
    again = importer.read({"other.csv": "Title\n" + FINNISH.upper().replace(";", "\t").replace("400", "444")}).preview
    assert (again["questions"], again["games"], again["tables"][0]["is_remembered"]) == ({}, 3, True)


@pytest.mark.parametrize("answers", [{"column9": "name"}, {"column2": "score1"}, {"heading": "77"}, {"skip": "all"}])
def test_an_answer_that_was_not_offered_is_refused(importer, answers):
    with pytest.raises(BadInput):
        answer(importer, importer.read({"p.csv": RANKING}), **answers)


def test_a_bad_cell_fails_the_job_and_its_line_can_be_left_out(importer):
    batch = importer.read({"r.csv": "Player1,Score1,Player2,Score2\nAda,400,Ben,350\nAda,4o0,Ben,300"})
    assert importing.last_job(batch).error == "r.csv: Line 3: '4o0' is not a whole number"
    with pytest.raises(Conflict, match="Line 3"):
        importer.confirm(batch)
    assert answer(importer, batch, skip="3").preview["games"] == 1


def test_a_page_from_before_a_change_of_layout_imports_nothing(importer, signed_in):
    batch = importer.read({"p.csv": "Name,Rating\nAda,1500"})
    path = reverse("admin:import", args=[importer.club.slug, batch.pk])
    seen = signed_in.get(path).context["confirm"].digest
    answer(importer, batch, column2="unused")
    assert b"Check what was understood" in signed_in.post(path, {"confirm": "", "seen": seen}).content
    assert importer.settled(batch).stage == "preview"


def test_a_question_about_many_remarks_shows_twelve_whole_and_counts_the_rest(importer):
    rows = [f"Ada Quill{letter},keeps the key to cupboard {letter}" for letter in "abcdefghijklmn"]
    batch = importer.read({"p.csv": "\n".join(["Name,Notes", *rows])})
    assert batch.preview["questions"]["remarks:all"]["no change"].endswith("keeps the key to cupboard l) (+2)")


def test_a_roster_updates_members_shows_each_change_and_can_be_undone(importer, director, club):
    [ada] = add_players(actor=director, club=club, names=["Ada Quill"])
    change_membership(actor=director, club=club, player=ada, email="old@example.org", phone="123")
    batch = importer.read({"p.csv": "Name,Email,Phone,Birth year\nAda Quill,new@example.org,,soon"})
    changes = [(change["name"], change["before"], change["after"]) for change in batch.preview["changes"]]
    assert changes == [("Ada Quill", "old@example.org", "new@example.org")]
    assert batch.preview["notes"] == ["Line 2: this text is left out: soon"]
    importer.confirm(batch)
    assert club.memberships.values_list("email", "phone").get() == ("new@example.org", "123")
    undo(importer, batch)
    assert club.memberships.get().email == "old@example.org"


def test_erasing_a_member_takes_their_details_out_of_an_import(importer, director, club):
    batch = importer.confirm(importer.read({"p.csv": "Name,Email\nAda Quill,ada@example.org"}))
    erase_person(actor=director, club=club, player=Player.objects.get(), ticked=[])
    assert importer.settled(batch).changed_members == {}


@pytest.mark.parametrize(("language", "kind"), [("en", "csv"), ("ru", "xlsx"), ("tr", "csv"), ("vi", "csv")])
def test_the_clubs_own_roster_reads_back_whole(importer, director, club, signed_in, language, kind):
    def download():
        path = reverse("admin:players", args=[club.slug])
        with translation.override("en"):  # The request leaves its own language active.
            return signed_in.get(path, {"download": kind}, headers={"accept-language": language}).content

    details = {"email": "a@example.org", "phone": "+44 20 7946 0000", "federation_numbers": "007", "fixed_table": 3}
    details |= {"access_needs": "Step-free, please", "country": "NZL", "birth_year": 1980}
    details |= {"joined_on": date(2020, 2, 1), "left_on": date(2024, 3, 4)}
    [ada] = add_players(actor=director, club=club, names=["Ada Quill"])
    change_membership(actor=director, club=club, player=ada, **details)
    record_dues(actor=director, club=club, player=ada, amount=5, paid_on=date(2023, 1, 1), until=date(2023, 12, 31))
    data = download()
    assert b"'+44" not in data
    assert importer.read({f"m.{kind}": data}).preview["changes"] == []
    ada.delete()
    batch = importer.read({f"m.{kind}": data})
    assert batch.preview["notes"] == []
    importer.confirm(batch)
    assert (club.memberships.values(*details).get(), club.dues.get().until) == (details, date(2023, 12, 31))


def test_a_pasted_lists_team_division_category_and_number_come_along(director, club):
    rows = [
        "Name\tTeam\tDivision\tCategory\tMembership no.",
        "Ada\tRed\tOpen\tU18\t0042",
        "Ben\tBlue\tNovice\t\t",
        "Cleo\t\topen",
    ]
    set_up_tournament(actor=director, club=club, name="Cup", rounds=1, players="\n".join(rows))
    fields = ("player__name", "team", "division__name", "category", "player__memberships__federation_numbers")
    assert sorted(Entrant.objects.values_list(*fields)) == [
        ("Ada", "Red", "Open", "U18", "0042"),
        ("Ben", "Blue", "Novice", "", ""),
        ("Cleo", "", "Open", "", ""),
    ]


def test_a_programs_paste_with_an_unclear_column_is_refused(director, club):
    with pytest.raises(BadInput, match="Give it a heading"):
        set_up_tournament(actor=director, club=club, name="Cup", rounds=1, players="Ada Quill,Red\nBen Marrow,Blue")


def test_a_paste_in_doubt_is_shown_before_anyone_is_created(signed_in, club):
    path = reverse("admin:new-tournament", args=[club.slug])
    form = signed_in.get(path).context["form"]
    sent = {name: form[name].value() or "" for name in form.fields} | {"pairing": "swiss", "rules": "classic"}
    sent |= {"name": "Cup", "players": "Ada Quill,Red\nBen Marrow,Blue", "paste-seen": ""}
    page = signed_in.post(path, sent)
    assert (b"Understood: 2. New to the club: 2." in page.content, Player.objects.count()) == (True, 0)
    choices = {"paste-heading": "0", "paste-column1": "name", "paste-column2": "team"}
    signed_in.post(path, sent | choices | {"paste-seen": page.context["paste"]["seen"]})
    assert sorted(Entrant.objects.values_list("player__name", "team")) == [("Ada Quill", "Red"), ("Ben Marrow", "Blue")]


def test_two_spellings_can_be_merged_afterwards_and_parted_again(importer, director, club):
    text = "Round,Player1,Score1,Player2,Score2\n1,Hana Okafor,400,Ben,300\n2,Hanna Okafor,410,Ben,300"
    tournament = importer.event({"r.csv": text}, {"spelling:Hanna Okafor=Hana Okafor": "two"})
    before, seats = stored(tournament), sorted(Seat.objects.values_list("pk", "player"))
    hana, hanna, ben = (Player.objects.get(name=name) for name in ("Hana Okafor", "Hanna Okafor", "Ben"))
    with pytest.raises(Conflict):
        merge_players(actor=director, club=club, keep=hana, drop=ben)
    entry = merge_players(actor=director, club=club, keep=hana, drop=hanna)
    run_queued()
    assert stored(Tournament.objects.get()) == [[("Hana Okafor", 2, 210), ("Ben", 0, -210)]]
    entry.refresh_from_db()
    undo_entry(actor=director, entry=entry)
    assert (stored(tournament), sorted(Seat.objects.values_list("pk", "player"))) == (before, seats)


def test_the_api_says_what_it_left_out_of_a_pasted_list(event, api_as, director):
    address = f"/api/v1/tournaments/{event().tournament.pk}/walk-ins/"
    answer = api_as(director).post(address, {"players": "Mary Jones 1500 (paid)"}).json()
    assert answer["warnings"] == ["These columns are not used: (paid)"]
