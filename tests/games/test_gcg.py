import json
import random

import pytest

from games.gcg.guessing import check
from games.gcg.records import GcgError
from games.gcg.writing import write
from tilehall.cli import checkgame

GAME = """#player1 ada Ada Quill
#player2 ben Ben Marrow
>ada: ACJKQRS 8F JACK +34 34
#note A fair start,
with more to say.
>ben: EUYY?AB I5 YEU.Y +20 20
>ben: EUYY?AB -- -20 0
>ada: QRSTUVW -QV +0 34
>ben: IONI?ES J2 IONIzES +76 76
>ben: (challenge) +5 81
>ada: - +0 34
"""


def test_every_real_game_gives_its_expected_answer(corpus):
    expected = json.loads((corpus / "games/expected.json").read_text())
    assert len(expected) == 250
    for name, whole in expected.items():
        want, got = whole["if_racks_ignored"] or whole, checkgame.answer(str(corpus / "games" / name)).data
        if want["status"] == "out_of_scope":
            assert (got["status"], got["code"]) == ("invalid", "other_variant")
            continue
        fields = ("status", "final_scores", "plays", "discrepancies", "error_line")
        assert [got[field] for field in fields] == [want[field] for field in fields], name
        assert got["warnings"] or not whole["if_racks_ignored"], name


@pytest.mark.parametrize(
    "data",
    [
        GAME.encode(),
        GAME.encode("utf-8-sig"),
        GAME.encode("utf-16"),
        GAME.replace("\n", "\r\n").encode(),
        GAME.replace("\n", "\r").encode(),
        GAME.replace(" ", " \t").encode(),
        GAME.replace("\n>", "\n  >").encode(),
        GAME.replace("EUYY?AB --", "--").encode(),
        GAME.replace("ada", "a:dé").encode("latin-1"),
        GAME.replace("YEU.Y", "YEUKY").replace("8F", "8f").encode(),
    ],
)
def test_one_game_written_in_many_ways(data):
    game = check(data)
    assert (game.totals, game.plays, game.discrepancies, game.warnings) == ([34, 81], 3, [], [])


@pytest.mark.parametrize(
    ("old", "new", "line", "code"),
    [
        ("8F JACK", "8M JACK", 3, "off_board"),
        ("8F JACK", "1A JACK", 3, "off_centre"),
        ("YEU.Y", "YE..Y", 6, "square_empty"),
        ("YEU.Y", "JEU.Y", 6, "tile_used_up"),
        (">ada: QRSTUVW", ">ben: QRSTUVW", 8, "out_of_turn"),
        (">ada: QRSTUVW", ">eve: QRSTUVW", 8, "unknown_nickname"),
        (">ben: (challenge)", ">ada: (challenge)", 10, "stray_challenge"),
        ("8F JACK", "JACK", 3, "unreadable_line"),
        ("#player2 ben", "#player2 ada", 2, "player_twice"),
        ("#note", "#game-type wordsmog\n#note", 4, "other_variant"),
        ("#note", '#tilehall-rules {"tiles": 3}\n#note', 4, "other_variant"),
    ],
)
def test_a_fault_names_its_line(old, new, line, code):
    with pytest.raises(GcgError) as raised:
        check(GAME.replace(old, new).encode())
    assert (raised.value.line, raised.value.cause.code) == (line, code)


@pytest.mark.parametrize(
    ("move", "tiles", "score"), [("8G ЭХО", "russian", 28), ("8G İLİK", "turkish", 8), ("8G [CH]E", "spanish", 12)]
)
def test_the_letters_suggest_the_tile_set(move, tiles, score):
    game = check(f"#player1 a\n#player2 b\n>a: {move} +{score} {score}".encode())
    assert (game.rules.tile_set.name, game.discrepancies) == (tiles, [])


@pytest.mark.parametrize(
    ("head", "move", "encoding", "chosen", "tiles", "computed"),
    [
        ("#title Первенство клуба, третий тур", "8G ЭХО +28", "cp1251", "", "russian", []),
        ("#title Первенство клуба, третий тур", "8G ЭХО +29", "cp1251", "", "russian", [28]),
        ("", "8G ЭХО +28", "cp1251", "erudit", "erudit", [16]),
        ("", "8G İĞNE +22", "cp1254", "", "turkish", []),
        ("", "8G ŁĄKA +22", "iso8859-2", "polish", "polish", []),
        ("#character-encoding ISO-8859-2", "8G ŁĄKA +22", "iso8859-2", "", "polish", []),
        ("#title x\n#character-encoding KOI8-R", "8G ЭХО +28", "koi8-r", "", "russian", []),
        ("", "8F SÖZCÜK +42", "utf-8", "", "turkish", []),
        ("", "8G CAÇA +28", "utf-8", "", "catalan", []),
        ("", "8G IL·LES +26", "utf-8", "", "catalan", []),
        ("", "8G ЭХО +16", "utf-8", "", "erudit", []),
        ("", "8G KIWI +44", "utf-8", "", "french", []),
        ("#lexicon Deutsch", "8G HAUS +10", "utf-8", "", "german", []),
        ("#lexicon CSW21", "8G KIWI +44", "utf-8", "", "english", [22]),
        ("", "8G KIWI +44", "utf-8", "english", "english", [22]),
        ("", "8G CAT +12", "utf-8", "", "english", [10]),  # A small slip, though German tiles would score it so.
    ],
)
def test_a_file_in_another_language(head, move, encoding, chosen, tiles, computed):
    word = move.split()[1]
    game = check(f"{head}\n#player1 a {word}\n#player2 b\n>a: {move}".encode(encoding), chosen)
    found = (
        game.rules.tile_set.name,
        [discrepancy.computed for discrepancy in game.discrepancies],
        game.record.players[0].name,
    )
    assert found == (tiles, computed, word)


def test_a_whole_french_game_is_known_by_its_scores(corpus):
    lines = (corpus / "games/g189.gcg").read_bytes().splitlines()
    game = check(b"\n".join(line for line in lines if not line.startswith((b"#lexicon", b"#tile-"))))
    assert (game.rules.tile_set.name, game.discrepancies) == ("french", [])


def test_a_wrong_rack_is_named_with_a_later_fault():
    with pytest.raises(GcgError, match=r"^line 3: “J” is not on the rack. The replay stops at line 6: There is no"):
        check(GAME.replace("ACJKQRS", "ACK").replace("YEU.Y", "YE..Y").encode())


def test_notes_survive_writing():
    game = check(GAME.encode())
    assert check(write(game.record, game.rules)).record.notes == {1: "A fair start,\nwith more to say."}


def test_the_command_goes_on_past_a_bad_file(tmp_path, capsys):
    (tmp_path / "wrong.gcg").write_text(GAME.replace("ACJKQRS 8F JACK +34 34", "AAAAAAA 8F JACK +35 34"))
    assert checkgame.main(["--json", str(tmp_path / "absent.gcg"), str(tmp_path / "wrong.gcg")]) == 1
    absent, wrong = map(json.loads, capsys.readouterr().out.splitlines())
    assert (absent["status"], wrong["status"]) == ("invalid", "discrepancy")
    assert [(discrepancy["recorded"], discrepancy["computed"]) for discrepancy in wrong["discrepancies"]] == [
        (35, 34),
        (34, 35),
    ]
    assert wrong["warnings"] == ["line 3: “J” is not on the rack."]


def test_a_fuzzed_file_raises_only_the_readers_own_error():
    lots = random.Random(3)
    sample = check(GAME.encode())
    sources = [
        GAME.encode(),
        write(sample.record, sample.rules.__class__.from_data(sample.rules.to_data() | {"bingo_bonus": 9})),
    ]
    pieces = [*(bytes([byte]) for byte in b'\x00\xff\n\r >#:.?-+()[]09AOz"{'), "İ²ß\x1c".encode(), b"9" * 5000, b""]
    pieces += [b"\n#player3 c\n", b"\n#rack1 ", b"\n>ada: (Q) -10\n", b"\n>ben: -- +0\n", b"null", b"\xff\xfe"]
    verdicts = {}
    for _ in range(6000):
        data = bytearray(lots.choice(sources))
        for _ in range(lots.randint(1, 4)):
            at = lots.randrange(len(data))
            data[at : at + lots.choice([0, 1, 1, 3, 12])] = lots.choice(pieces)
        try:
            check(bytes(data), with_turns=True)
            verdicts["read"] = ""
        except GcgError as error:
            verdicts[error.cause.code] = str(error)
    assert len(verdicts) > 12
