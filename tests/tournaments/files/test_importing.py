import io
import json
import runpy
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clubs.audit.undo import undo_entry
from clubs.models import Player
from clubs.services.players import add_players
from games.models import Game
from jobs.polling import run_queued
from ratings.queries.current import current_ratings
from tests.tournaments.formats.samples import ARCHIVE, CSV, NASPA, STANDINGS, TOU, WESPA, T, read, tables_of
from text.names import speaking_order
from tournaments.files.queries.exports import EXPORTS, event_of, export
from tournaments.files.services import importing, storing
from tournaments.formats.writing import tie_setting
from tournaments.models import Round, Tournament, Unplayed
from tournaments.planning.services.drafts import request_pairing
from tournaments.rounds.services.publishing import publish_rounds
from tournaments.standings.places import standings
from tournaments.standings.scorecards import scorecards
from web.refusals import BadInput, Conflict

SAMPLES = [
    "t01.t",
    "t02.t",
    "t03.t",
    "t04.t",
    "t05.tsh",
    "j01.js",
    "j02.js",
    "j03.js",
    *(f"u{n:02}.tou" for n in range(1, 16)),
]
FILE_NAMES = {"tsh": "e.zip", "archive": "e.tsh", "naspa": "e.txt", "tou": "e.tou", "coco": "e.csv", "absp": "e.csv"}


def stored(tournament):
    return [
        [(row.entrant.player.full_name, row.half_wins / 2, row.spread) for row in standings(scorecards(division))]
        for division in tournament.divisions.all()
    ]


def undo(importer, batch):
    undo_entry(actor=importer.director, entry=importer.club.log.get(subject=batch.subject))
    run_queued()


def kept_by(kind, tournament):
    """The standings, less what the format is said to lose."""
    tables = []
    keeps_ties = kind == "tou" or (kind in ("tsh", "archive") and tie_setting(event_of(tournament)))
    for division in tournament.divisions.all():
        tables.append([])
        for card in scorecards(division).values():
            games = [line for line in card.lines if line.opponent and line.is_decided]
            byes = [line for line in card.lines if not line.opponent]
            wins = sum(line.half_wins for line in games + byes if line.opponent or keeps_ties or line.half_wins == 2)
            spread = sum(line.spread if kind in ("tsh", "archive") else line.margin for line in games)
            spread += sum(line.spread or line.half_wins // 2 for line in byes if kind != "tou")
            name = card.entrant.player.full_name
            tables[-1].append((name[:20].strip() if kind == "tou" else name, wins / 2, spread))
    return tables


def scoring(tables):
    """In one order, and without those who have nothing to their name, whom some formats leave out."""
    return sorted(row for table in tables for row in table if row[1] or row[2])


# One of each kind runs on both databases.
@pytest.mark.parametrize(
    "name", [pytest.param(sample, marks=[] if "01" in sample else pytest.mark.once) for sample in SAMPLES]
)
def test_a_sample_keeps_its_standings_in_the_database_and_in_every_export(corpus, importer, tmp_path, name):
    wanted = json.loads((corpus / "tournaments/expected.json").read_text())[name]["divisions"]
    sample = (corpus / "tournaments" / name).read_bytes()
    by_scores = {question: "scores" for question in read(name, sample).questions if question.startswith("conceded")}
    tournament = importer.event({name: sample}, {"dummies": "keep", **by_scores}, is_rated=False)
    assert stored(tournament) == [
        [(speaking_order(row["name"]), row["wins"], row["spread"]) for row in division["standings"]]
        for division in wanted
    ]
    summarise = runpy.run_path(str(corpus / "refread.py"))["summarise"]
    for kind in EXPORTS:
        if kind in ("tou", "coco", "absp") and not any(division["rounds"] for division in wanted):
            with pytest.raises(Conflict, match="only results"):
                export(tournament, kind)
            continue
        content = export(tournament, kind).content
        assert scoring(tables_of(read(FILE_NAMES[kind], content))) == scoring(kept_by(kind, tournament)), kind
        if kind in ("coco", "absp"):
            continue
        files = {FILE_NAMES[kind]: content}
        if kind == "tsh":
            archive = zipfile.ZipFile(io.BytesIO(content))
            files = {member: archive.read(member) for member in archive.namelist() if member.endswith(".t")}
        theirs = []
        for file, data in files.items():
            (tmp_path / file).write_bytes(data)
            for division in summarise(tmp_path / file)["divisions"]:
                theirs.append(
                    [(speaking_order(row["name"]), row["wins"], row["spread"]) for row in division["standings"]]
                )
        assert scoring(theirs) == scoring(kept_by("tou" if kind == "tou" else "uncapped", tournament)), kind


def test_the_extras_import(corpus, importer):
    def files(*names):
        return {name.rpartition("/")[2]: (corpus / "tournaments" / name).read_bytes() for name in names}

    assert importer.event(files("extras/t02-config.tsh", "t02.t")).spread_caps
    assert importer.event(files("extras/coco-results.csv", "extras/coco-ratings.csv")).finished_at
    listed = files("extras/wespa-ratings.dat")
    add_players(
        actor=importer.director, club=importer.club, names=[read("w.dat", listed["wespa-ratings.dat"]).people[0].name]
    )
    batch = importer.read(listed)
    importer.confirm(batch, players={doubt["name"]: "new" for doubt in batch.preview["doubts"]})
    assert importer.club.national_lists.get().ratings.filter(rating=2262).exists()


def test_an_import_is_rated_once_and_can_be_undone(importer, club):
    [ada] = add_players(actor=importer.director, club=club, names=["ada quill"])
    tournament = importer.event({"results.csv": CSV})
    assert stored(tournament)[0][1] == ("ada quill", 2, 18)
    assert ada.pk in current_ratings(club, [ada.pk])
    assert Game.objects.filter(is_public=True).count() == 3
    for again in ({"other.csv": CSV}, {"a.t": T}, {"e.tou": TOU}):
        with pytest.raises(Conflict, match="imported already"):
            importer.confirm(importer.read(again))
    undo(importer, tournament.source.batch)
    assert (list(Player.objects.all()), Game.objects.count(), Tournament.objects.count()) == ([ada], 0, 0)
    assert current_ratings(club, [ada.pk]) == {}
    assert stored(importer.event({"a.t": T}))[0][0] == STANDINGS[0]


@pytest.mark.parametrize(
    "later", [CSV.replace("455", "445"), CSV + "2026-03-14,Lantern Open,A,4,Ada Quill,409,Cleo Tansy,408"]
)
def test_a_corrected_or_longer_file_does_not_double_its_event(importer, later):
    first = importer.event({"r.csv": CSV}).source.batch
    batch = importer.read({"r.csv": later})
    assert [(overlap["name"], overlap["import"]) for overlap in batch.preview["overlaps"].values()] == [
        ("Lantern Open", first.pk)
    ]
    with pytest.raises(Conflict, match="these games already, in Lantern Open"):
        importer.confirm(batch)
    undo(importer, first)
    importer.confirm(importer.read({"r.csv": later}))
    assert Tournament.objects.count() == 1


def test_an_event_that_was_run_here_is_left_out_of_a_history_unless_asked_for(importer, event):
    run_here = event(4, rounds=1)
    run_here.play(1)
    rows = ["2026-01-10,Ours,A,1,A,400,C,350", "2026-01-10,Ours,A,1,B,400,D,350", "2026-02-14,Other,A,1,A,400,B,351"]
    history = {"h.csv": "\n".join([CSV.splitlines()[0], *rows])}
    assert importer.event(history).name == "Other"
    assert importer.event(history, with_overlaps=True).name == "Ours"


def test_an_event_imported_halfway_goes_on_and_then_cannot_be_undone(importer, director):
    tournament = importer.event({"all.tsh": ARCHIVE}, rounds=5)
    fourth = list(Round.objects.filter(number=4))
    request_pairing(actor=director, tournament=tournament, rounds=fourth)
    run_queued()
    publish_rounds(actor=director, tournament=tournament, rounds=fourth)
    pairing = fourth[0].pairings.get()
    assert {str(pairing.first), str(pairing.second)} == {"Ada Quill", "Cleo Tansy"}
    assert [(str(missed.entrant), missed.spread) for missed in fourth[0].unplayed.all()] == [("Ben Marrow", -50)]
    written = export(tournament, "archive").content
    assert b"; class A;" in written
    assert b"hush" not in written
    with pytest.raises(Conflict, match="changed since"):
        undo(importer, tournament.source.batch)


def test_doubts_must_be_settled(importer):
    [ada] = add_players(actor=importer.director, club=importer.club, names=["Ada Quil"])
    batch = importer.read({"r.csv": CSV.replace("2026-03-14", "01/02/2026")})
    with pytest.raises(Conflict, match="questions"):
        importer.confirm(batch)
    importing.answer_questions(actor=importer.director, batch=batch, answers={"dates": "dmy"})
    with pytest.raises(BadInput, match="Say who Ada Quill is"):
        importer.confirm(importer.settled(batch))
    importer.confirm(batch, players={"Ada Quill": str(ada.pk)})
    assert (ada.seats.count(), Player.objects.count()) == (2, 3)


def test_a_failure_halfway_leaves_nothing(importer, monkeypatch):
    def second_fails(batch, event, *rest):
        if Tournament.objects.exists():
            assert not Tournament.objects.public()
            raise BadInput("broken", "It broke.")
        store_event(batch, event, *rest)

    store_event = storing.store_event
    monkeypatch.setattr(storing, "store_event", second_fails)
    batch = importer.confirm(importer.read({"r.csv": CSV + "2026-04-20,April,A,1,Dee Wren,300,Ada Quill,400\n"}))
    assert (importing.last_job(batch).error, batch.stage) == ("It broke.", "preview")
    assert (Player.objects.count(), Game.objects.count(), Tournament.objects.count()) == (0, 0, 0)


@pytest.mark.parametrize(("text", "label"), [(WESPA, "WESPA"), (NASPA, "NASPA")])
def test_a_roster_adds_members_and_a_national_list_only_rates_them(importer, club, text, label):
    for _ in range(2):
        importer.confirm(importer.read({"p.csv": 'Name;Rating;Email\nQuill, Ada;"1,500";ada@example.org\n'}))
    member = club.memberships.get()
    assert (member.email, current_ratings(club, [member.player_id])) == ("ada@example.org", {member.player_id: 1500})
    batch = importer.confirm(importer.read({"list.txt": text}))
    assert list(club.national_lists.values_list("label", "ratings__player", "ratings__rating")) == [
        (label, member.player_id, 1712)
    ]
    undo(importer, batch)
    assert (club.national_lists.count(), club.memberships.count()) == (0, 1)


@pytest.mark.parametrize("kind", EXPORTS)
def test_awkward_names_and_scores_survive_an_export(importer, kind):
    text = "Round,Player1,Score1,Player2,Score2\n1,=SUM(A1),-6,Player 12,-10\n2,=SUM(A1),85,Player 12,0\n"
    content = export(importer.event({"r.csv": text}, {"forfeit:3": "scores"}), kind).content
    assert kind not in ("coco", "absp") or b",=" not in content
    [table] = tables_of(read(FILE_NAMES[kind], content))
    assert [(name.replace("_", " "), *rest) for name, *rest in table] == [("=SUM(A1)", 2, 89), ("Player 12", 0, -89)]


def test_a_forfeits_winner_has_a_forfeit_win_and_not_a_bye(importer):
    text = "Round,Player1,Score1,Player2,Score2\n1,Ada Quill,400,Ben Rook,380\n2,Ada Quill,50,Ben Rook,0\n"
    event = importer.event({"r.csv": text}, {"forfeit:3": "forfeit"})
    outcomes = Unplayed.objects.filter(round__division__tournament=event).order_by("spread")
    assert list(outcomes.values_list("kind", "spread")) == [("forfeit_loss", -50), ("forfeit_win", 50)]


def test_through_the_api(director, helper, other_director, public, api_as):
    api = api_as(director)
    sent = api.post(
        "/api/v1/clubs/lantern/imports/", {"files": [SimpleUploadedFile("e.tou", TOU.encode())]}, "multipart"
    )
    url = f"/api/v1/imports/{sent.json()['id']}/"
    run_queued()
    assert api.get(url).json()["preview"]["games"] == 3
    assert api.post(f"{url}answers/", {"answers": {"dates": "dmy"}}).status_code == 400
    assert api.post(f"{url}confirm/", {}).status_code == 202
    run_queued()
    download = f"/api/v1/tournaments/{api.get(url).json()['tournaments'][0]}/export/tou/"
    assert api.get(download).content.decode().splitlines() == TOU.splitlines()
    for address in (url, download):
        assert [api_as(user).get(address).status_code for user in (helper, other_director)] == [403, 404]
        assert api_as(public).get(address).status_code in (401, 403)
    assert api.delete(url).status_code == 202
    run_queued()
    assert not Tournament.objects.exists()


def test_byes_that_run_ahead_do_not_close_their_rounds(importer):
    text = "Ada 0 2 0; 400 50\nBen 0 1; 300\nCleo 0 0; 50\nDee 0 0 0 0; -50 -50 -50; off -50\n"
    tournament = importer.event({"a.t": text})
    division = tournament.divisions.get()
    assert ([round_.state for round_ in division.rounds.all()], tournament.finished_at) == (
        ["closed", "planned", "planned"],
        None,
    )
    assert [(rule.round, str(rule.one), rule.other) for rule in division.pair_rules.all()] == [(2, "Ada", None)]
