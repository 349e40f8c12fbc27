"""What other programs' readers need, and sending an event for rating."""

import io
import zipfile

import pytest
from django.urls import reverse

from games.models import Game
from games.services.results import Outcome, record_result
from tests.tournaments.formats.samples import ARCHIVE, CSV, NASPA, read, tables_of
from tournaments.files.queries.exports import as_listed, event_of, export, faults_of
from tournaments.files.queries.federations import changed_since_sent
from tournaments.files.services.sending import note_sent
from web.refusals import Conflict

HEADING = "Division,Round,Player1,Score1,Player2,Score2\n"


def test_tsh_gets_a_mark_of_its_encoding_and_divisions_that_it_can_tell_apart(importer):
    tournament = importer.event({"r.csv": f"{HEADING}Ш,1,José,400,Иван,300\nЖ,1,Cleo,400,Dee,300"})
    config = zipfile.ZipFile(io.BytesIO(export(tournament, "tsh").content)).read("config.tsh").decode()
    assert config.splitlines()[:2] == ["\ufeffdivision Sh sh.t", "division Zh zh.t"]
    assert export(tournament, "archive").content.startswith("\ufeff".encode())


def test_a_realm_and_its_tied_byes_are_written_back(importer):
    text = ARCHIVE.replace("config max", "config realm = 'pol'\nconfig max")
    written = export(importer.event({"all.tsh": text}), "archive").content
    assert {b"config realm = 'pol'", b"config bye_spread = 300", b"config all_byes_tie = 1"} <= set(
        written.splitlines()
    )
    assert tables_of(read("again.tsh", written)) == tables_of(read("all.tsh", text))


def test_a_tou_has_only_plain_letters_and_says_whose_name_changed(importer):
    tournament = importer.event({"r.csv": f"{HEADING}A,1,José Işık,400,Иван Ким,300"})
    assert tables_of(read("e.tou", export(tournament, "tou").content.decode("ascii"))) == [
        [("Jose Isik", 1, 100), ("Ivan Kim", 0, -100)]
    ]
    assert faults_of(event_of(tournament), "tou") == [
        "José Işık is written as Jose Isik",
        "Иван Ким is written as Ivan Kim",
    ]


def test_a_tou_writes_no_forfeit_for_a_game_that_is_still_on(importer):
    tournament = importer.event({"a.t": "Ada 0 2 3; 400\nBen 0 1 0; 300 50\nCleo 0 0 1; 50\n"})
    assert b"0000" not in export(tournament, "tou").content
    assert "Round 2, Ada – Cleo: there is no result yet, so the game is left out" in faults_of(
        event_of(tournament), "tou"
    )


@pytest.mark.parametrize(
    ("kind", "second"), [("absp", "Ada Quill (2)"), ("coco", "Ada Quill (2)"), ("tou", "Ada Quill B")]
)
def test_namesakes_are_told_apart(importer, kind, second):
    tournament = importer.event({"r.csv": f"{HEADING}A,1,Ada Quill,400,Ben,300"})
    tournament.club.memberships.get(player__name="Ben").player.set_name("Ada Quill").save()
    assert tables_of(read("e.txt", export(tournament, kind).content)) == [[("Ada Quill", 1, 100), (second, 0, -100)]]


def resign_while_ahead(director):
    game = Game.objects.order_by("pk").first()
    outcome = Outcome([seat.score for seat in game.seats.all()], [2, 1], "resigned")
    record_result(actor=director, game=game, outcome=outcome, seen_revision=game.revision, reason="Resigned")


def test_a_game_won_by_resignation_is_named_before_the_download(importer, director):
    tournament = importer.event({"r.csv": CSV})
    assert faults_of(event_of(tournament), "absp") == []
    resign_while_ahead(director)
    assert faults_of(event_of(tournament), "absp") == [
        "Round 1, Ada Quill – Ben Marrow: the scores alone will say who won, and give another result"
    ]


@pytest.mark.parametrize(
    ("own", "listed", "written"),
    [
        ("Quill, Ada", "QUILL ADA", "QUILL, ADA"),
        ("Quil, Ada", "Ada Quill", "Quill, Ada"),
        ("Quill, Ada May", "QUILL ADA MAY", "QUILL, ADA MAY"),
    ],
)
def test_a_lists_spelling_is_put_surname_first(own, listed, written):
    assert as_listed(own, listed) == written


def test_sending_for_rating(importer, director, client):
    tournament = importer.event({"r.csv": CSV})
    batch = importer.read({"list.txt": NASPA + "MAROW BEN\t1400\t3\t2027-01-01\t9\n"})
    importer.confirm(batch, players={doubt["name"]: doubt["members"][0]["id"] for doubt in batch.preview["doubts"]})
    client.force_login(director)
    path = reverse("admin:send-for-rating", args=[tournament.pk])
    page = client.get(path)
    assert (page.context["chosen"], page.context["differences"]) == (
        "naspa",
        (["Cleo Tansy"], [("Ben Marrow", "MAROW BEN")]),
    )
    lines = client.get(path, {"file": 1}).content.decode().splitlines()[2:]
    assert [line.split()[:3] for line in lines] == [
        ["QUILL,", "ADA", "1712"],
        ["MAROW,", "BEN", "1400"],
        ["Tansy,", "Cleo", "0"],
    ]
    for _press in range(2):
        client.post(path)
    tournament.refresh_from_db()
    assert tournament.club.log.filter(action="tournament.sent_for_rating").count() == 1
    assert (tournament.sent_to, changed_since_sent(tournament)) == ("NASPA", [])
    resign_while_ahead(director)
    for name in ("admin:control", "admin:standings"):
        assert (
            b"since the event was sent to NASPA. Rounds: 1." in client.get(reverse(name, args=[tournament.pk])).content
        )


def test_an_unfinished_event_is_not_sent(importer, director):
    with pytest.raises(Conflict, match="Finish"):
        note_sent(actor=director, tournament=importer.event({"r.csv": CSV}, rounds=5), federation="wespa")
