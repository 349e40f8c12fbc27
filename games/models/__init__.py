from games.models.claims import Claim
from games.models.games import FrozenRules, Game, Result, Seat
from games.models.imports import GameImport
from games.models.rules import RuleSet, WordList
from games.models.transcripts import Highlights, Review, TranscriptEvent
