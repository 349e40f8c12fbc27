import gzip
import hashlib
import struct
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.core.management import CommandError, call_command

from games.queries.sheets import sheet_path
from games.rules.tile_sets import TILE_SETS
from games.services import words
from games.words.lexicons import packaged
from games.words.reading import NotAWordList, read_words
from jobs.polling import run_queued
from tests.games.playing import played

END, LAST = 1 << 23, 1 << 22
# AT, ATE and BE.
KWG = struct.pack(
    "<7I", LAST | 2, LAST, 1 << 24 | 4, 2 << 24 | LAST | 5, 20 << 24 | END | LAST | 5, 5 << 24 | END | LAST, 0
)


@pytest.mark.parametrize(
    ("data", "dropped"),
    [
        (b"at\nate\nbe", 0),
        (b"\xef\xbb\xbfAT\r\nATE\r\n\r\nBE\r\n", 0),
        (b"At\rAte\rBe\r", 0),
        (b"# comment\nAT a preposition\nATE$\tto eat\nBE# to exist\n", 0),
        (b'"at"\n"ate"\n"be"\n"a"\n"Paris"\n"don\'t"\n', 3),
        ("at,1\nate,2\nbé,3".encode("utf-16"), 0),
        (gzip.compress(b"at\nate\nbe", mtime=0), 0),
        (KWG, 0),
        (b"be at ate", 0),
        (b"at ate\nbe\n", 0),
        (b"be, ate, at\nbe\n", 0),
        (b"BE ATE AT\nBE\n", 0),
        (b"at near\nate dined\nbe exist\n", 3),
        (b"at,word\nate,word\nbe,word\n", 0),
        (b"at in the place of\nate past of eat\nbe to have a place\n", 0),
    ],
)
def test_the_forms_of_a_list(data, dropped):
    assert read_words(data, TILE_SETS["english"]) == ({"AT", "ATE", "BE"}, dropped)


def test_german_nouns_are_not_proper_names():
    found = read_words(b"Haus\nMaus\nBaum\ngehen\nrot", TILE_SETS["german"])
    assert found == ({"HAUS", "MAUS", "BAUM", "GEHEN", "ROT"}, 0)


def test_turkish_keeps_its_two_is():
    assert read_words("ılık\nilik\nkâr".encode("cp1254"), TILE_SETS["turkish"])[0] == {"ILIK", "İLİK", "KAR"}


@pytest.mark.parametrize(
    "data", [b"", b"\x1f\x8bbroken", KWG[:-9], struct.pack("<2I", 1, 1 << 24 | LAST | 1), "дом".encode()]
)
def test_what_is_not_a_list(data):
    with pytest.raises(NotAWordList):
        read_words(data, TILE_SETS["english"])


@pytest.mark.parametrize(
    ("preset", "options", "good", "bad"),
    [
        ("russian", {}, "ЭХО САМОСВАЛ САНИ ЕЛКА ЁЛКА", "БЕЖАТЬ СТОЛЫ МОСКВА ХЛЁБ КАШАП CTOЛ"),
        ("russian", {"plurals": True, "strict_yo": True}, "СТОЛЫ ЁЛКА", "ЕЛКА СТОЛОВ"),
        ("sozcuk", {}, "SÖZCÜK ILIK İLİK iğne", "ILİK İSTANBUL"),
    ],
)
def test_the_packaged_lists(preset, options, good, bad):
    rules = played(preset=preset, **options).rules
    [lexicon] = [lexicon for lexicon in packaged() if lexicon.tile_set == rules.tile_set.name]
    assert [word for word in f"{good} {bad}".split() if lexicon.accepts([word], rules)] == good.split()


def test_a_packaged_list_warns_and_an_uploaded_one_refuses(director, club, game_of, press):
    game = game_of(rules="erudit")
    assert press(game, move="8G ЭХА")["code"] == "word_not_found"
    assert "code" not in press(game, move="8G ЭХА", overruled="on")
    mine, _ = words.upload_list(actor=director, club=club, name="Ours", tile_set="erudit", data="эхо\nёж".encode())
    later = game_of(rules="erudit")
    assert press(later, move="8G ЭХА", overruled="on")["code"] == "not_a_word"
    assert "code" not in press(later, move="8G ЕЖ")
    assert (later.words_name, later.words_hash, game.words_name) == ("Ours", mine.digest, "OpenCorpora")


def test_a_verdict_never_says_which_word_failed(client, director, club, game_of, press):
    game = game_of()
    assert b"Words are not checked" in client.get(sheet_path(game)).content
    words.upload_list(actor=director, club=club, name="Ours", tile_set="english", data=b"at\nbe")
    assert "code" not in press(game, move="8G XU")  # A phony stays unless it is challenged.
    assert press(game, "judge", word=["AT", "XU"])["detail"] == "The play is not valid in Ours."
    assert client.post("/clubs/lantern/judge/", {"words": "at, BE"}).context["is_valid"]
    page = client.post("/clubs/lantern/judge/", {"words": "at xu"})
    assert (page.context["is_valid"], page.content.count(b"XU"), page.content.count(b"AT XU")) == (False, 1, 1)


def test_the_judge_names_its_list_and_gives_no_verdict_on_other_letters(client, director, club):
    words.upload_list(actor=director, club=club, name="Ours", tile_set="english", data=b"jack")
    words.upload_list(actor=director, club=club, name="Наш", tile_set="russian", data="эхо".encode())
    page = client.post("/clubs/lantern/judge/", {"words": "jack"})
    assert (page.context["fault"], b'id="verdict"' in page.content) == ("There is no tile for “J” in this set.", False)
    english = next(key for key, listed, _ in page.context["choices"] if listed.name == "Ours")
    verdict = client.post(f"/clubs/lantern/judge/?list={english}", {"words": "jack"}).content
    assert (b"The play is valid" in verdict, b"English: Ours" in verdict) == (True, True)


@pytest.fixture
def wordnik(settings, monkeypatch):
    class Mock(BaseHTTPRequestHandler):
        body = b""

        def do_GET(self):
            self.send_response(200 if self.body else 404)
            self.end_headers()
            self.wfile.write(self.body)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Mock) as server:
        settings.WORDNIK_URL = f"http://127.0.0.1:{server.server_port}/words.txt"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield Mock
        server.shutdown()


def test_a_download_is_kept_only_with_the_right_checksum(wordnik, browse_as, director, club, monkeypatch):
    with pytest.raises(CommandError, match="404"):
        call_command("fetchwords", club="lantern")
    browser, wordnik.body = browse_as(director), b'"qi"\n"za"\n'
    browser.post("/admin/clubs/lantern/words/wordnik/")
    run_queued()
    assert b"wrong checksum" in browser.get("/admin/clubs/lantern/rules/").content
    assert not club.word_lists.exists()
    monkeypatch.setattr(words, "WORDNIK_SHA256", hashlib.sha256(wordnik.body).hexdigest())
    browser.post("/admin/clubs/lantern/words/wordnik/")
    run_queued()
    assert list(club.word_lists.values_list("size", "is_advisory")) == [(2, True)]


def test_the_checksum_is_that_of_the_real_list(wordnik, corpus, club):
    plain = gzip.decompress((corpus / "wordlists/wordnik-20210729.txt.gz").read_bytes())
    wordnik.body = b"".join(b'"%s"\n' % word for word in plain.split())
    call_command("fetchwords", club="lantern")
    assert club.word_lists.get().size == 194_152


def kwg_of(letters):
    """A KWG of one word, given as its letters' numbers."""
    nodes = [letter << 24 | LAST | at for at, letter in enumerate(letters[:-1], 2)]
    return struct.pack(f"<{len(letters) + 1}I", LAST | 1, *nodes, letters[-1] << 24 | END | LAST)


def test_a_catalan_kwg_does_not_number_k_w_or_y():
    assert read_words(kwg_of([26, 17, 15, 1]), TILE_SETS["catalan"])[0] == {"ZONA"}


def test_a_kwg_for_other_tiles_is_refused():
    """Every word of four letters from A, E, I, N, O, R, S and T, numbered as in English."""
    numbers = [1, 5, 9, 14, 15, 18, 19, 20]
    nodes = [
        number << 24 | LAST * (number == 20) | (9 + 8 * depth if depth < 3 else END)
        for depth in range(4)
        for number in numbers
    ]
    data = struct.pack("<33I", LAST | 1, *nodes)
    assert len(read_words(data, TILE_SETS["english"])[0]) == 8**4
    with pytest.raises(NotAWordList):
        read_words(data, TILE_SETS["german"])
