import io
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clubs.models import Player
from clubs.services.players import add_players
from games.gcg.guessing import check
from games.gcg.records import GcgError
from games.models import Game
from games.queries.sheets import sheet_of
from games.services.games import start_game
from games.services.imports import store_game
from games.services.moves import record_move
from jobs.polling import run_queued
from tests.games.strict_gcg import read_strictly
from tests.games.test_gcg import GAME


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


@pytest.fixture
def upload(browse_as, director):
    browser = browse_as(director)

    def send(files):
        sent = [SimpleUploadedFile(name, data) for name, data in files.items()]
        path = browser.post("/admin/clubs/lantern/games/import/", {"files": sent})["Location"]
        run_queued()
        return browser, path

    return send


def test_an_import_counts_only_the_games_that_it_added(upload, players):
    for _twice in range(2):
        browser, path = upload({"one.gcg": GAME.encode()})
        browser.post(path, {"name0": "Ada Quill", "name1": "Ben"})
        run_queued()
    page = browser.get(path)
    assert re.search(r"Games imported\s*<span[^>]*>0<", page.text)
    assert "were not added again: 1." in page.text


def test_importing_files_and_a_zip(upload, players):
    finished = GAME.replace("Ada Quill", "ADA  quill") + ">ben: Q (Q) -10 71\n>ada: ? (?) +0 34\n"
    inner = {"a/one.gcg": finished, "again.GCG": finished, "__MACOSX/._one.gcg": "\0", "photo.jpg": "x"}
    bad = GAME.replace("8F", "1A").replace("Ben Marrow", "Nobody")
    browser, path = upload({"games.zip": zipped(inner), "bad.gcg": bad.encode(), "empty.gcg": b""})
    page = browser.get(path)
    assert b"Line 3: The first word must cover the centre" in page.content
    assert [(field.label, field.initial) for field in page.context["form"]] == [
        ("ADA quill", "Ada Quill"),
        ("Ben Marrow", ""),  # It is only like a member's name, so it must be answered.
    ]
    assert b"two seats" in browser.post(path, {"name0": "Ben", "name1": "Ben"}).content
    browser.post(path, {"name0": "Ada Quill", "name1": "Ben Marrow"})
    run_queued()
    game = Game.objects.get()
    assert list(game.seats.values_list("player__name", "score")) == [("Ada Quill", 34), ("Ben Marrow", 71)]
    assert (Player.objects.count(), len(browser.get(path).context["refused"])) == (4, 2)
    assert b"with more to say" in browser.get(f"{game.get_absolute_url()}?turn=1").content


@pytest.mark.parametrize(
    ("data", "told"),
    [(zipped({"a.gcg": GAME})[:-30], b"games.zip is damaged"), (zipped({"a.jpg": ""}), b"There is no .gcg file")],
    ids=["cut short", "no games"],
)
def test_an_archive_that_cannot_be_used(upload, data, told):
    browser, path = upload({"games.zip": data})
    assert told in browser.get(path).content


def standing(game):
    return list(game.seats.values_list("score", "place")), game.results.last().ending


@pytest.mark.parametrize(
    ("seats", "moves", "places"),
    [
        (2, ["resign 1"], [2, 1]),
        (2, ["time 1 601"], [2, 1]),
        (3, ["resign 1", "note Ben resigned.", "9E CON", "end", "left AAAAAAA", "left EEEEEEE"], [3, 1, 2]),
        (3, ["resign 1", "late 2"], [3, 2, 1]),
    ],
)
def test_a_leaver_stays_last_through_export_and_import(director, club, players, seats, moves, places):
    game = start_game(actor=director, club=club, rules="naspa", players=players[:seats])
    for number, move in enumerate(["8F JACK", *moves], 1):
        record_move(actor=director, game=game, number=number, move=move)
    played = check(sheet_of(game).as_gcg(), with_turns=True)
    assert store_game(actor=director, club=club, played=played, players=players[:seats]) == game
    copy = store_game(actor=director, club=club, played=played, players=players[:seats][::-1])
    assert (copy != game, standing(copy), sheet_of(copy).places) == (True, standing(game), places)
    assert check(sheet_of(copy).as_gcg()).places == places


def test_an_import_is_undone_but_for_games_that_were_here(upload, game_of):
    own = game_of("8F JACK", "9E CON")
    browser, path = upload({"own.gcg": sheet_of(own).as_gcg(), "new.gcg": GAME.replace(" Marrow", "").encode()})
    browser.post(path, {"name0": "Ada Quill", "name1": "Ben"})
    run_queued()
    page = browser.get(path)
    assert (Game.objects.count(), page.content.count(b"Was here already")) == (2, 1)
    page = browser.post(f"/admin/clubs/lantern/log/{page.context['entry'].pk}/undo/", {"next": path}, follow=True)
    assert (list(Game.objects.all()), page.content.count(b"Deleted since")) == ([own], 1)


@pytest.mark.once
def test_every_readable_real_game_survives_import_and_export(corpus, director, club):
    players, stored = [player.pk for player in add_players(actor=director, club=club, names=["A: a", "Б"])], 0
    for file in sorted((corpus / "games").glob("*.gcg")):
        try:
            played = check(file.read_bytes(), with_turns=True)
        except GcgError:
            continue
        game = store_game(actor=director, club=club, played=played, players=players)
        data = sheet_of(game).as_gcg()
        again = check(data, with_turns=True)
        # A download may go on to count the racks that its file left uncounted.
        assert again.record.events[: len(played.record.events)] == played.record.events, file.name
        assert (again.final_totals, again.rules) == (played.final_totals, played.rules), file.name
        assert store_game(actor=director, club=club, played=again, players=players) == game, file.name
        if played.rules.tile_set.name == "english":
            read_strictly(data)
        stored += 1
    assert stored == 222


@pytest.mark.parametrize(("move", "encoding"), [("8G ЕЖ +12", "cp1251"), ("8G ŁĄKA +22", "cp1250")])
def test_the_director_chooses_the_encoding_of_a_file_too_short_to_guess(upload, club, move, encoding):
    word = move.split()[1]
    browser, path = upload({"short.gcg": f"#player1 a {word}\n#player2 b Ben\n>a: {move}".encode(encoding)})
    assert "If letters look wrong" in browser.get(path).text
    browser.post(path, {"encoding": encoding})
    run_queued()
    [found] = club.game_imports.get().files
    assert (found["names"], found["differences"]) == ([word, "Ben"], 0)
