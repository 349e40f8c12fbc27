"""An invented game, made by playing the highest-scoring word of each rack, and the sheet that it leaves."""

from games.analysis.boxes import Box
from games.rules.game import TypedMove, replay
from games.rules.presets import CLASSIC

MOVES = [
    "8E FLEW/FIDWLOE",
    "F6 CA.AMARI/CAAMRIA",
    "E11 KEPI/IDOEOPK",
    "15A HAZES/HEZGEAS",
    "D10 OOH/DOOHEEI",
    "G7 G.Y/GEULYIL",
    "G12 OGEE/DEEIOGT",
    "I8 sULLIED/EULILD?",
    "C4 MEDIANT/DITEAMN",
    "D1 JANE/TNWAEIJ",
    "2B GL.NCErS/NLGCES?",
    "C13 WI./TWINITB",
    "H1 F.OND/DTDVONF",
    "14A OB./TNITBOU",
    "8A OV./TDVOEOO",
    "J9 TAINT/TNITURA",
    "K7 TRADE/TDEOORA",
    "L9 SYRUP/URRSYPV",
    "K4 OUT...../OORTUIB",
    "L2 VEX/RVXEQSI",
    "M3 ROBIN/ORIBNIA",
    "8M SUQ/RQSIETU",
    "M13 AIR/IAR",
]
GAME = replay(CLASSIC, 2, 0, [TypedMove(*move.split("/")) for move in MOVES])
WORDS = frozenset(word.text.upper() for turn in GAME.turns for word in turn.words)
TURNS = [(turn.words[0].text.upper(), turn.score) for turn in GAME.turns]  # With no blank marked.


def copied(**changes):
    """The turns, with some copied wrongly: `HAZES="HAZSE"` changes a word, and `HAZES=2` adds to its score."""
    turns = [(word, score, changes.get(word, 0)) for word, score in TURNS]
    return [(change, score) if isinstance(change, str) else (word, score + change) for word, score, change in turns]


def as_boxes(turns):
    return [Box(word, str(score)) for word, score in turns]


def as_form(turns):
    fields = ({f"word{line}": word, f"score{line}": score} for line, (word, score) in enumerate(turns, 1))
    return {name: value for turn in fields for name, value in turn.items()}
