import json

import pytest

from games.rule_descriptions import refusal_for
from games.rules.board import read_start
from games.rules.errors import RulesError
from games.rules.game import TypedMove
from games.rules.options import Rules
from games.rules.presets import PRESETS, STANDARD_BOARD
from games.rules.tile_sets import TILE_SETS
from games.rules.typed import as_entered
from games.services.games import with_bonus_squares
from tests.games.playing import played


@pytest.mark.parametrize(
    ("preset", "moves", "score"),
    [
        ("classic", ["8F JACK"], 34),
        ("classic", ["8F JACK", "8F JACKS"], 18),
        ("classic", ["8F JACK", "8D HIJACKING"], 32),
        ("classic", ["8F JACK", "8F JACKFRUIT"], 26),
        ("classic", ["8F JACK", "9E CON"], 18),
        ("classic", ["8F JACK", "I5 YEUKY"], 20),
        ("classic", ["8F JACK", "I5 YEUKY", "5E ANALYZE"], 76),
        ("classic", ["8F JACK", "J2 IONIZES"], 106),
        ("classic", ["8F JACK", "J2 IONIzES"], 76),
        ("russian", ["8G ЭХО"], 28),
        ("erudit", ["8G ЭХО"], 16),
        ("russian", ["8D КОМАНДА"], 74),
        ("erudit", ["8D КОМАНДА"], 27),
        ("sozcuk", ["8F SÖZCÜK"], 42),
        ("sozcuk", ["8G ILIK"], 12),
        ("sozcuk", ["8G İLİK"], 8),
        ("sozcuk", ["8G iLıK"], 4),
        ("classic", ["8G CAFÉ"], 18),
        ("classic", ["8F JACK", "8J S"], 18),
        ("classic", ["8F JACK", "J8 S"], 18),
    ],
)
def test_worked_examples(preset, moves, score):
    assert played(*moves, preset=preset).turns[-1].score == score


@pytest.mark.parametrize(
    ("old", "word", "score"), [("....I...", "RETAINED", 140), (".XY.HEN.UTA....", "OXYPHENBUTAZONE", 1508)]
)
def test_triple_triples(old, word, score):
    board = played("8H AA").table.board
    start, step = read_start("1A")
    board.cells[start : start + len(old)] = [letter.strip(".") for letter in old]
    assert board.judge(start, step, word).score == score


@pytest.mark.parametrize(("tiles", "echo", "truck"), [("erudit", 16, 13), ("russian", 14, 10)])
def test_the_russian_rules_examples_are_at_erudits_values(tiles, echo, truck):
    assert [TILE_SETS[tiles].value(word) for word in ("ЭХО", "САМОСВАЛ")] == [echo, truck]


def test_a_bonus_square_is_added_once_after_the_multipliers():
    layout = with_bonus_squares(PRESETS["sozcuk"], ["j8"]).layout
    assert played("8F SÖZCÜK", "J8 .Ç", preset="sozcuk", layout=layout).totals == [72, 7]


def test_each_word_has_its_own_score():
    assert played("8F JACK", "9E CON").turns[-1].words == [("CON", 6), ("JO", 9), ("AN", 3)]
    assert played("8E КАША", "8I П", preset="russian").turns[-1].words[0].text == "КАШАП"


def test_the_tile_sets_and_the_board_are_the_published_ones(corpus):
    ours = {name: {f: [n, v] for f, n, v in tiles.rows if n} for name, tiles in TILE_SETS.items()}
    assert ours == json.loads((corpus / "tilesets.json").read_text())
    assert ["".join(STANDARD_BOARD).count(mark) for mark in "TDtd"] == [8, 17, 12, 24]


@pytest.mark.parametrize("name", TILE_SETS)
def test_rules_survive_being_stored(name):
    rules = played(tile_set=TILE_SETS[name]).rules
    assert Rules.from_data(json.loads(json.dumps(rules.to_data()))) == rules


def test_a_tile_of_two_letters_counts_as_one():
    turn = played("8D CHARROS", tile_set=TILE_SETS["spanish"]).turns[0]
    assert (turn.tiles, turn.score, turn.bonus) == ("[CH]A[RR]OS", 42, 0)


@pytest.mark.parametrize(
    ("moves", "options", "code"),
    [
        (["JACK"], {}, "unreadable_move"),
        (["8F JAЖ"], {}, "unknown_tile"),
        (["8G ЭXO"], {"preset": "russian"}, "unknown_tile"),
        (["8H JACKFRUIT"], {}, "off_board"),
        (["16H AT"], {}, "off_board"),
        (["1A JACK"], {}, "off_centre"),
        (["8H A"], {}, "too_short"),
        (["8F J.CK"], {}, "square_empty"),
        (["8F JACK", "8F BACK"], {}, "square_taken"),
        (["8F JACK", "8F JACK"], {}, "no_new_tile"),
        (["8F JACK", "1A DOG"], {}, "not_connected"),
        (["8A ABSOLUTE"], {}, "too_many_tiles"),
        (["8G QI", "H7 Q."], {}, "tile_used_up"),
        (["8G at", "8G ..e"], {}, "no_blank_left"),
        ([("8F JACK", "JACEEEE")], {}, "not_on_rack"),
        ([("8F JACK", "JACKQQ")], {}, "rack_tile_used_up"),
        (["exchange 8"], {}, "too_many_tiles"),
        (["8G ЭХО"], {"preset": "russian", "first_word": "five"}, "too_short"),
        (["8G СТОЛ"], {"preset": "russian", "first_word": "syllables"}, "too_few_syllables"),
        (["8G СТОЛ"], {"preset": "russian", "first_word": "either"}, "too_short"),
        (["8G [C][H]E"], {"tile_set": TILE_SETS["spanish"]}, "split_tile"),
        (["8G ЭХО", "challenge off"], {"preset": "erudit"}, "no_challenges"),
        (["8F JACK", "pass", "challenge off"], {}, "nothing_to_challenge"),
        (["8F JACK", "challenge stands 2"], {}, "too_many_words"),
        (["resign 3"], {}, "no_such_player"),
        (["pass", "pass", "pass"], {}, "game_over"),
        (["left QI"], {}, "game_not_over"),
        (["pass", "pass", "left QI"], {}, "wrong_rack"),
    ],
)
def test_a_refused_move_changes_nothing(moves, options, code):
    state, untouched = played(*moves[:-1], **options), played(*moves[:-1], **options)
    with pytest.raises(RulesError) as raised:
        state.apply(TypedMove(moves[-1]) if isinstance(moves[-1], str) else TypedMove(*moves[-1]))
    assert refusal_for(raised.value).code == code
    assert (state.turns, state.to_move, state.table.unseen) == (
        untouched.turns,
        untouched.to_move,
        untouched.table.unseen,
    )


@pytest.mark.parametrize(
    ("typed", "entered"),
    [("i5 yeuky", "i5 YEUKY"), ("I5 yeu.y", "I5 YEU.Y"), ("J2 ioni?zes", "J2 IONIzES"), ("J2 IONIzES", "J2 IONIzES")],
)
def test_plays_as_people_type_them(typed, entered):
    assert as_entered(played("8F JACK"), typed) == entered


def test_turkish_is_typed_in_its_own_case():
    assert as_entered(played(preset="sozcuk"), "8G ıl?ik") == "8G ILiK"


@pytest.mark.parametrize(
    ("preset", "typed", "stored"),
    [
        ("russian", "8Н эхо", "8H ЭХО"),
        ("russian", "8г эхо", "8G ЭХО"),
        ("erudit", "н8 э*хо", "H8 ЭхО"),
        ("erudit", "ПАС", "pass"),
        ("erudit", "обмен э*", "exchange Э?"),
        ("sozcuk", "PAS", "pass"),
    ],
)
def test_a_move_needs_no_change_of_keyboard(preset, typed, stored):
    assert played(as_entered(played(preset=preset), typed), preset=preset).entries[0].move == stored


@pytest.mark.parametrize("where", ["İ8", "ı8"])
def test_either_turkish_i_names_the_column(where):
    assert played("8G ILIK", f"{where} IŞIK", preset="sozcuk").entries[1].move == "I8 .ŞIK"
